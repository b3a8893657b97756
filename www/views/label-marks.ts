// The marks of labels and groups. Each has a color, and also a shape if there are more of them than colors.

import { counted } from "../engine/table/text.js";
import type { Key } from "./draw/key.js";
import { inBatches, type Painter } from "./draw/painter.js";
import { SHAPE_COUNT, shapeAt, traceShape } from "./draw/shapes.js";
import type { Looking, Position } from "./view.js";

/** Whether the run's labels need shapes, because a color alone would stand for several of them. */
export const labelsNeedShapes = ({ run, viewState }: Looking): boolean =>
  run.scene.class_names.length > viewState.palette.classes.length;

export function classKeys(names: string[], colors: string[]): Key[] {
  if (names.length > SHAPE_COUNT * colors.length)
    return [{ label: `${counted(names.length, "label")}; marks repeat`, mark: "dot", color: colors[0] }];
  return names.map((label, at) => ({
    label,
    mark: "dot",
    color: colors[at % colors.length],
    shape: shapeAt(colors, at),
  }));
}

export interface LabelMark {
  label: number;
  at: Position;
  radius: number;
}

export function drawLabelMarks(painter: Painter, colors: string[], marks: LabelMark[], alpha?: number): void {
  inBatches(
    painter,
    marks.length,
    (item) => marks[item].label,
    (label) => ({ fill: colors[label % colors.length], alpha }),
    (pen, item) => traceShape(pen, shapeAt(colors, marks[item].label), ...marks[item].at, marks[item].radius),
  );
}
