// The entries of a legend.

import type { Ramp } from "../palette.js";
import type { Box } from "./painter.js";

export type Key =
  // A dot can have another `shape` from shapes.ts.
  | { label: string; mark: "dot" | "line" | "ring" | "fill" | "cross"; color: string; shape?: number }
  | { label: string; sheet: (across: number, up: number) => string }
  | { label: string; ramp: Ramp; low: string; high: string };

/**
 * A legend that does not fit. `keys` lists all entries, the last `hidden` of which were not drawn. `box` is the space
 * that was left for the words "and N more".
 */
export interface LongLegend {
  keys: Key[];
  hidden: number;
  box: Box;
}

export const NO_MARK = "transparent";

/** Returns a legend entry that has text but no mark. */
export const remark = (label: string): Key => ({ label, mark: "dot", color: NO_MARK });
