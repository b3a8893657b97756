// Shows one block of a lesson: a figure, an exercise, a prediction or a step by hand.

import { html, nothing, render } from "lit";
import "../element.js";
import type { TopodrapeFigure } from "../element.js";
import { type Figure, figureOfElement } from "../ui/figure/figure.js";
import type { ExerciseStore } from "../ui/figure/student-work.js";
import type { Block } from "./format/lesson.js";
import { pointsInWords } from "./marks/score.js";
import { exerciseSeeds } from "./marks/seeds.js";
import { StepByHand } from "./tasks/by-hand.js";
import { hintsOf } from "./tasks/hints.js";
import { Prediction } from "./tasks/prediction.js";
import { type LessonWork, recordAnswer } from "./work.js";

export interface BlockOptions {
  work: LessonWork;
  /** Whether the tasks count. They then show their points, and each student's exercises get seeds of their own. */
  isMarked?: boolean;
  /** Returns what to show below a figure, such as a link to the lab. */
  belowFigure?(element: TopodrapeFigure, block: Block): unknown;
}

const KINDS: Partial<Record<Block["kind"], string>> = { prediction: "Predict", "by-hand": "Do it by hand" };

function exerciseStoreOf(block: Block, { work, isMarked }: BlockOptions): ExerciseStore {
  return {
    load: () => work.of(block),
    save(_, { answer = "", check }) {
      if (check) recordAnswer(work, block, answer, Boolean(check.isSolved), { check });
      else work.update(block, { answer });
    },
    seeds: isMarked ? (count) => exerciseSeeds(work.student, block, count) : undefined,
  };
}

/** Returns a label that keeps saying what a task is worth, and whether the student has earned that. */
function pointsLabel(block: Block, work: LessonWork): HTMLElement {
  const label = Object.assign(document.createElement("span"), { className: "points" });
  const show = () => {
    const worth = pointsInWords(block.points);
    label.textContent = work.of(block).solved ? `${worth} earned` : worth;
  };
  work.addEventListener("change", show);
  show();
  return label;
}

function figureBlock(block: Block, options: BlockOptions) {
  const { work, belowFigure } = options;
  const element = document.createElement("topodrape-figure");
  const figure = figureOfElement.get(element) as Figure;
  element.preset = block.preset;
  figure.exerciseStore = exerciseStoreOf(block, options);
  const prediction = block.kind === "prediction" ? new Prediction(block, work, figure, element) : undefined;
  return html`${prediction?.question}<div class="printed"></div>${element}${prediction?.verdict}
    <div class="below">${hintsOf(block, work)}${belowFigure?.(element, block)}</div>`;
}

export function showBlock(place: HTMLElement, block: Block, options: BlockOptions): void {
  const { work, isMarked } = options;
  const points = isMarked && block.points > 0 ? pointsLabel(block, work) : undefined;
  const label = KINDS[block.kind] ?? (points && "Exercise");
  const content =
    block.kind === "by-hand" ? [new StepByHand(block, work).root, hintsOf(block, work)] : figureBlock(block, options);
  place.replaceChildren();
  place.className = `block ${block.kind}-block`;
  render(html`${label ? html`<p class="kicker">${label}${points}</p>` : nothing}${content}`, place);
}
