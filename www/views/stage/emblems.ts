// Shapes merge where many points overlap. One typical point of each label is therefore drawn larger, with an outline.

import { group, least, mean } from "d3-array";
import type { Pen } from "../draw/painter.js";
import { traceShape } from "../draw/shapes.js";
import type { Drawing } from "../view.js";

/** The radius of an emblem, as a multiple of the font size. */
const RADIUS = 0.28;
/** The width of the outline, as a multiple of the radius. */
const OUTLINE = 0.5;

interface Marks {
  colors: string[];
  colorOf(point: number): number;
  shapeOf(point: number): number;
}

/** Draws an emblem on the point of each mark that is nearest to the mean of that mark's `points`. */
export function drawEmblems(
  { painter, viewState }: Drawing,
  pixels: Float32Array,
  points: number[],
  marks: Marks,
): void {
  const { colors, colorOf, shapeOf } = marks;
  const radius = RADIUS * viewState.fontSize;
  const xOf = (point: number) => pixels[3 * point];
  const yOf = (point: number) => pixels[3 * point + 1];
  const byMark = group(points, (point) => shapeOf(point) * colors.length + colorOf(point));
  const typical = [...byMark.values()].flatMap((members) => {
    const x = mean(members, xOf) ?? 0;
    const y = mean(members, yOf) ?? 0;
    // A single point has nothing to merge with.
    return members.length > 1 ? (least(members, (point) => Math.hypot(xOf(point) - x, yOf(point) - y)) ?? []) : [];
  });
  const { surface } = viewState.palette.tokens;
  for (const point of typical) {
    const trace = (pen: Pen) => traceShape(pen, shapeOf(point), xOf(point), yOf(point), radius);
    // The disc clears the hole of a hollow shape.
    painter.path({ fill: surface }, (pen) => pen.circle(xOf(point), yOf(point), 0.7 * radius));
    painter.path({ fill: surface, stroke: surface, width: OUTLINE * radius }, trace);
    painter.path({ fill: colors[colorOf(point)] }, trace);
  }
}
