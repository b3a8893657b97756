// Puts a figure that comes back from the lab into its block. The draft may have been edited in the meantime.

import { greatest } from "d3-array";
import { type FigureText, PARTS, type Part } from "../../lab/authoring/block-text.js";
import { type BlockSource, isOwnField } from "../../lesson/format/blocks.js";

/** An edited block counts as the same block if it still has more than this share of its words. */
const LEAST_LIKENESS = 0.5;

export const contentOf = ({ fence, lines }: BlockSource): string =>
  [fence, ...lines.map(({ text }) => text)].join("\n");

const isLike = (source: BlockSource) => (other: BlockSource) => contentOf(other) === contentOf(source);

function likeness(original: BlockSource, edited: BlockSource): number {
  const wordsOf = ({ lines }: BlockSource) => lines.flatMap(({ text }) => text.split(/[\s&]+/));
  const kept = new Set(wordsOf(edited));
  const words = wordsOf(original);
  return original.fence === edited.fence ? words.filter((word) => kept.has(word)).length / words.length : 0;
}

/** Finds the block that was `before[index]` among the blocks that the draft has `now`. */
export function findAgain(before: BlockSource[], index: number, now: BlockSource[]): BlockSource | undefined {
  const original = before[index];
  const copiesBefore = before.filter(isLike(original));
  const copiesNow = now.filter(isLike(original));
  if (copiesNow.length >= copiesBefore.length) return copiesNow[copiesBefore.indexOf(original)];
  if (copiesNow.includes(now[index])) return now[index];
  const gone = [original, ...before.filter((source) => !now.some(isLike(source)))];
  const edited = now.filter((source) => !before.some(isLike(source)));
  const descendants = edited.filter((source) => greatest(gone, (it) => likeness(it, source)) === original);
  const best = greatest(descendants, (source) => likeness(original, source));
  return best && likeness(original, best) > LEAST_LIKENESS ? best : undefined;
}

/** Returns a block's lines that belong to a part. Without a part, these are the lines that the lab knows nothing of. */
function linesIn({ lines }: BlockSource, part?: Part): string[] {
  const partOf = (name: string, at: number) => {
    if (at === 0) return "settings";
    if (!name || isOwnField(name)) return undefined;
    return PARTS.find((it) => it === name) ?? "settings";
  };
  return lines.filter(({ name }, at) => partOf(name, at) === part).map(({ text }) => text);
}

export interface Change {
  /** The block as it left for the lab. */
  original: BlockSource;
  /** The figure as it left. This is missing if the block did not open. */
  before?: FigureText;
  after: FigureText;
}

/** Returns the lines of `source` with the parts that the lab changed, or nothing if the lab changed no part. */
export function mergedLines(source: BlockSource, { original, before, after }: Change): string[] | undefined {
  const changed = PARTS.filter((part) => (before?.[part] ?? []).join("\n") !== after[part].join("\n"));
  if (!changed.length) return undefined;
  // A part that the preset on the first line held gets a line of its own, so that line is written anew too.
  const inPreset = PARTS.filter((part) => before?.[part].length && !linesIn(original, part).length);
  if (inPreset.length) changed.push("settings", ...inPreset);
  const linesOf = (part: Part) => (changed.includes(part) ? after[part] : linesIn(source, part));
  return [...PARTS.filter((part) => part !== "stops").flatMap(linesOf), ...linesIn(source), ...linesOf("stops")];
}
