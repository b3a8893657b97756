// Everything that a player needs from the outside world, gathered in one interface so that tests can replace it.

import { yieldToEventLoop } from "../host/jobs.js";
import { type AcquiredHost, acquireHost, type RemoteHost } from "../host/pool.js";
import { type OpenOptions, type OpenRequest, RunSet } from "./run-set.js";
import type { TimeSource } from "./shared-clock.js";

export interface PlayerEnvironment extends TimeSource {
  openRunSet(request: OpenRequest, options: OpenOptions): Promise<RunSet>;
  /** Returns a host for calls that do not concern any run. */
  host(): Promise<RemoteHost>;
  releaseHosts(): void;
  yieldToEventLoop(): Promise<void>;
}

/** Creates the environment for one player. It keeps its hosts between runs, so they need not read a table again. */
export function browserEnvironment(): PlayerEnvironment {
  const acquired = new Map<number, AcquiredHost>();
  const hostAt = (at: number) => {
    const kept = acquired.get(at);
    if (kept && !kept.ended.aborted) return kept.host;
    const fresh = acquireHost();
    acquired.set(at, fresh);
    return fresh.host;
  };
  return {
    openRunSet: (request, options) => RunSet.open(request, options, hostAt),
    host: () => hostAt(0),
    releaseHosts() {
      for (const { release } of acquired.values()) release();
      acquired.clear();
    },
    now: () => performance.now(),
    requestFrame: (callback) => requestAnimationFrame(callback),
    yieldToEventLoop,
  };
}
