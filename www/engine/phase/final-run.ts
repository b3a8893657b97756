// Trains one run of a phase diagram again, to draw it. The diagram itself keeps only each run's verdict.

import { closeAt, newId } from "../host/pool.js";
import { LiveRun } from "../playback/live-run.js";
import type { RunSet } from "../playback/run-set.js";
import type { Trial } from "../types.js";
import { tableOf } from "./fill.js";

const SLICE_MS = 30;

/** Calls `use` with the run at the step at which the diagram judges it, and then frees the run. */
export async function withFinalRun(
  runSet: RunSet,
  trial: Trial,
  signal: AbortSignal,
  use: (run: LiveRun) => Promise<void>,
): Promise<void> {
  const { host, id: diagramId } = runSet.presetHandle;
  const target = runSet.description.diagram?.step || Number.MAX_SAFE_INTEGER;
  const id = newId();
  try {
    const description = await host.open(id, await host.presetOfTrial(diagramId, trial), await tableOf(runSet));
    const scene = await host.scene(id);
    let { frame, arrived } = await host.advance(id, 0, 0);
    // In a small picture, samples and kernels would hide the lattice.
    if (frame.lattice) await host.change(id, "layers=lattice");
    do {
      signal.throwIfAborted();
      ({ frame, arrived } = await host.advance(id, target, SLICE_MS));
    } while (!arrived);
    await use(new LiveRun({ host, id }, "", "", description, scene, frame));
  } finally {
    closeAt(host, id);
  }
}
