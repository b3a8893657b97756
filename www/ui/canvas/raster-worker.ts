import { expose, transfer } from "comlink";
import { CanvasPainter } from "../../views/draw/canvas.js";
import { type Recording, replay } from "../../views/draw/recording.js";

const canvas = new OffscreenCanvas(1, 1);
// Ask for a software context. With an accelerated context, WebKit may return the pixels of a later picture.
canvas.getContext("2d", { willReadFrequently: true });

export function paint(recording: Recording, width: number, height: number, scale: number): ImageBitmap {
  replay(new CanvasPainter(canvas, width, height, scale), recording);
  const picture = canvas.transferToImageBitmap();
  return transfer(picture, [picture]);
}

expose(paint);
