// Rasterizes the pictures of a moving run in a worker. Without a GPU, rasterizing is most of the cost of a frame.

import { type Remote, transfer, wrap } from "comlink";
import { CanvasPainter } from "../../views/draw/canvas.js";
import { type Recording, replay } from "../../views/draw/recording.js";
import type { paint } from "./raster-worker.js";
import RasterWorker from "./raster-worker.js?worker&inline";

const IDLE_MS = 3000;

let rasterWorker: { worker: Worker; paint: Remote<typeof paint>; started: Promise<unknown> } | undefined;
/** This becomes false once the page has refused to start the worker. */
let working = true;
let waiting = 0;
let idleTimer = 0;

function start(): NonNullable<typeof rasterWorker> {
  const worker = new RasterWorker();
  const remote = wrap<typeof paint>(worker);
  const refused = new Promise((_, reject) => worker.addEventListener("error", reject));
  return {
    worker,
    paint: remote,
    started: Promise.race([refused, remote({ calls: [], strokes: new Float32Array() }, 1, 1, 1)]),
  };
}

function stop(): void {
  rasterWorker?.worker.terminate();
  rasterWorker = undefined;
}

function rasterizeHere(recording: Recording, width: number, height: number): ImageBitmap {
  const canvas = new OffscreenCanvas(1, 1);
  replay(new CanvasPainter(canvas, width, height, devicePixelRatio), recording);
  return canvas.transferToImageBitmap();
}

/** Returns undefined if the worker fails. Later pictures are then rasterized on the page's thread. */
export async function rasterize(recording: Recording, width: number, height: number): Promise<ImageBitmap | undefined> {
  if (!working) return rasterizeHere(recording, width, height);
  clearTimeout(idleTimer);
  waiting++;
  try {
    rasterWorker ??= start();
    await rasterWorker.started;
    return await rasterWorker.paint(transfer(recording, [recording.strokes.buffer]), width, height, devicePixelRatio);
  } catch {
    working = false;
    return undefined;
  } finally {
    waiting--;
    if (waiting === 0) idleTimer = window.setTimeout(stop, IDLE_MS);
  }
}
