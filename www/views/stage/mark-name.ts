import { fillBox, textWidth } from "../draw/painter.js";
import type { Drawing, Position } from "../view.js";

/** The ground hides enough of the darkest line to leave a colored name a contrast of 4.5:1. */
const GROUND_ALPHA = 0.92;

/** Writes the name of a mark, such as "winner", on a ground that keeps it readable over points and lines. */
export function drawMarkName({ painter, viewState }: Drawing, name: string, [x, y]: Position, color: string): void {
  const size = viewState.fontSize;
  const width = textWidth(name, size) + 0.6 * size;
  const ground = { x: x - width / 2, y: y - 0.6 * size, width, height: 1.2 * size };
  fillBox(painter, ground, { fill: viewState.palette.tokens.surface, alpha: GROUND_ALPHA });
  painter.text(name, x, y, { color, size, align: "center", bold: true });
}
