// A picture at its printed size. The page only records the picture, and a worker makes the preview and the files from
// that recording, which takes seconds for a large table.

import { type Remote, wrap } from "comlink";
import { abortable } from "../engine/host/abortable.js";
import type { Pixels } from "../views/draw/painter.js";
import { RecordingPainter, replay, strokeCount } from "../views/draw/recording.js";
import { dataUrlOf, MILLIMETERS_PER_INCH } from "./paper.js";
import { withResolution } from "./png.js";
import { printFiles, type RecordedSheet } from "./print-files.js";
import PrintWorker from "./print-worker.js?worker&inline";
import { NO_PAINTER, paintSheet, type Sheet, type Style } from "./sheet.js";

export interface PrintedPicture {
  sheet: RecordedSheet;
  /** The printed width and height, in millimeters. */
  width: number;
  height: number;
}

type Files = typeof printFiles | Remote<typeof printFiles>;

/** Safari refuses a larger canvas. A picture that would exceed it gets the lower resolution. */
const MOST_PIXELS = 4096 ** 2;
const DOTS_PER_INCH = { fine: 600, least: 300 };
/** A browser draws an SVG on the page's thread, so a picture with more strokes is previewed as a PNG. */
const MOST_PREVIEW_STROKES = 10_000;
/** The longer side of such a preview, in pixels. */
const PREVIEW_SIDE = 1200;

/** Makes a file in a new worker, or on this thread if the page forbids workers. Aborting `signal` stops the worker. */
async function inWorker(make: (files: Files) => Blob | Promise<Blob>, signal?: AbortSignal): Promise<Blob> {
  let worker: Worker | undefined;
  try {
    const made = new Promise<Blob>((resolve, reject) => {
      worker = new PrintWorker();
      worker.addEventListener("error", reject);
      Promise.resolve(make(wrap<typeof printFiles>(worker))).then(resolve, reject);
    });
    return await (signal ? abortable(made, signal) : made);
  } catch {
    signal?.throwIfAborted();
    return make(printFiles);
  } finally {
    worker?.terminate();
  }
}

export function printed(sheet: Sheet, style: Style, millimeters: number): PrintedPicture {
  const { width, height } = sheet;
  const painter = new RecordingPainter();
  paintSheet(painter, sheet, style);
  const recorded = { recording: painter.recording, width, height, background: style.palette.tokens.surface };
  return { sheet: recorded, width: millimeters, height: (millimeters * height) / width };
}

export function dotsPerInch({ width, height }: PrintedPicture): number {
  const pixels = width * height * (DOTS_PER_INCH.fine / MILLIMETERS_PER_INCH) ** 2;
  return pixels < 0.99 * MOST_PIXELS ? DOTS_PER_INCH.fine : DOTS_PER_INCH.least;
}

export function printedSvg({ sheet, width }: PrintedPicture, signal?: AbortSignal): Promise<Blob> {
  const urls = new Map<Pixels, string>();
  replay({ ...NO_PAINTER, image: (pixels) => urls.set(pixels, dataUrlOf(pixels)) }, sheet.recording);
  return inWorker((files) => files.svg(sheet, urls, width), signal);
}

export async function printedPng(picture: PrintedPicture): Promise<Blob> {
  const pixelWidth = Math.ceil((picture.width * dotsPerInch(picture)) / MILLIMETERS_PER_INCH);
  const png = await inWorker((files) => files.png(picture.sheet, pixelWidth));
  return withResolution(png, Math.ceil((1000 * pixelWidth) / picture.width));
}

export function previewOf(picture: PrintedPicture, signal: AbortSignal): Promise<Blob> {
  const { sheet, width, height } = picture;
  if (strokeCount(sheet.recording) <= MOST_PREVIEW_STROKES) return printedSvg(picture, signal);
  return inWorker((files) => files.png(sheet, Math.round(PREVIEW_SIDE * Math.min(width / height, 1))), signal);
}
