// Fills in the pixels of moving pictures in a worker. Without a GPU, that is most of the cost of a frame.

import { type Remote, transfer, wrap } from "comlink";
import type { Recording } from "../views/draw/recording.js";
import type { paint } from "./easel-worker.js";
import EaselWorker from "./easel-worker.js?worker&inline";

const IDLE_MS = 3000;

let easel: { worker: Worker; paint: Remote<typeof paint>; started: Promise<unknown> } | undefined;
let [working, waiting, idleTimer] = [true, 0, 0];

/** False once a host has refused the worker. */
export const easelWorks = (): boolean => working;

function start(): NonNullable<typeof easel> {
  const worker = new EaselWorker();
  const remote = wrap<typeof paint>(worker);
  const refused = new Promise((_, reject) => worker.addEventListener("error", reject));
  return {
    worker,
    paint: remote,
    started: Promise.race([refused, remote({ calls: [], strokes: new Float32Array() }, 1, 1, 1)]),
  };
}

function stop(): void {
  easel?.worker.terminate();
  easel = undefined;
}

export async function paintAside(
  recording: Recording,
  width: number,
  height: number,
): Promise<ImageBitmap | undefined> {
  clearTimeout(idleTimer);
  waiting++;
  try {
    easel ??= start();
    await easel.started;
    return await easel.paint(transfer(recording, [recording.strokes.buffer]), width, height, devicePixelRatio);
  } catch {
    working = false;
    return undefined;
  } finally {
    if (--waiting === 0) idleTimer = window.setTimeout(stop, IDLE_MS);
  }
}
