// The results of a phase diagram's runs, and the order in which the runs are made.

import { cross, range } from "d3-array";
import type { Attempt, Description, PhaseDiagram, Trial } from "../types.js";

export type Cell = Omit<Trial, "seed">;

export interface Tally {
  passes: number;
  /** The runs that stopped with an error. */
  errors: number;
  isComplete: boolean;
}

export const isSameCell = (a: Cell, b?: Cell): boolean => a.panel === b?.panel && a.x === b.x && a.y === b.y;

/** Whether a diagram gives each of its runs its own value for `key`, so that a control for that key would do nothing. */
export const isSetByDiagram = ({ diagram }: Description, key: string): boolean =>
  diagram !== null && [diagram.x.key, diagram.y.key, "seed"].includes(key);

/** Returns 0 for both ends of an axis, 1 for every fourth value, 2 for every second value, and 3 for the rest. */
function fineness(at: number, count: number): number {
  if (at === 0 || at === count - 1) return 0;
  return [4, 2, 1].findIndex((stride) => at % stride === 0) + 1;
}

export class DiagramResults {
  /** All cells, with those of a coarse grid first. */
  readonly cells: Cell[];
  /** The number of runs that have a result. */
  done = 0;
  #attempts = new Map<string, Attempt>();

  constructor(readonly diagram: PhaseDiagram) {
    const { x, y, panels } = diagram;
    const level = (cell: Cell) => Math.max(fineness(cell.x, x.values.length), fineness(cell.y, y.values.length));
    const places = cross(range(y.values.length), range(x.values.length), (y, x) => ({ x, y }));
    const cells = cross(places, range(panels.length), (place, panel) => ({ panel, ...place }));
    this.cells = cells.sort((a, b) => level(a) - level(b));
  }

  get total(): number {
    return this.cells.length * this.diagram.seeds;
  }

  trialsOf(cell: Cell): Trial[] {
    return range(1, this.diagram.seeds + 1).map((seed) => ({ ...cell, seed }));
  }

  /** The runs that have no result yet, in the order in which to make them. */
  missing(): Trial[] {
    return this.cells.flatMap((cell) => this.trialsOf(cell)).filter((trial) => !this.attemptOf(trial));
  }

  attemptOf({ panel, x, y, seed }: Trial): Attempt | undefined {
    return this.#attempts.get([panel, x, y, seed].join());
  }

  record({ panel, x, y, seed }: Trial, attempt: Attempt): void {
    this.done = this.#attempts.set([panel, x, y, seed].join(), attempt).size;
  }

  tally(cell: Cell): Tally {
    const attempts = this.trialsOf(cell).flatMap((trial) => this.attemptOf(trial) ?? []);
    return {
      passes: attempts.filter(({ passed }) => passed).length,
      errors: attempts.filter(({ failure }) => failure).length,
      isComplete: attempts.length === this.diagram.seeds,
    };
  }

  /** The messages of the runs that stopped with an error. */
  errors(): string[] {
    return [...this.#attempts.values()].flatMap(({ failure }) => failure ?? []);
  }
}
