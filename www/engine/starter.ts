// A small build of the core (src/starter.rs), so that the lab's opening run plays before the whole core has loaded.

import { compile } from "./assets.js";
import { type Lease, lease, startWorker } from "./pool.js";
import starterUrl from "./wasm/starter.wasm?url";

const LINGER_MS = 10_000;

/** Whether the preset is the opening run or a near relative, as it is after a reload. */
export function starterRuns(preset: string): boolean {
  const keys = new URLSearchParams(preset);
  return keys.get("algorithm") === "lde" && keys.get("data") === "square" && !/\.algorithm=|sweep=/.test(preset);
}

export function leaseStarter(): Lease {
  const seat: { worker?: Worker; substitute?: Lease } = {};
  return {
    station: startWorker(compile(starterUrl), seat).catch(() => {
      seat.substitute = lease();
      return seat.substitute.station;
    }),
    release() {
      // Calls that are under way must still be answered.
      setTimeout(() => seat.worker?.terminate(), LINGER_MS);
      seat.substitute?.release();
    },
  };
}
