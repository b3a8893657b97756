// Marks the last single step: its sample, its winner, the winner's neighborhood, and how far each unit moved.

import type { Move } from "../../engine/types.js";
import type { Pen } from "../draw/painter.js";
import type { Space } from "../draw/space.js";
import type { SymbolName } from "../symbols.js";
import type { Drawing, Position } from "../view.js";
import { drawMarkName } from "./mark-name.js";

const CROSS_ARM = 8;
const GLOW_WIDTH = 16;
/** With more units than this, the names of the marks would cover units. */
const MOST_UNITS_WITH_NAMES = 36;

/** The disc that a mark covers on the screen. */
interface Mark {
  x: number;
  y: number;
  radius: number;
}

/** Draws an outline in its symbol's color. The outline glows while the reader points at that symbol. */
function drawMark({ painter, viewState }: Drawing, symbol: SymbolName, trace: (pen: Pen) => void): void {
  const { tokens } = viewState.palette;
  if (viewState.symbol === symbol) painter.path({ stroke: tokens[symbol], width: GLOW_WIDTH, alpha: 0.35 }, trace);
  else painter.path({ stroke: tokens.surface, width: 6 }, trace);
  painter.path({ stroke: tokens[symbol], width: 3 }, trace);
}

/** Writes a mark's name above or below the mark, on the side that faces away from the `other` mark, and clear of both. */
function drawName(drawing: Drawing, symbol: SymbolName, mark: Mark, other: Mark, { plot }: Space): void {
  const { palette, fontSize: size } = drawing.viewState;
  const { x, y } = mark;
  const isClose =
    Math.abs(other.x - x) < other.radius + 2.2 * size && Math.abs(other.y - y) < other.radius + mark.radius + 2 * size;
  const avoided = isClose ? [mark, other] : [mark];
  const above = Math.min(...avoided.map((it) => it.y - it.radius)) - 0.8 * size;
  const below = Math.max(...avoided.map((it) => it.y + it.radius)) + 0.8 * size;
  // The second choice is the side that holds the name of a close mark, so it skips a line.
  const line = isClose ? 1.2 * size : 0;
  const sides = other.y > y ? [above, below + line] : [below, above - line];
  const height = sides.find((side) => side > plot.y + size / 2 && side < plot.y + plot.height - size / 2) ?? y;
  const across = Math.min(Math.max(x, plot.x + 2.2 * size), plot.x + plot.width - 2.2 * size);
  drawMarkName(drawing, symbol, [across, height], palette.tokens[symbol]);
}

export function drawMove(drawing: Drawing, move: Move, space: Space, centers: Float32Array): void {
  const { painter, viewState } = drawing;
  const { symbol: pointedAt, palette } = viewState;
  if (viewState.hidesMove && (!pointedAt || pointedAt === "radius")) return;
  const before = space.project(move.before);
  const [x, y] = space.project(move.sample);
  const count = Math.min(before.length, centers.length) / 3;
  const isFew = count <= MOST_UNITS_WITH_NAMES;
  const reach = Math.min(isFew ? 17 : 13, Math.max(3, (0.4 * space.plot.width) / Math.sqrt(move.neighborhood.length)));
  painter.path({ fill: palette.tokens.neighborhood, alpha: pointedAt === "neighborhood" ? 0.65 : 0.26 }, (pen) => {
    move.neighborhood.forEach((weight, unit) => {
      if (weight > 0.01 && unit < count)
        pen.dot(centers[3 * unit], centers[3 * unit + 1], reach * Math.sqrt(Math.min(weight, 1)));
    });
  });
  painter.path({ stroke: palette.tokens.ink, width: 1.2 }, (pen) => {
    for (let at = 0; at < 3 * count; at += 3) {
      if (Math.hypot(before[at] - centers[at], before[at + 1] - centers[at + 1]) < 0.5) continue;
      pen.moveTo(before[at], before[at + 1]);
      pen.lineTo(centers[at], centers[at + 1]);
    }
  });
  const winner: Position = [centers[3 * move.winner], centers[3 * move.winner + 1]];
  drawMark(drawing, "winner", (pen) => pen.circle(...winner, reach + 2));
  drawMark(drawing, "sample", (pen) => {
    pen.moveTo(x - CROSS_ARM, y);
    pen.lineTo(x + CROSS_ARM, y);
    pen.moveTo(x, y - CROSS_ARM);
    pen.lineTo(x, y + CROSS_ARM);
  });
  painter.path({ stroke: palette.tokens.ink, dashed: true }, (pen) => {
    pen.moveTo(...winner);
    pen.lineTo(x, y);
  });
  const ring = { x: winner[0], y: winner[1], radius: reach + 3 };
  // The tiny shift sends the two names to opposite sides when the marks are level.
  const cross = { x, y: y + 0.01, radius: CROSS_ARM };
  if (isFew || pointedAt === "winner") drawName(drawing, "winner", ring, cross, space);
  if (isFew || pointedAt === "sample") drawName(drawing, "sample", cross, ring, space);
}
