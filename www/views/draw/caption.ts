// A caption is a short text beside a point, such as the name of its row.

import { cutTo } from "../../engine/table/text.js";
import type { Drawing, Position } from "../view.js";
import { type Box, fillBox, textWidth } from "./painter.js";

export type CaptionSize = Pick<Box, "width" | "height">;

/** Returns the boxes that the caption of a point could take, with the best box first. */
export type CaptionPlaces = (point: Position, size: CaptionSize) => Box[];

const MOST_LETTERS = 30;
const ALIGNMENTS = ["right", "center", "left"] as const;

export const captionOf = (name: string): string => cutTo(name, MOST_LETTERS);

export const captionSize = (text: string, fontSize: number): CaptionSize => ({
  width: textWidth(text, fontSize),
  height: 1.15 * fontSize,
});

export const placesAround: CaptionPlaces = ([x, y], { width, height }) => [
  { x: x + 8, y: y - height / 2, width, height },
  { x: x - 8 - width, y: y - height / 2, width, height },
  { x: x - width / 2, y: y - 5 - height, width, height },
  { x: x - width / 2, y: y + 5, width, height },
];

/** Writes a caption into its box. With `hasGround`, the box is filled first, so that the text stands out from a crowd. */
export function drawCaption(drawing: Drawing, text: string, box: Box, pointX: number, hasGround: boolean): void {
  const { painter, viewState } = drawing;
  const { ink, surface } = viewState.palette.tokens;
  if (hasGround) fillBox(painter, box, { fill: surface, alpha: 0.82 });
  // The text's width is only an estimate, so the text is aligned at the end that faces its point.
  const side = Math.sign(Math.round(box.x + box.width / 2 - pointX));
  const type = { color: ink, size: viewState.fontSize, align: ALIGNMENTS[side + 1] };
  painter.text(text, box.x + (box.width * (1 - side)) / 2, box.y + box.height / 2, type);
}
