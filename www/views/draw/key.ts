// The entries of a legend.

import type { Ramp } from "../palette.js";
import type { Box } from "./painter.js";

export type Key =
  | { label: string; mark: "dot" | "line" | "ring" | "fill" | "cross"; color: string }
  | { label: string; sheet: (across: number, up: number) => string }
  | { label: string; ramp: Ramp; low: string; high: string };

/** All the keys, of which only the first are drawn, and the box of the words that stand for the `hidden` ones. */
export interface LongLegend {
  keys: Key[];
  hidden: number;
  box: Box;
}

/** A line of words in a legend. */
export const remark = (label: string): Key => ({ label, mark: "dot", color: "transparent" });
