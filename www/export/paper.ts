// Gives a picture a printed size. The picture is an SVG, and its PNG is rendered from that SVG, so the two agree.

import { filled } from "../views/draw/canvas.js";
import type { Pixels } from "../views/draw/painter.js";
import { SvgPainter } from "../views/draw/svg.js";
import { pngOf, withResolution } from "./png.js";
import { paintSheet, type Sheet, type Style } from "./sheet.js";

export interface PrintSize {
  /** The width of the picture. */
  millimeters: number;
  /** The font size at that width. */
  points: number;
}

export interface PrintedPicture {
  svg: Blob;
  /** The printed width and height, in millimeters. */
  width: number;
  height: number;
}

/**
 * The font size in the units of the drawing. The views are designed for about this size, so their lines and marks keep
 * their proportion to the text at any printed size.
 */
export const PAPER_FONT_SIZE = 12;

const MILLIMETERS_PER_INCH = 25.4;
const MILLIMETERS_PER_POINT = MILLIMETERS_PER_INCH / 72;
/** A picture needs at least this width for its labels, as a multiple of the font size. */
const LEAST_WIDTH = 16;
/** Safari refuses a larger canvas. A picture that would exceed it gets the lower resolution. */
const MOST_PIXELS = 4096 ** 2;
const DOTS_PER_INCH = { fine: 600, least: 300 };
/** Programs that smooth every image get sharp cells too, because a crisp image is enlarged to about this width. */
const CRISP_WIDTH = 800;

/** Returns the width of the picture in the units of the drawing. */
export const drawnWidth = ({ millimeters, points }: PrintSize): number =>
  (PAPER_FONT_SIZE * millimeters) / (points * MILLIMETERS_PER_POINT);

/** Returns the least width, in whole millimeters, that has room for text of the given size. */
export const leastMillimeters = (points: number): number => Math.ceil(LEAST_WIDTH * points * MILLIMETERS_PER_POINT);

function dataUrlOf(pixels: Pixels): string {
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

/** Returns a sheet as an SVG file. Without `millimeters`, the file's size is given in pixels. */
export function svgOf(sheet: Sheet, style: Style, millimeters?: number): Blob {
  const painter = new SvgPainter(dataUrlOf, { isForPrint: true });
  paintSheet(painter, sheet, style);
  return new Blob([painter.document(sheet.width, sheet.height, millimeters)], { type: "image/svg+xml" });
}

export function printed(sheet: Sheet, style: Style, width: number): PrintedPicture {
  return { svg: svgOf(sheet, style, width), width, height: (width * sheet.height) / sheet.width };
}

export function dotsPerInch({ width, height }: PrintedPicture): number {
  const pixels = width * height * (DOTS_PER_INCH.fine / MILLIMETERS_PER_INCH) ** 2;
  return pixels < 0.99 * MOST_PIXELS ? DOTS_PER_INCH.fine : DOTS_PER_INCH.least;
}

export async function printedPng(picture: PrintedPicture): Promise<Blob> {
  const width = Math.ceil((picture.width * dotsPerInch(picture)) / MILLIMETERS_PER_INCH);
  const height = Math.round((width * picture.height) / picture.width);
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const image = Object.assign(new Image(), { src: URL.createObjectURL(picture.svg) });
  try {
    await image.decode();
    // The file has no transparency. The picture overlaps the edges by half a pixel, so that rounding leaves no gap.
    canvas.getContext("2d", { alpha: false })?.drawImage(image, -0.5, -0.5, width + 1, height + 1);
  } finally {
    URL.revokeObjectURL(image.src);
  }
  return withResolution(await pngOf(canvas), Math.ceil((1000 * width) / picture.width));
}
