// Derives each student's own instances and seeds. A replay derives them again, so an answer file of a release can be
// marked only as long as these functions stay as they are.

import { firstSeeds } from "../../ui/figure/student-work.js";
import { hashOf } from "../format/blocks.js";
import type { Block } from "../format/lesson.js";

export const instanceSeed = (student: string, block: Block, attempt: number): number =>
  hashOf(`${student}\n${block.id}\n${attempt}`);

/** Draws `count` of the exercise's fair seeds. An exercise without such seeds uses the same seeds for everyone. */
export function exerciseSeeds(student: string, block: Block, count: number): number[] {
  const fair = block.kind === "exercise" ? block.fairSeeds : undefined;
  if (!fair) return firstSeeds(count);
  // The seed comes first in the text, because the hash mixes the end of a text poorly.
  const lotOf = (seed: number) => hashOf(`${seed}\n${student}\n${block.id}`);
  const shuffled = fair.toSorted((a, b) => lotOf(a) - lotOf(b));
  return shuffled.slice(0, count).sort((a, b) => a - b);
}

/** Identifies an exercise's fair seeds. They depend on the lecturer's solution, which the block's id leaves out. */
export function fingerprintOfSeeds(block: Block): string | undefined {
  return block.kind === "exercise" ? hashOf(String(block.fairSeeds ?? "")).toString(36) : undefined;
}
