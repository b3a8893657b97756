// What was understood of the user's table, and the means to correct it.

import { html, nothing } from "lit";
import { closeAt, newId } from "../../engine/pool.js";
import { toProblem } from "../../engine/problem.js";
import type { Table } from "../../engine/table.js";
import { counted } from "../../engine/text.js";
import type { Choice, Preview, Problem } from "../../engine/types.js";
import { message } from "../../ui/message.js";
import { options } from "../../ui/parameter.js";
import { targetValue } from "../../ui/play-bar.js";
import { type DialogContext, openDialog } from "./dialog.js";
import { encodingSelect, labeledSelect, tableChoices } from "./reading.js";

const ROLES: Choice[] = [
  { id: "feature", label: "Feature" },
  { id: "label", label: "Label" },
  { id: "ignored", label: "Ignored" },
];
/** These decide what the columns are, so roles that were set by hand no longer hold. */
const SHAPING_KEYS = ["separator", "header", "decimal"];
const COLUMNS_PER_PAGE = 100;

export async function reviewDialog({ figure, catalog }: DialogContext): Promise<void> {
  const { player } = figure;
  const { group } = player;
  const refused = player.problem && player.refused?.table ? player.refused : undefined;
  const host = await player.host();
  const original = refused?.table ?? group?.table;
  if (!original) return;
  const state: {
    preset: string;
    table: Table;
    /** What the preset says of the declared choices. */
    values: Map<string, string | undefined>;
    job: number;
    shown: number;
    preview?: Preview;
    problem?: Problem | null;
    busy?: boolean;
  } = {
    preset: refused?.preset ?? (await player.presetWith("edits=&at=")) ?? "",
    table: original,
    values: new Map(),
    job: 0,
    shown: COLUMNS_PER_PAGE,
  };

  const declared = tableChoices(catalog);

  const read = async (changes: string) => {
    closeAt(host, state.job);
    const job = newId();
    state.job = job;
    state.busy = true;
    dialog.update();
    let preview: Preview | undefined;
    let problem: Problem | null;
    try {
      state.preset = await host.changed(state.preset, changes);
      for (const { key } of declared) state.values.set(key, await host.valueIn(state.preset, key));
      [preview, problem] = await host.preview(job, state.preset, state.table);
    } catch (thrown) {
      problem = toProblem(thrown);
    }
    if (job !== state.job) return;
    state.preview = preview;
    state.problem = problem;
    state.busy = false;
    dialog.update();
  };
  const train = async () => {
    dialog.close();
    await figure.open(state.preset, { table: state.table });
  };

  const settings = () => {
    const choice = ({ key, label, choices, usual }: (typeof declared)[number]) =>
      labeledSelect(label, choices, state.values.get(key) ?? usual, (value) =>
        read(`${key}=${value}${SHAPING_KEYS.includes(key) ? "&columns=" : ""}`),
      );
    const useTable = (table: Table) => {
      state.table = table;
      read("");
    };
    return html`<div class="settings">${declared.map(choice)}${encodingSelect(state.table, useTable)}</div>`;
  };
  const columns = ({ columns, first_rows, rows, format, notes }: Preview) => {
    const assign = (at: number, role: string) =>
      read(`columns=${columns.map((it, place) => (place === at ? role : it.role)[0]).join("")}`);
    const showMore = () => {
      state.shown += COLUMNS_PER_PAGE;
      dialog.update();
    };
    return html`<p role="status"><b>${counted(rows, "row")} and ${counted(columns.length, "column")}</b> (${format}). ${notes.join(" ")}</p>
      <div class="scroller" tabindex="0" role="group" aria-label="Columns"><table>
        <thead><tr><th scope="col">Column</th><th scope="col">Use as</th><th scope="col">Holds</th><th scope="col">First values</th></tr></thead>
        <tbody>${columns.slice(0, state.shown).map(
          ({ name, role, numeric, missing }, at) => html`<tr class=${role}>
            <th scope="row">${name}</th>
            <td><select aria-label="Use of ${name}" @change=${(event: Event) => assign(at, targetValue(event))}>${options(ROLES, role)}</select></td>
            <td>${numeric ? "numbers" : "text"}${missing ? `, ${missing} missing` : ""}</td>
            <td>${first_rows.map((row) => html`<span class="cell">${row[at]}</span>`)}</td>
          </tr>`,
        )}</tbody>
      </table>
      ${columns.length > state.shown ? html`<button type="button" @click=${showMore}>More columns</button>` : nothing}</div>`;
  };

  const dialog = openDialog(
    original.name,
    "review",
    () => html`${settings()}${state.preview ? columns(state.preview) : nothing}${message(state.problem, read)}
      <div class="buttons end">
        ${state.busy ? html`<progress aria-label="Reading"></progress>` : html`<p class="help">The table stays in this browser.</p>`}
        <button type="button" class="primary" ?disabled=${state.busy || Boolean(state.problem)} @click=${train}>Train</button>
      </div>`,
  );
  dialog.closed.addEventListener("abort", () => closeAt(host, state.job));
  await read("");
}
