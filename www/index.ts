// The package's step-wise API. It works on the caller's thread, in a browser or in Node.

import { bundledTable, compiledCore } from "./engine/assets.js";
import { runToEnd } from "./engine/jobs.js";
import type { Catalog, Outcome } from "./engine/types.js";
import * as core from "./engine/wasm/topodrape.js";

export type { Catalog, Outcome };

export interface Run {
  /** The preset, with every value spelled out. */
  readonly preset: string;
  readonly step: number;
  readonly finished: boolean;
  /** Takes `steps` more steps, or fewer if the run ends first. `Infinity` runs to the end. */
  advance(steps?: number): void;
  /** The run as it stands, in the form that the CLI prints. */
  result(): Outcome;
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
  if (table !== undefined && typeof table !== "string") throw new TypeError("The table must be its text, as a string.");
  await start();
  const source = new core.Source(table ?? (await bundledTable(core.data_of(preset))));
  try {
    return wrapped(runToEnd(source.open(table === undefined ? preset : core.on_own_table(preset))));
  } finally {
    source.free();
  }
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
      if (!(steps >= 0 && Math.floor(steps) === steps))
        throw new RangeError("steps must be a whole number, 0 or more.");
      const target = run().step() + steps;
      while (!run().advance(target));
      run().check();
    },
    result: () => runToEnd(run().outcome()),
    free() {
      held?.free();
      held = undefined;
    },
  };
}
