// The package's step-wise API. It computes on the caller's thread, in a browser or in Node.

import { bundledTable, compiledCore } from "./engine/host/assets.js";
import { coreData, using } from "./engine/host/core-data.js";
import { runToEnd } from "./engine/host/jobs.js";
import { parseMap } from "./engine/saved-map.js";
import { type FlatRows, matrixOf, type Naming, type Rows } from "./engine/table/rows.js";
import type { Matrix, Text } from "./engine/table/table.js";
import type { Catalog, Outcome } from "./engine/types.js";
import * as core from "./engine/wasm/topodrape.js";

export type { Catalog, FlatRows, Outcome, Rows };

/** The table to learn from: `table` is the text of a CSV file or the like, and `rows` are numbers. */
export type TableOptions = { table?: string } | (Naming & { rows: Rows }) | FlatRows;

/** How to read new rows. An option that is left out takes its value from the map's own table. */
export interface PlaceOptions {
  decimal?: "point" | "comma";
  separator?: "comma" | "semicolon" | "tab" | "spaces" | "bar";
  header?: "yes" | "no";
  missing?: "drop" | "mean" | "keep";
}

export interface Placed {
  /** The rows as they were given, each followed by the map's columns. */
  csv: string;
  /** The map's columns for each row, by name. `null` for a row that was left out. */
  rows: (Record<string, number | string> | null)[];
  /** How many rows are much farther from the map than its training rows are. They have 1 in the column `unusual`. */
  unusual: number;
  notes: string[];
}

export interface Run {
  /** The preset, with every value spelled out. */
  readonly preset: string;
  readonly step: number;
  readonly finished: boolean;
  /** Takes `steps` more steps, or fewer if the run ends first. `Infinity` runs to the end. */
  advance(steps?: number): void;
  /** The run as it stands, in the form that the CLI prints. */
  result(): Outcome;
  /** Makes the run `steps` longer, from the map as it stands. `advance` then takes them. */
  trainOn(steps: number): void;
  /**
   * The run as it stands, as the text of a saved map. With `table: false` the map holds none of the user's rows. If its
   * centers would give rows away, saving throws, unless `revealRows` is true.
   */
  save(options?: { table?: boolean; revealRows?: boolean }): string;
  /** Places new rows on the map as it stands. They are the text of a table, or numbers. */
  place(rows: string | Rows, options?: PlaceOptions): Placed;
  /** Releases the run's memory at once, without waiting for the garbage collector. */
  free(): void;
}

async function start(): Promise<void> {
  await core.default({ module_or_path: await compiledCore() });
}

/** The methods and data sets, with their parameters. */
export async function catalog(): Promise<Catalog> {
  await start();
  return core.catalog();
}

/** Opens a preset at step 0. If `options` give a table, the run learns from that table. */
export async function createRun(preset: string, options: TableOptions = {}): Promise<Run> {
  if (typeof preset !== "string") throw new TypeError('The preset must be a string such as "algorithm=som".');
  const given = givenTable(options);
  await start();
  const presetToOpen = given ? core.on_own_table(preset) : preset;
  const content = given ?? (await tableNamedBy(preset));
  return wrapped(using(coreData(content), (data) => runToEnd(data.open(presetToOpen))));
}

/** Opens the text of a saved map at its step, without training. `options` give the table of a map saved without it. */
export async function openMap(map: string, options: TableOptions = {}): Promise<Run> {
  checkText(map, "map");
  const given = givenTable(options);
  await start();
  const { table: stored, ...fields } = parseMap(map);
  const saved = new core.SavedMap(fields);
  try {
    const storedText: Text | undefined = typeof stored === "string" ? { kind: "text", text: stored } : undefined;
    const content = (await tableNamedBy(saved.preset())) ?? given ?? storedText;
    const data = content?.kind === "text" ? core.Data.of_text(content.text, saved.encoding()) : coreData(content);
    return wrapped(using(data, () => runToEnd(data.open_map(saved, false))));
  } finally {
    saved.free();
  }
}

function givenTable(options: TableOptions): Text | Matrix | undefined {
  const { table, rows, values } = options as { table?: string; rows?: Rows; values?: unknown };
  const hasNumbers = rows !== undefined || values !== undefined;
  if (table === undefined) return hasNumbers ? matrixOf(options as Rows) : undefined;
  if (hasNumbers) throw new TypeError("Give either table or rows, and not both.");
  checkText(table, "table");
  return { kind: "text", text: table };
}

/** The table that comes with Topodrape, if the preset names one. */
async function tableNamedBy(preset: string): Promise<Text | undefined> {
  const text = await bundledTable(core.data_of(preset));
  return text === undefined ? undefined : { kind: "text", text };
}

function checkText(value: unknown, name: string): void {
  if (typeof value !== "string") throw new TypeError(`The ${name} must be its text, as a string.`);
}

function checkSteps(steps: number): void {
  if (!(steps >= 0 && Math.floor(steps) === steps)) throw new RangeError("steps must be a whole number, 0 or more.");
}

function wrapped(opened: core.Run): Run {
  let held: core.Run | undefined = opened;
  const run = () => {
    if (!held) throw new Error("This run was freed.");
    return held;
  };
  return {
    get preset() {
      return run().preset();
    },
    get step() {
      return run().step();
    },
    get finished() {
      return run().finished();
    },
    advance(steps = 1) {
      checkSteps(steps);
      run().advance_by(steps);
    },
    result: () => runToEnd(run().outcome()),
    trainOn(steps) {
      checkSteps(steps);
      run().train_on(steps);
    },
    save({ table = !run().keeps_table_private(), revealRows = false } = {}) {
      const [map] = runToEnd<[object]>(run().save(table, revealRows));
      return JSON.stringify(map);
    },
    place(newRows, options = {}) {
      const content: Text | Matrix = typeof newRows === "string" ? { kind: "text", text: newRows } : matrixOf(newRows);
      const answers = Object.entries(options).flatMap(([key, word]) => (word === undefined ? [] : `${key}=${word}`));
      const job = using(coreData(content), (data) => run().place(data, answers.join("&"), true));
      const [csv, notes, rows] = runToEnd<[string, string[], Placed["rows"]]>(job);
      return { csv, rows, unusual: rows.filter((row) => row?.unusual).length, notes };
    },
    free() {
      held?.free();
      held = undefined;
    },
  };
}
