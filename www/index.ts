// The package's step-wise API. It works on the caller's thread, in a browser or in Node.

import { USUAL_ENCODING } from "./engine/constants.js";
import { bundledTable, compiledCore } from "./engine/host/assets.js";
import { runToEnd } from "./engine/host/jobs.js";
import { parseMap } from "./engine/saved-map.js";
import type { Catalog, Outcome } from "./engine/types.js";
import * as core from "./engine/wasm/topodrape.js";

export type { Catalog, Outcome };

/** How to read new rows. Whatever is left out is as in the map's own table. */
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
  /** The run as it stands, as the text of a saved map. With `table: false` it holds none of the user's rows. */
  save(options?: { table?: boolean }): string;
  /** Places the rows of a table's text on the map as it stands. */
  place(table: string, options?: PlaceOptions): Placed;
  /** Gives its memory back at once, without waiting for the garbage collector. */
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

/** Opens a preset at step 0. With `table`, the text of a CSV or the like, the run learns from that. */
export async function createRun(preset: string, { table }: { table?: string } = {}): Promise<Run> {
  if (typeof preset !== "string") throw new TypeError('The preset must be a string such as "algorithm=som".');
  if (table !== undefined) checkText(table, "table");
  await start();
  const source = new core.Source(table ?? (await bundledTable(core.data_of(preset))), USUAL_ENCODING);
  try {
    return wrapped(runToEnd(source.open(table === undefined ? preset : core.on_own_table(preset))));
  } finally {
    source.free();
  }
}

/** Opens the text of a saved map at its step, without training. `table` is for a map that was saved without it. */
export async function openMap(map: string, { table }: { table?: string } = {}): Promise<Run> {
  checkText(map, "map");
  if (table !== undefined) checkText(table, "table");
  await start();
  const { table: stored, ...fields } = parseMap(map);
  const saved = new core.SavedMap(fields);
  let source: core.Source | undefined;
  try {
    const ownTable = table ?? (typeof stored === "string" ? stored : undefined);
    const bundled = await bundledTable(core.data_of(saved.preset()));
    source = new core.Source(bundled ?? ownTable, saved.encoding());
    return wrapped(runToEnd(source.open_map(saved, false)));
  } finally {
    source?.free();
    saved.free();
  }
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
      return run().preset_with("");
    },
    get step() {
      return run().step();
    },
    get finished() {
      return run().finished();
    },
    advance(steps = 1) {
      checkSteps(steps);
      const target = run().step() + steps;
      while (!run().advance(target));
      run().check();
    },
    result: () => runToEnd(run().outcome()),
    trainOn(steps) {
      checkSteps(steps);
      run().train_on(steps);
      while (!run().advance(run().step()));
      run().check();
    },
    save({ table = true } = {}) {
      const [map] = runToEnd<[object]>(run().save(table));
      return JSON.stringify(map);
    },
    place(table, options = {}) {
      checkText(table, "table");
      const answers = Object.entries(options).flatMap(([key, word]) => (word === undefined ? [] : `${key}=${word}`));
      const job = run().place(table, USUAL_ENCODING, answers, true);
      const [csv, notes, rows] = runToEnd<[string, string[], Placed["rows"]]>(job);
      return { csv, rows, notes };
    },
    free() {
      held?.free();
      held = undefined;
    },
  };
}
