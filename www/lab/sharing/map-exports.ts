// The part of the Export dialog that saves the map and places new rows on it.

import { html, nothing } from "lit";
import { REVEALS_ROWS } from "../../engine/constants.js";
import type { NotedFile } from "../../engine/host/core-host.js";
import type { Progress } from "../../engine/host/jobs.js";
import type { LiveRun } from "../../engine/playback/live-run.js";
import type { Player } from "../../engine/playback/player.js";
import type { Table } from "../../engine/table/table.js";
import type { Catalog, Problem } from "../../engine/types.js";
import { message } from "../../ui/figure/message.js";
import { checkbox } from "../dialogs/dialog.js";
import { chooseFile, formatOf, tableOf } from "../table/files.js";
import { encodingSelect, labeledSelect, sheetSelect, tableChoices } from "../table/reading.js";

/** Makes a file and downloads it, or shows why the file could not be made. */
export type Save = (ending: string, make: () => Blob | Promise<Blob | NotedFile>) => Promise<void>;

interface Context {
  player: Player;
  catalog?: Catalog;
  save: Save;
  progress: Progress;
  update(): void;
  /** Closes the dialog and changes the settings of `run`. */
  retrain(run: LiveRun, changes: string): void;
}

/** The rows that the user most recently chose to place. */
interface NewRows {
  run: LiveRun;
  table: Table;
  answers: Map<string, string>;
}

const READING_KEYS = ["header", "separator", "decimal", "missing"];
const AS_THE_MAP = { id: "", label: "Same as the map's table" };

export class MapExports {
  #withTable: boolean;
  #newRows?: NewRows;

  constructor(private context: Context) {
    this.#withTable = !context.player.runs.some(({ description }) => description.keeps_table_private);
  }

  /** Shows why a file could not be made, with the answers that the user can give. */
  problem(run: LiveRun, problem?: Problem) {
    if (problem?.key === REVEALS_ROWS) {
      const anyway = html`<button type="button" @click=${() => this.#saveMap(run, true)}>Save anyway</button>`;
      return message(problem, (changes) => this.context.retrain(run, changes), anyway);
    }
    const rows = this.#newRows;
    return message(problem, rows && ((changes) => this.#answer(rows, ...(changes.split("=") as [string, string]))));
  }

  render(run: LiveRun, isBusy: boolean) {
    // Rows that were placed on another run of a comparison must not be exported under this run's name.
    if (this.#newRows?.run !== run) this.#newRows = undefined;
    const hasTable = Boolean(this.context.player.runSet?.table);
    return html`<h3>The map</h3>
      <div class="buttons">
        <button type="button" ?disabled=${isBusy} @click=${() => this.#saveMap(run)}>Saved map</button>
        <button type="button" ?disabled=${isBusy} @click=${() => this.#chooseRows(run)}>Place new rows…</button>
      </div>
      ${hasTable ? this.#tableChoice(run) : html`<p class="help">Drop a saved map on the lab to reopen it at this step.</p>`}
      ${this.#newRows ? this.#reading(this.#newRows) : nothing}`;
  }

  #tableChoice({ description }: LiveRun) {
    const { needs_table } = description.capabilities;
    const choose = (checked: boolean) => {
      this.#withTable = checked;
      this.context.update();
    };
    const effect = this.#withTable
      ? "Anyone who gets the saved map can read your rows and train the map further."
      : "The saved map leaves out your table. The map can be viewed and can place new rows, but further training needs the table.";
    return html`${checkbox("Include my table in the saved map", this.#withTable || needs_table !== null, choose, needs_table !== null)}
      <p class="help">${needs_table ?? effect}</p>`;
  }

  #saveMap({ handle, description }: LiveRun, mayRevealRows = false): void {
    const { save, progress } = this.context;
    const withTable = this.#withTable || description.capabilities.needs_table !== null;
    this.#newRows = undefined;
    save(".map.json", () => handle.host.save(handle.id, withTable, mayRevealRows, progress));
  }

  async #chooseRows(run: LiveRun): Promise<void> {
    const file = await chooseFile();
    if (!file) return;
    this.#newRows = undefined;
    await this.context.save("-placed", async () => {
      const format = await formatOf(this.context.player, file);
      if (format === "savedmap") throw new Error(`${file.name} is JSON, not a table of new rows.`);
      const table = await tableOf(file, format, { encoding: run.description.file.encoding });
      this.#newRows = { run, table, answers: new Map() };
      return this.#placed(this.#newRows);
    });
  }

  #placed({ run: { handle }, table, answers }: NewRows): Promise<NotedFile> {
    const pairs = [...answers].filter(([, word]) => word).map((pair) => pair.join("="));
    return handle.host.place(handle.id, table, pairs, this.context.progress);
  }

  #placeAgain(rows: NewRows): void {
    this.context.save("-placed", () => this.#placed(rows));
  }

  #answer(rows: NewRows, key: string, word: string): void {
    rows.answers.set(key, word === "auto" ? "" : word);
    this.#placeAgain(rows);
  }

  #reading(rows: NewRows) {
    const declared = tableChoices(this.context.catalog).filter(({ key }) => READING_KEYS.includes(key));
    const choice = ({ key, label, choices }: (typeof declared)[number]) => {
      const offered = [AS_THE_MAP, ...choices.filter(({ id }) => id !== "auto")];
      return labeledSelect(label, offered, rows.answers.get(key) ?? "", (word) => this.#answer(rows, key, word));
    };
    const useTable = (table: Table) => {
      rows.table = table;
      this.#placeAgain(rows);
    };
    const useSheet = (reading: Promise<Table>) =>
      this.context.save("-placed", async () => {
        rows.table = await reading;
        return this.#placed(rows);
      });
    return html`<details>
      <summary>Read ${rows.table.name} another way</summary>
      <div class="settings">${declared.map(choice)}${encodingSelect(rows.table, useTable)}${sheetSelect(rows.table, useSheet)}</div>
    </details>`;
  }
}
