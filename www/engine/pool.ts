// The workers that all figures share: one per core at most, each alive while someone holds it.

import { type Remote, wrap } from "comlink";
import { compiledCore } from "./assets.js";
import type { Station } from "./station.js";
import StationWorker from "./worker.js?worker&inline";

export type RemoteStation = Remote<Station>;

export interface Lease {
  station: Promise<RemoteStation>;
  release(): void;
}

interface Seat {
  station: Promise<RemoteStation>;
  holders: number;
  worker?: Worker;
}

export const CORES = Math.min(globalThis.navigator?.hardwareConcurrency ?? 2, 16);
const seats = new Set<Seat>();
let lastId = 0;

/** An id for a run or job at any station. */
export const newId = (): number => ++lastId;

/** Leaves the worker in `seat`, for whoever must end it. */
export async function startWorker(
  module: Promise<WebAssembly.Module>,
  seat: Pick<Seat, "worker">,
): Promise<RemoteStation> {
  const worker = new StationWorker();
  seat.worker = worker;
  const station = wrap<Station>(worker);
  const refused = new Promise((_, reject) => worker.addEventListener("error", reject));
  await Promise.race([refused, module.then((compiled) => station.start(compiled))]);
  return station;
}

async function start(seat: Omit<Seat, "station">): Promise<RemoteStation> {
  const module = compiledCore();
  try {
    return await startWorker(module, seat);
  } catch {
    // Some hosts forbid workers. The same station then works on this thread, a slice at a time.
    seat.worker?.terminate();
    const station = new (await import("./station.js")).Station();
    await station.start(await module);
    return station as unknown as RemoteStation;
  }
}

function leastBusy(): Seat {
  const [seat] = [...seats].sort((a, b) => a.holders - b.holders);
  if (seat && (seat.holders === 0 || seats.size >= CORES)) return seat;
  const fresh = { holders: 0 };
  const started = Object.assign(fresh, { station: start(fresh) });
  seats.add(started);
  started.station.catch(() => seats.delete(started));
  return started;
}

export function lease(): Lease {
  const seat = leastBusy();
  let held = true;
  seat.holders++;
  return {
    station: seat.station,
    release() {
      if (held) seat.holders--;
      held = false;
      // Wasm memory never shrinks, so the only way to give it back is to end the worker.
      if (seat.holders === 0 && seats.delete(seat)) seat.worker?.terminate();
    },
  };
}
