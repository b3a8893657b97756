// What a new lesson and each new block begin with. Every block works as it stands. See edits.ts for « and ».

import { fenced } from "../../lab/authoring/block-text.js";

export const SKELETON = `# My lesson

Write your text here, and the preview shows what your students will see. **Insert** adds figures, questions, exercises, formulas and images.

## A first section

The lines below make a live figure. To choose its method, data and settings, click "Change in the lab" under the figure.

${fenced("figure", ["algorithm=som&data=square&rows=8&cols=8", "title: A map learns a square"])}
`;

export const BLOCKS = {
  figure: fenced("figure", [
    "algorithm=som&data=ring&rows=8&cols=8",
    "title: «A map learns a ring»",
    "caption: Say here what to watch for.",
  ]),
  prediction: fenced("prediction", [
    "algorithm=som&data=square&start=tangled&width=1&steps=20000&layers=lattice,units",
    "question: «This lattice starts with a twist, and its neighborhood is narrow. How will it end?»",
    "wrong: The lattice will end flat.",
    "right: The twist will stay.",
    "explanation: A narrow neighborhood never moves many units at once.",
    "points: 1",
  ]),
  byHand: fenced("by-hand", ["algorithm=som&rate=0.5&width=1", "ask: «winner»", "points: 1"]),
  exercise: fenced("figure", [
    "algorithm=som&rows=5&cols=5&steps=2000&width=0.3&rate=0.4&goal_seeds=3&may_change=width",
    "title: «Make the lattice end without a fold»",
    "goal: folded_share=0",
    "solution: width=3",
    "points: 2",
  ]),
};

export const HINT = "hint: «Write the hint here.»";
export const FORMULA = "$«\\eta\\,(\\mathbf v - \\mathbf w)»$";

export const stopAt = (step: string): string => `at=${step} | «Say what the figure shows at this step.»`;
