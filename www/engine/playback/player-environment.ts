// All that a player takes from the world around it, so that a test can supply another.

import { yieldToEventLoop } from "../host/jobs.js";
import { type AcquiredHost, acquireHost, type RemoteHost } from "../host/pool.js";
import { type OpenOptions, type OpenRequest, RunGroup } from "./run-set.js";
import type { TimeSource } from "./shared-clock.js";

export interface PlayerEnvironment extends TimeSource {
  openGroup(request: OpenRequest, options: OpenOptions): Promise<RunGroup>;
  /** A host for questions that concern no run. */
  host(): Promise<RemoteHost>;
  releaseHosts(): void;
  yieldToEventLoop(): Promise<void>;
}

/** For one player: it keeps the hosts that its runs were on, and with them the table that they have read. */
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
    openGroup: (request, options) => RunGroup.open(request, options, hostAt),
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
