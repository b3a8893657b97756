// Makes the files of a recorded picture. This code needs no document, so a worker can run it.

import { CanvasPainter } from "../views/draw/canvas.js";
import type { Pixels } from "../views/draw/painter.js";
import { type Recording, replay } from "../views/draw/recording.js";
import { SvgPainter } from "../views/draw/svg.js";

export interface RecordedSheet {
  recording: Recording;
  /** The size in the units of the drawing. */
  width: number;
  height: number;
  background: string;
}

/** `urls` holds a data URL for each image of the recording. */
function svg({ recording, width, height }: RecordedSheet, urls: Map<Pixels, string>, millimeters: number): Blob {
  const painter = new SvgPainter((pixels) => urls.get(pixels) ?? "", { isForPrint: true });
  replay(painter, recording);
  return new Blob([painter.document(width, height, millimeters)], { type: "image/svg+xml" });
}

async function png({ recording, width, height, background }: RecordedSheet, pixelWidth: number): Promise<Blob> {
  const canvas = new OffscreenCanvas(1, 1);
  // The file has no transparency. A software context is not limited by the memory of the graphics card.
  canvas.getContext("2d", { alpha: false, willReadFrequently: true });
  const painter = new CanvasPainter(canvas, width, height, pixelWidth / width, { isForPrint: true });
  // The canvas has a whole number of pixels, so it can reach slightly beyond the sheet.
  painter.path({ fill: background }, (pen) => pen.rect(0, 0, 2 * width, 2 * height));
  replay(painter, recording);
  return canvas.convertToBlob().catch(() => {
    throw new Error("The picture is too large for this browser.");
  });
}

export const printFiles = { svg, png };
