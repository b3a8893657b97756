// Exports the learning curves of a figure's runs as one table.

import type { LiveRun } from "../engine/playback/live-run.js";

const HEADER = ["run", "measure", "step", "value"];

/** Returns a CSV file with one row for each point of each curve. */
export function curvesCsv(runs: LiveRun[]): Promise<Blob> {
  const rows = runs.flatMap(({ label, description, frame }) =>
    frame.curves.flatMap(({ key, steps, values }) =>
      Array.from(steps, (step, at) => [label || description.name, key, String(step), String(values[at])]),
    ),
  );
  return runs[0].handle.host.csvOf([HEADER, ...rows]);
}
