// A table of a run's measures. It shows the current values of the curves during training, and all measures at the end.

import { type RunData, runLetter } from "../engine/run-data.js";
import { rounded } from "../engine/table/text.js";
import { readingAt } from "./charts.js";
import { drawNotice } from "./draw/legend.js";
import { fillBox, shortened, textWidth } from "./draw/painter.js";
import type { View } from "./view.js";

/** These lengths are multiples of the font size. */
const ROW_HEIGHT = 1.75;
const VALUE_WIDTH = 5.2;
const SIDE_COLUMN_WIDTH = 29;
const LABEL_WIDTH = 12;
const FEWEST_RUNS = 4;

function figuresOf({ frame, answers }: RunData): { key: string; label: string; value: number }[] {
  if (frame.finished && answers.measures) return answers.measures.measures;
  return frame.curves.flatMap((curve) => {
    const value = readingAt(curve, frame.step);
    return value === undefined ? [] : [{ key: curve.key, label: curve.label, value }];
  });
}

export const measures: View = {
  id: "measures",
  overlays: true,
  applies: () => true,
  needs: ({ frame }) => (frame.finished && !frame.failure ? [{ kind: "measures" }] : []),
  aspect: (run) => SIDE_COLUMN_WIDTH / (ROW_HEIGHT * (Math.max(figuresOf(run).length, 3) + (run.label ? 3 : 0))),
  draw(drawing) {
    const { painter, box, viewState } = drawing;
    const { ink, muted, faint } = viewState.palette.tokens;
    const fitting = Math.floor((box.width / viewState.fontSize - LABEL_WIDTH) / VALUE_WIDTH);
    const runs = drawing.runs.slice(0, Math.max(fitting, FEWEST_RUNS));
    const figures = runs.map(figuresOf);
    const labels = new Map(figures.flat().map(({ key, label }) => [key, label]));
    if (!labels.size) return drawNotice(drawing, "No measurements yet");
    const cellsOf = (key: string) =>
      figures.map((own) => own.find((it) => it.key === key)).map((it) => (it ? rounded(it.value, 3) : "–"));
    const rows = [...labels].map(([key, label]) => [label, ...cellsOf(key)]);
    if (runs.length > 1)
      rows.unshift([
        runs.length < drawing.runs.length ? `First ${runs.length} runs` : "Run",
        ...runs.map((_, at) => runLetter(at)),
      ]);

    // An exported table makes its text smaller where the screen would shorten a label.
    const fullWidth = Math.max(...rows.map(([label]) => textWidth(`${label} `, 0.9))) + VALUE_WIDTH * runs.length;
    const fittingSize = viewState.printed ? box.width / fullWidth : Infinity;
    const size = Math.min(viewState.fontSize, fittingSize, box.height / rows.length / 1.25);
    const height = Math.min(ROW_HEIGHT * size, box.height / rows.length);
    const width = Math.min(box.width, (22 + VALUE_WIDTH * runs.length + 4) * size);
    const left = box.x + (box.width - width) / 2;
    const top = box.y + (box.height - rows.length * height) / 2;
    rows.forEach(([label, ...cells], row) => {
      const y = top + (row + 0.5) * height;
      if (row) fillBox(painter, { x: left, y: Math.round(y - height / 2), width, height: 1 }, { fill: faint });
      painter.text(shortened(label, 0.9 * size, width - VALUE_WIDTH * size * cells.length), left, y, {
        color: muted,
        size,
      });
      cells.forEach((cell, at) => {
        const right = left + width - VALUE_WIDTH * size * (cells.length - 1 - at);
        painter.text(cell, right, y, { color: ink, size, align: "right", bold: true });
      });
    });
    return undefined;
  },
  describe: (run) =>
    figuresOf(run)
      .map(({ label, value }) => `${label} ${rounded(value)}.`)
      .join(" "),
};
