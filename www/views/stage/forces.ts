// Draws the attractive and the repulsive force on the node in focus as two arrows.

import type { Drawing, Position } from "../view.js";
import { drawMarkName } from "./mark-name.js";

/** The length of the stronger force's arrow, as a share of the view's side. Both arrows use the same scale. */
const LENGTH = 0.13;
const HEAD = 8;

function drawArrow(drawing: Drawing, [x, y]: Position, [dx, dy]: Position, color: string, name: string) {
  const { painter, viewState } = drawing;
  const length = Math.hypot(dx, dy);
  if (length < HEAD) return;
  const right = dx / length;
  const down = dy / length;
  const tipX = x + dx;
  const tipY = y + dy;
  const { surface } = viewState.palette.tokens;
  for (const ink of [
    { stroke: surface, width: 6 },
    { stroke: color, width: 2.5 },
  ]) {
    painter.path(ink, (pen) => {
      pen.moveTo(x + 6 * right, y + 6 * down);
      pen.lineTo(tipX, tipY);
      for (const side of [-0.6, 0.6]) {
        pen.moveTo(tipX - HEAD * (right + side * down), tipY - HEAD * (down - side * right));
        pen.lineTo(tipX, tipY);
      }
    });
  }
  const size = viewState.fontSize;
  const textX = tipX + 1.7 * size * right;
  const textY = tipY + size * down;
  drawMarkName(drawing, name, [textX, textY], color);
}

export function drawForces(drawing: Drawing, nodes: Float32Array, side: number): void {
  const { run, viewState } = drawing;
  const node = run.frame.centers ? viewState.focus?.unit : viewState.focus?.point;
  const { weights } = run.answers;
  if (node === undefined || weights?.node !== node || !weights.forces) return;
  const scale = (LENGTH * side) / (Math.max(...weights.forces.map(([x, y]) => Math.hypot(x, y))) || 1);
  const [pull, push] = weights.forces.map(([x, y]): Position => [scale * x, -scale * y]);
  const origin: Position = [nodes[3 * node], nodes[3 * node + 1]];
  drawArrow(drawing, origin, pull, viewState.palette.tokens.ink, "pull");
  drawArrow(drawing, origin, push, viewState.palette.tokens.warning, "push");
}
