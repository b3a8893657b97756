// Remembers the reader's scroll position on a page and the state of its figures, to restore both on return.

import { figureOfElement } from "../ui/figure/figure.js";

export interface Position {
  scrollY: number;
  /**
   * Each figure's height is kept too, because a figure is shorter until it opens and would shift everything below it.
   */
  figures: { height: number; preset?: string }[];
}

const figuresIn = (root: Element) => [...root.querySelectorAll<HTMLElement>("topodrape-figure")];

export function positionOn(root: Element): Position {
  const figures = figuresIn(root).map((element) => ({
    height: element.getBoundingClientRect().height,
    preset: figureOfElement.get(element)?.player.runSet?.description.preset,
  }));
  return { scrollY, figures };
}

export function returnTo({ scrollY, figures }: Position, root: Element): void {
  for (const [at, element] of figuresIn(root).entries()) {
    const { height, preset } = figures[at];
    element.style.minHeight = `${height}px`;
    if (preset) element.setAttribute("preset", preset);
  }
  scrollTo(0, scrollY);
}
