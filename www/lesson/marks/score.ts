import { sum } from "d3-array";
import type { Block, Lesson } from "../format/lesson.js";

export interface Score {
  points: number;
  most: number;
  /** The share of the points from 0 to 100, to two decimals. */
  percent: number;
}

const toHundredths = (value: number) => Math.round(100 * value) / 100;

/** A task can be worth a fraction of a point, so the number is not rounded as a count is. */
export const pointsInWords = (points: number): string => `${points} ${points === 1 ? "point" : "points"}`;

/** A task earns all of its points or none. */
export function scoreOf({ blocks }: Lesson, isSolved: (block: Block) => boolean): Score {
  const points = toHundredths(sum(blocks.filter(isSolved), (block) => block.points));
  const most = toHundredths(sum(blocks, (block) => block.points));
  return { points, most, percent: most ? toHundredths((100 * points) / most) : 0 };
}
