// Remembers the reader's scroll position on a page and the state of its figures, to restore both on return.

import { figureOfElement } from "../ui/figure/figure.js";

export interface Position {
  scrollY: number;
  /** The heights of a lesson's blocks. A block is shorter until it has opened, and would shift everything below it. */
  heights: number[];
  figures: { preset?: string; authoredEdits?: string }[];
}

const figuresIn = (root: Element) => [...root.querySelectorAll<HTMLElement>("topodrape-figure")];

const blocksIn = (root: Element) => [...root.querySelectorAll<HTMLElement>(".block")];

export function positionOn(root: Element): Position {
  const figures = figuresIn(root).map((element) => ({
    preset: figureOfElement.get(element)?.player.runSet?.description.preset,
    authoredEdits: figureOfElement.get(element)?.player.authoredEdits,
  }));
  return { scrollY, heights: blocksIn(root).map((block) => block.getBoundingClientRect().height), figures };
}

export function returnTo({ scrollY, heights, figures }: Position, root: Element): void {
  for (const [at, block] of blocksIn(root).entries()) block.style.minHeight = `${heights[at]}px`;
  for (const [at, element] of figuresIn(root).entries()) {
    const { preset, authoredEdits = "" } = figures[at] ?? {};
    const player = figureOfElement.get(element)?.player;
    if (!preset || !player) continue;
    element.setAttribute("preset", preset);
    // The preset includes the reader's own edits, which Reset must still discard.
    element.addEventListener("ready", () => Object.assign(player, { authoredEdits }), { once: true });
  }
  scrollTo(0, scrollY);
}
