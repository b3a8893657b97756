// The measures of a picture on paper, and a sheet as an SVG file.

import { filled } from "../views/draw/canvas.js";
import type { Pixels } from "../views/draw/painter.js";
import { SvgPainter } from "../views/draw/svg.js";
import { paintSheet, type Sheet, type Style } from "./sheet.js";

export interface PrintSize {
  /** The width of the picture. */
  millimeters: number;
  /** The font size at that width. */
  points: number;
}

/**
 * The font size in the units of the drawing. The views are designed for about this size, so their lines and marks keep
 * their proportion to the text at any printed size.
 */
export const PAPER_FONT_SIZE = 12;

export const MILLIMETERS_PER_INCH = 25.4;
const MILLIMETERS_PER_POINT = MILLIMETERS_PER_INCH / 72;
/** A picture needs at least this width for its labels, as a multiple of the font size. */
const LEAST_WIDTH = 16;
/** Programs that smooth every image get sharp cells too, because a crisp image is enlarged to about this width. */
const CRISP_WIDTH = 800;

/** Returns the width of the picture in the units of the drawing. */
export const drawnWidth = ({ millimeters, points }: PrintSize): number =>
  (PAPER_FONT_SIZE * millimeters) / (points * MILLIMETERS_PER_POINT);

/** Returns the least width, in whole millimeters, that has room for text of the given size. */
export const leastMillimeters = (points: number): number => Math.ceil(LEAST_WIDTH * points * MILLIMETERS_PER_POINT);

export function dataUrlOf(pixels: Pixels): string {
  const original = filled(document.createElement("canvas"), pixels);
  if (!pixels.crisp) return original.toDataURL();
  const factor = Math.ceil(CRISP_WIDTH / Math.max(pixels.width, pixels.height));
  const size = { width: factor * pixels.width, height: factor * pixels.height };
  const enlarged = Object.assign(document.createElement("canvas"), size);
  const context = enlarged.getContext("2d") as CanvasRenderingContext2D;
  context.imageSmoothingEnabled = false;
  context.drawImage(original, 0, 0, size.width, size.height);
  return enlarged.toDataURL();
}

/** Returns a sheet as an SVG file whose size is given in pixels. */
export function svgOf(sheet: Sheet, style: Style): Blob {
  const painter = new SvgPainter(dataUrlOf, { isForPrint: true });
  paintSheet(painter, sheet, style);
  return new Blob([painter.document(sheet.width, sheet.height)], { type: "image/svg+xml" });
}
