// The dialog that lists the selected rows, or the rows that belong to one unit.

import { html, nothing } from "lit";
import { counted } from "../../engine/table/text.js";
import { selectedPoints } from "../../views/selection.js";
import { type DialogContext, openDialog } from "../dialogs/dialog.js";

const MOST_ROWS = 200;
const MOST_COLUMNS = 40;

export async function rowsDialog({ figure }: DialogContext): Promise<void> {
  const run = figure.player.runs[figure.viewState.selection ? figure.selectedIn : figure.focused];
  const { host, id } = run.handle;
  const unit = figure.viewState.focus?.unit ?? 0;
  const { selection = { units: new Set([unit]) } } = figure.viewState;
  const title = figure.viewState.selection ? "Selected" : `Unit ${unit}`;
  const winners = await host.ask(id, { kind: "winners" });
  const answers = winners?.kind === "winners" ? { winners } : {};
  const points = Uint32Array.from(selectedPoints({ ...run, answers }, selection) ?? []);
  const [header, ...rows] = await host.cells(id, points.slice(0, MOST_ROWS));
  const isPart = points.length > MOST_ROWS || header.length > MOST_COLUMNS;
  openDialog(
    `${title}: ${counted(points.length, "row")}`,
    "rows",
    () => html`${
      rows.length
        ? html`<div class="scroller" tabindex="0" role="group" aria-label="Rows"><table>
            <thead><tr>${header.slice(0, MOST_COLUMNS).map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
            <tbody>${rows.map((row) => html`<tr>${row.slice(0, MOST_COLUMNS).map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
          </table></div>`
        : html`<p>No row has this unit as its nearest unit.</p>`
    }
    ${isPart ? html`<p class="help">This lists at most ${MOST_ROWS} rows and ${MOST_COLUMNS} columns. To see all of them, choose Rows CSV under Export.</p>` : nothing}`,
  );
}
