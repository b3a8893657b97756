// What was understood of the user's table, and the means to correct it.

import { html, nothing } from "lit";
import { closeAt, newId } from "../../engine/pool.js";
import { toProblem } from "../../engine/problem.js";
import { newTable, type Table } from "../../engine/table.js";
import { counted } from "../../engine/text.js";
import type { Choice, Preview, Problem } from "../../engine/types.js";
import { message } from "../../ui/message.js";
import { options } from "../../ui/parameter.js";
import { targetValue } from "../../ui/play-bar.js";
import { type DialogContext, openDialog } from "./dialog.js";

const ROLES: Choice[] = [
  { id: "feature", label: "Feature" },
  { id: "label", label: "Label" },
  { id: "ignored", label: "Ignored" },
];
const ENCODINGS: Choice[] = [
  { id: "utf-8", label: "Unicode" },
  { id: "windows-1252", label: "Western (Windows)" },
  { id: "windows-1250", label: "Central European" },
  { id: "windows-1251", label: "Cyrillic" },
  { id: "macintosh", label: "Western (Mac)" },
  { id: "shift_jis", label: "Japanese" },
  { id: "gb18030", label: "Chinese" },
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
    job: number;
    shown: number;
    preview?: Preview;
    problem?: Problem | null;
    busy?: boolean;
  } = {
    preset: refused?.preset ?? (await player.presetWith("edits=&at=")) ?? "",
    table: original,
    job: 0,
    shown: COLUMNS_PER_PAGE,
  };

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
    await figure.open(state.preset, state.table);
  };

  const select = (label: string, choices: Choice[], value: string, set: (value: string) => unknown) =>
    html`<label>${label}<select @change=${(event: Event) => set(targetValue(event))}>${options(choices, value)}</select></label>`;
  const settings = () => {
    const values = new URLSearchParams(state.preset);
    const declared = catalog?.data.find(({ id }) => id === "table")?.parameters ?? [];
    const encode = (encoding: string) => {
      state.table = newTable(original.name, original.blob, encoding);
      read("");
    };
    return html`<div class="settings">
      ${declared.map(({ key, label, kind, default: usual }) =>
        kind.type === "choice"
          ? select(label, kind.choices, values.get(key) ?? String(usual), (value) =>
              read(`${key}=${value}${SHAPING_KEYS.includes(key) ? "&columns=" : ""}`),
            )
          : nothing,
      )}
      ${select("Encoding", ENCODINGS, state.table.encoding ?? "utf-8", encode)}
    </div>`;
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
