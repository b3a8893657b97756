// The rows that a neuron wins.

import { html, nothing } from "lit";
import { counted } from "../../engine/text.js";
import { type DialogContext, openDialog } from "./dialog.js";

const MOST_ROWS = 200;
const MOST_COLUMNS = 40;

export async function rowsDialog({ figure }: DialogContext): Promise<void> {
  const { host, id } = figure.player.runs[figure.focused].handle;
  const unit = figure.viewState.focus?.unit ?? 0;
  const winners = await host.ask(id, { kind: "winners" });
  if (winners?.kind !== "winners") return;
  const points = Uint32Array.from(winners.units.keys()).filter((point) => winners.units[point] === unit);
  const [header, ...rows] = await host.cells(id, points.slice(0, MOST_ROWS));
  const isPart = points.length > MOST_ROWS || header.length > MOST_COLUMNS;
  openDialog(
    `Neuron ${unit}: ${counted(points.length, "row")}`,
    "rows",
    () => html`${
      rows.length
        ? html`<div class="scroller" tabindex="0" role="group" aria-label="Rows"><table>
            <thead><tr>${header.slice(0, MOST_COLUMNS).map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
            <tbody>${rows.map((row) => html`<tr>${row.slice(0, MOST_COLUMNS).map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
          </table></div>`
        : html`<p>No row lies nearer to this neuron than to another.</p>`
    }
    ${isPart ? html`<p class="help">This lists at most ${MOST_ROWS} rows and ${MOST_COLUMNS} columns. Export the rows for all of them.</p>` : nothing}`,
  );
}
