// The interface and the helpers that all kinds of cell share.

import type { CELL_LABELS } from "../../engine/constants.js";
import { type RunData, settingOf } from "../../engine/run-data.js";
import type { Question } from "../../engine/types.js";
import type { Grid } from "../draw/grid.js";
import type { Key } from "../draw/key.js";
import type { Drawing, Looking } from "../view.js";

/** The cells to draw. `units` lists the units of `grid` that are currently in view. */
export interface Cells {
  grid: Grid;
  units: number[];
}

export interface CellKind {
  /** The name of this kind in the `cell` key. */
  id: keyof typeof CELL_LABELS;
  applies(run: RunData): boolean;
  /** The questions that must be answered before the cells can be drawn. */
  needs(run: RunData): Question[];
  /** The number of features that a cell shows, starting at the feature that `cell_column` names. */
  columns?: number;
  keys(looking: Looking): Key[];
  /** Whether the legend holds numbers of one run, so that the panels of several runs cannot share it. */
  hasOwnLegend?: boolean;
  draw(drawing: Drawing, cells: Cells): void;
}

const CORTEX_COLUMNS: Record<number, number> = { 1: 4, 2: 2 };

/** Returns the index, from 0, of the first of the `count` features that a cell shows. */
export function firstColumn(run: RunData, count: number): number {
  const usual = (run.description.look === "cortex" && CORTEX_COLUMNS[count]) || 0;
  const chosen = Number(settingOf(run, "cell_column")) - 1;
  return Math.min(chosen < 0 ? usual : chosen, run.scene.features.length - count);
}

export function centerOf({ answers, scene }: RunData, unit: number): Float32Array {
  const dims = scene.features.length;
  return answers.codebook?.values.subarray(unit * dims, (unit + 1) * dims) ?? new Float32Array();
}

/** Returns the position of a value within the range of its feature, from 0 to 1. */
export function shareOf({ scene: { ranges } }: RunData, column: number, value: number): number {
  const low = ranges[2 * column];
  const high = ranges[2 * column + 1];
  return Math.min(Math.max((value - low) / (high - low), 0), 1) || 0;
}
