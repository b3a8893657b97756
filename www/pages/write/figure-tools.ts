// The lecturer's tools below a figure of the preview.

import { html, nothing, render } from "lit";
import type { TopodrapeFigure } from "../../element.js";
import type { Block } from "../../lesson/format/lesson.js";
import { type Figure, figureOfElement } from "../../ui/figure/figure.js";
import { formulasSettled } from "../../ui/figure/formula-drafts.js";

export interface FigureActions {
  /** Called before the link to the lab is followed. */
  leaveForLab(element: Element): void;
  /** `answer` is empty if the exercise still has the values with which it is handed out. */
  takeSolution(element: Element, answer: string): void;
}

export function figureTools(element: TopodrapeFigure, block: Block, actions: FigureActions): HTMLElement {
  const root = Object.assign(document.createElement("div"), { className: "figure-tools" });
  const figure = figureOfElement.get(element) as Figure;
  const exercise = () => figure.player.runSet?.description.exercise;
  const takeSolution = async () => {
    // The click also submits the field that the lecturer has just typed in, which may reopen the run.
    await formulasSettled(figure);
    await figure.player.settled();
    actions.takeSolution(element, exercise()?.answer ?? "");
  };
  const show = () =>
    render(
      html`${exercise() && block.kind !== "prediction" ? html`<button type="button" @click=${takeSolution}>Use these values as the solution</button>` : nothing}
        <a href="#${block.preset}" @click=${() => actions.leaveForLab(element)}>Change in the lab</a>`,
      root,
    );
  element.addEventListener("ready", show);
  show();
  return root;
}
