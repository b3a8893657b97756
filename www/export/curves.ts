import type { RunData } from "../engine/run-data.js";

/** Quoted, and with an apostrophe before whatever a spreadsheet would run as a formula. */
const textCell = (text: string) => `"${text.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"`;

/** One row for each point of each curve. */
export function curvesCsv(runs: RunData[]): Blob {
  const rows = runs.flatMap(({ label, description, frame }) =>
    frame.curves.flatMap(({ key, steps, values }) =>
      Array.from(steps, (step, at) => `${textCell(label || description.name)},${key},${step},${values[at]}\n`),
    ),
  );
  return new Blob(["run,measure,step,value\n", ...rows], { type: "text/csv" });
}
