// The format of the recording of the home page's first run. Its lists hold differences, which gzip compresses well.

import type { Lattice } from "../engine/types.js";

export const FRAMES_PER_SECOND = 6;
/** A position is a whole number from 0 to this value, across or down the plot. */
export const RESOLUTION = 1000;

export interface RecordedFrame {
  step: number;
  /** The x of every unit, followed by the y of every unit. */
  positions: number[];
  folded: number[];
}

export interface Recording {
  lattice: Lattice;
  edges: number[];
  frames: RecordedFrame[];
}

const differences = (values: number[]) => values.map((value, at) => value - (values[at - 1] ?? 0));

function runningSums(values: number[]): number[] {
  const sums: number[] = [];
  for (const value of values) sums.push(value + (sums.at(-1) ?? 0));
  return sums;
}

/** Neighboring units move alike, so a position is stored as the unit's move minus the move of the unit before it. */
export function packed({ lattice, edges, frames }: Recording): Recording {
  const packedFrames = frames.map(({ step, positions, folded }, at) => {
    const moves = positions.map((position, index) => position - (frames[at - 1]?.positions[index] ?? 0));
    return { step, positions: differences(moves), folded: differences(folded) };
  });
  return { lattice, edges: differences(edges), frames: packedFrames };
}

export function unpacked({ lattice, edges, frames: packedFrames }: Recording): Recording {
  const frames: RecordedFrame[] = [];
  for (const frame of packedFrames) {
    const before = frames.at(-1)?.positions;
    const positions = runningSums(frame.positions).map((move, index) => move + (before?.[index] ?? 0));
    frames.push({ step: frame.step, positions, folded: runningSums(frame.folded) });
  }
  return { lattice, edges: runningSums(edges), frames };
}
