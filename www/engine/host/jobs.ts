// Runs the core's jobs, which are computations that can pause, and converts their results.

import type { Busy } from "../types.js";
import type { Job } from "../wasm/topodrape.js";

export type Progress = (busy: Busy) => void;

/**
 * Replaces each byte array in `value` with a Float32Array view of the same memory. The core sends arrays of floats as
 * bytes (see src/protocol/floats.rs).
 */
export function withFloatArrays<T>(value: unknown): T {
  if (value instanceof Uint8Array) return new Float32Array(value.buffer) as T;
  if (value && typeof value === "object") {
    const fields = value as Record<string, unknown>;
    for (const key in fields) if (typeof fields[key] === "object") fields[key] = withFloatArrays(fields[key]);
  }
  return value as T;
}

/** Runs a job to its end without pausing. */
export function runToEnd<T>(job: Job): T {
  try {
    for (;;) {
      const result = job.resume();
      if (result !== undefined) return result;
    }
  } finally {
    job.free();
  }
}

/** Lets the event loop deliver waiting messages. This uses a message channel, because a timer would idle for 4 ms. */
export function yieldToEventLoop(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

const YIELD_MS = 4;
const REPORT_MS = 100;

/** Runs a job in slices, so that other work can happen in between. Throws as soon as `wanted` returns false. */
export async function runInSlices<T>(job: Job, wanted: () => boolean, progress?: Progress): Promise<T> {
  try {
    let yielded = performance.now();
    let reported = performance.now();
    while (wanted()) {
      const result = job.resume();
      if (result !== undefined) return result;
      const now = performance.now();
      if (now > reported + REPORT_MS) {
        progress?.(job.busy());
        reported = now;
      }
      if (now > yielded + YIELD_MS) {
        await yieldToEventLoop();
        yielded = performance.now();
      }
    }
    throw new Error("Canceled.");
  } finally {
    job.free();
  }
}
