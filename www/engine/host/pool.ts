// The pool of workers that all figures share. There is at most one worker per CPU core, and each lives only while it is
// in use.

import { type Remote, wrap } from "comlink";
import { abortable, withAbortableCalls } from "./abortable.js";
import { compiledCore } from "./assets.js";
import type { CoreHost } from "./core-host.js";
import CoreWorker from "./core-worker.js?worker&inline";

/** A host in a worker. Calls to it reject once the worker has ended. */
export type RemoteHost = Remote<CoreHost>;

export interface AcquiredHost {
  host: Promise<RemoteHost>;
  /** This signal aborts when the host has ended or has failed to start. */
  ended: AbortSignal;
  release(): void;
}

interface PoolEntry {
  host: Promise<RemoteHost>;
  users: number;
  ending: AbortController;
}

export const CORES = Math.min(globalThis.navigator?.hardwareConcurrency ?? 2, 16);
const pool = new Set<PoolEntry>();
let lastId = 0;

/** Returns a new id for a run or a job. Ids are unique across all hosts. */
export const newId = (): number => ++lastId;

/** Frees a run or cancels a job. Errors are ignored, because a host that has ended has nothing left to free. */
export function closeAt(host: RemoteHost, id: number): void {
  host.close(id).catch(() => undefined);
}

function end(ending: AbortController): void {
  ending.abort(new Error("Topodrape's worker has stopped. Open the run again."));
}

async function startInWorker(module: Promise<WebAssembly.Module>, ending: AbortController): Promise<object> {
  const worker = new CoreWorker();
  ending.signal.addEventListener("abort", () => worker.terminate());
  const host = wrap<CoreHost>(worker);
  const refused = new Promise((_, reject) => worker.addEventListener("error", reject));
  try {
    await Promise.race([refused, module.then((compiled) => host.start(compiled))]);
  } catch (thrown) {
    worker.terminate();
    throw thrown;
  }
  worker.addEventListener("error", () => end(ending));
  return host;
}

/** Some pages forbid workers. The host then runs on the page's own thread, one slice at a time. */
async function startOnThisThread(module: Promise<WebAssembly.Module>): Promise<object> {
  const compiled = await module;
  const { CoreHost } = await import("./core-host.js");
  const host = new CoreHost();
  await host.start(compiled);
  return host;
}

async function start(ending: AbortController): Promise<RemoteHost> {
  const module = compiledCore();
  const started = startInWorker(module, ending).catch(() => startOnThisThread(module));
  const host = await abortable(started, ending.signal);
  return withAbortableCalls<RemoteHost>(host, ending.signal);
}

function leastBusy(): PoolEntry {
  const [idlest] = [...pool].sort((a, b) => a.users - b.users);
  return idlest && pool.size >= CORES ? idlest : addEntry();
}

function addEntry(): PoolEntry {
  const ending = new AbortController();
  const entry = { host: start(ending), users: 0, ending };
  pool.add(entry);
  ending.signal.addEventListener("abort", () => pool.delete(entry));
  entry.host.catch(() => end(ending));
  return entry;
}

export const acquireHost = (): AcquiredHost => acquire(leastBusy());

/** Acquires one host for each core. */
export function acquireAllHosts(): AcquiredHost[] {
  while (pool.size < CORES) addEntry();
  return [...pool].map(acquire);
}

function acquire(entry: PoolEntry): AcquiredHost {
  let released = false;
  entry.users++;
  return {
    host: entry.host,
    ended: entry.ending.signal,
    release() {
      if (released) return;
      released = true;
      entry.users--;
      // Wasm memory never shrinks, so the only way to release it is to end the worker.
      if (entry.users === 0) end(entry.ending);
    },
  };
}

/** Calls `use` with a host, and then releases the host. */
export async function withHost<T>(use: (host: RemoteHost) => Promise<T>): Promise<T> {
  const { host, release } = acquireHost();
  try {
    return await use(await host);
  } finally {
    release();
  }
}
