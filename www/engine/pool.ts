// The workers that all figures share: one per core at most, each alive while someone holds it.

import { type Remote, wrap } from "comlink";
import { compiledCore } from "./assets.js";
import type { CoreHost } from "./core-host.js";
import CoreWorker from "./core-worker.js?worker&inline";

export type RemoteHost = Remote<CoreHost>;

export interface AcquiredHost {
  host: Promise<RemoteHost>;
  release(): void;
}

interface PoolEntry {
  host: Promise<RemoteHost>;
  users: number;
  worker?: Worker;
}

export const CORES = Math.min(globalThis.navigator?.hardwareConcurrency ?? 2, 16);
const pool = new Set<PoolEntry>();
let lastId = 0;

/** An id for a run or job at any host. */
export const newId = (): number => ++lastId;

/** Leaves the worker in `entry`, for whoever must end it. */
export async function startWorker(
  module: Promise<WebAssembly.Module>,
  entry: Pick<PoolEntry, "worker">,
): Promise<RemoteHost> {
  const worker = new CoreWorker();
  entry.worker = worker;
  const host = wrap<CoreHost>(worker);
  const refused = new Promise((_, reject) => worker.addEventListener("error", reject));
  await Promise.race([refused, module.then((compiled) => host.start(compiled))]);
  return host;
}

async function start(entry: Omit<PoolEntry, "host">): Promise<RemoteHost> {
  const module = compiledCore();
  try {
    return await startWorker(module, entry);
  } catch {
    // Some pages forbid workers. The same host then works on this thread, a slice at a time.
    entry.worker?.terminate();
    const host = new (await import("./core-host.js")).CoreHost();
    await host.start(await module);
    return host as unknown as RemoteHost;
  }
}

function leastBusy(): PoolEntry {
  const [entry] = [...pool].sort((a, b) => a.users - b.users);
  if (entry && (entry.users === 0 || pool.size >= CORES)) return entry;
  const fresh = { users: 0 };
  const started = Object.assign(fresh, { host: start(fresh) });
  pool.add(started);
  started.host.catch(() => pool.delete(started));
  return started;
}

export function acquireHost(): AcquiredHost {
  const entry = leastBusy();
  let inUse = true;
  entry.users++;
  return {
    host: entry.host,
    release() {
      if (inUse) entry.users--;
      inUse = false;
      // Wasm memory never shrinks, so the only way to give it back is to end the worker.
      if (entry.users === 0 && pool.delete(entry)) entry.worker?.terminate();
    },
  };
}
