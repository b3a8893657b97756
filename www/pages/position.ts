// Remembers the reader's scroll position on a page and the state of its figures, to restore both on return.

import { figureOfElement } from "../ui/figure/figure.js";

export interface Position {
  scrollY: number;
  /**
   * Each figure's height is kept too, because a figure is shorter until it opens and would shift everything below it.
   */
  figures: { height: number; preset?: string; authoredEdits?: string }[];
}

const figuresIn = (root: Element) => [...root.querySelectorAll<HTMLElement>("topodrape-figure")];

export function positionOn(root: Element): Position {
  const figures = figuresIn(root).map((element) => ({
    height: element.getBoundingClientRect().height,
    preset: figureOfElement.get(element)?.player.runSet?.description.preset,
    authoredEdits: figureOfElement.get(element)?.player.authoredEdits,
  }));
  return { scrollY, figures };
}

export function returnTo({ scrollY, figures }: Position, root: Element): void {
  for (const [at, element] of figuresIn(root).entries()) {
    const { height, preset, authoredEdits = "" } = figures[at];
    element.style.minHeight = `${height}px`;
    const player = figureOfElement.get(element)?.player;
    if (!preset || !player) continue;
    element.setAttribute("preset", preset);
    // The preset includes the reader's own edits, which Reset must still discard.
    element.addEventListener("ready", () => Object.assign(player, { authoredEdits }), { once: true });
  }
  scrollTo(0, scrollY);
}
