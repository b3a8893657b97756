// The review dialog shows how the user's table was read, and lets the user correct that.

import { html, nothing } from "lit";
import { closeAt, newId } from "../../engine/host/pool.js";
import type { Refused } from "../../engine/playback/player.js";
import { toProblem } from "../../engine/problem.js";
import type { Table } from "../../engine/table/table.js";
import { counted } from "../../engine/table/text.js";
import type { Preview, Problem } from "../../engine/types.js";
import { targetValue } from "../../ui/controls/play-bar.js";
import { message } from "../../ui/figure/message.js";
import { notesOf, noteText, warning } from "../../ui/figure/note.js";
import { type DialogContext, openDialog } from "../dialogs/dialog.js";
import { columnTable } from "./columns.js";
import { firstLines } from "./lines.js";
import { appliesTo, encodingSelect, labeledSelect, sheetSelect, tableChoices } from "./reading.js";

/**
 * Clears the keys that refer to columns and lines by number, since another separator or sheet changes the numbering.
 */
const FORGET_PLACES = "columns=&skip=";
const FORGET_LINES = "names_line=&first_row=";
/** A note offers these keys where they matter. The dialog shows them only once they are set, so they can be reset. */
const RARE_KEYS = ["footer", "wild_values", "header", "transpose", "distance_matrix"];
/** The only choices that have an effect on a distance matrix. */
const DISTANCE_KEYS = ["separator", "decimal"];
const RENUMBERING_KEYS = ["separator", "transpose"];
const CODES = "missing_codes";
const COLUMNS_PER_PAGE = 100;

/** Reviews the table of the current run. */
export const reviewDialog = (context: DialogContext): Promise<void> => review(context);

/** Reviews the table that was just refused. */
export const reviewRefusedDialog = (context: DialogContext): Promise<void> =>
  review(context, context.figure.player.refused);

async function review({ figure }: DialogContext, refused?: Refused): Promise<void> {
  const { player } = figure;
  const { runSet } = player;
  const host = await player.host();
  const original = refused?.table ?? runSet?.table;
  if (!original) return;
  const state: {
    preset: string;
    table: Table;
    /** The preset's current value for each of the reader's options. */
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

  const declared = tableChoices(await host.catalog());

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
      for (const key of [CODES, ...declared.map((it) => it.key)])
        state.values.set(key, await host.valueIn(state.preset, key));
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

  const useTable = (table: Table, changes = "") => {
    state.table = table;
    read(changes);
  };
  const useSheet = async (reading: Promise<Table>) => {
    state.busy = true;
    dialog.update();
    try {
      useTable(await reading, `${FORGET_PLACES}&${FORGET_LINES}`);
    } catch (thrown) {
      state.problem = toProblem(thrown);
      state.busy = false;
      dialog.update();
    }
  };
  const codesField = () => {
    const codes = state.values.get(CODES)?.replace(/^none$/, "") ?? "";
    const set = (event: Event) => read(`${CODES}=${encodeURIComponent(targetValue(event).trim())}`);
    return html`<label>Missing-value codes<input placeholder="-999; not measured" autocomplete="off" .value=${codes} @change=${set} /></label>`;
  };
  const settings = () => {
    const choice = ({ key, label, choices, usual }: (typeof declared)[number]) => {
      const current = state.values.get(key) ?? usual;
      const set = (value: string) =>
        read(`${key}=${value}${RENUMBERING_KEYS.includes(key) ? `&${FORGET_PLACES}` : ""}`);
      return RARE_KEYS.includes(key) && current === usual ? nothing : labeledSelect(label, choices, current, set);
    };
    const isMatrix = state.preview?.is_distance_matrix;
    const offered = declared.filter(
      ({ key }) => appliesTo(state.table, key) && (!isMatrix || DISTANCE_KEYS.includes(key)),
    );
    return html`<div class="settings">
      ${sheetSelect(state.table, useSheet)}${offered.map(choice)}${isMatrix ? nothing : codesField()}${encodingSelect(state.table, useTable)}
    </div>`;
  };
  const columns = (preview: Preview) => {
    const notes = [...notesOf(state.table), ...preview.notes];
    const size = `${counted(preview.rows, "row")} and ${counted(preview.columns.length, "column")}`;
    const showMore = () => {
      state.shown += COLUMNS_PER_PAGE;
      dialog.update();
    };
    return html`<p role="status"><b>${size}</b> (${state.table.workbook ? "Workbook" : preview.format}).
        ${notes.filter((note) => !note.is_warning).map((note) => noteText(note, read))}</p>
      ${notes.filter((note) => note.is_warning).map((note) => warning(note, read))}
      ${firstLines(preview, read, () => read(`transpose=yes&${FORGET_PLACES}`))}
      <div class="scroller" tabindex="0" role="group" aria-label="Columns">
        ${columnTable(preview, state.shown, read)}
        ${preview.columns.length > state.shown ? html`<button type="button" @click=${showMore}>More columns</button>` : nothing}
      </div>`;
  };

  const dialog = openDialog(
    original.workbook?.file.name ?? original.name,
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
