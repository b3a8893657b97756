// Times the command line and the Python package on one thread and on two, by the clock.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { buildWheel, ensurePython, installWheel, PYTHON } from "../scripts/python.js";
import { root } from "../scripts/shell.js";
import { printTable, race, ratio, seconds } from "./report.js";
import { OWN_TABLE } from "./sections.js";
import { groups } from "./tables.js";

const LATTICE = { rows: 24, cols: 24 };
/** Each training has its method's id, its estimator's name and its settings. */
const TRAININGS = {
  "Exact neighbors": ["umap", "UMAP", { steps: 1, search: "exact" }],
  "Approximate neighbors": ["umap", "UMAP", { steps: 1, search: "approximate" }],
  "Batch Map, 24 × 24, 30 passes": ["batch-map", "BatchMap", { ...LATTICE, steps: 30 }],
  "STVQ, 24 × 24, 5 passes": ["stvq", "STVQ", { ...LATTICE, steps: 5 }],
};
const PLACING = "Placing in a t-SNE map of 5,000 rows";

function inPython(threads, ...args) {
  const env = { ...process.env, RAYON_NUM_THREADS: threads };
  return JSON.parse(execFileSync(PYTHON, ["benches/threads.py", ...args], { cwd: root, env, encoding: "utf8" }));
}

/** Runs `work` on one thread and on two, and returns the cells of its row. */
async function compared(name, work, rounds) {
  const [one, two] = await race({ one: () => work(1), two: () => work(2) }, rounds);
  const [first, second] = [one, two].map(({ result }) => JSON.stringify({ ...result, seconds: 0 }));
  if (first !== second) throw new Error(`Results differ between one thread and two: ${name}`);
  return { Work: name, "One thread": seconds(one), "Two threads": seconds(two), "Speed-up": ratio(one, two) };
}

export async function threads({ ours, rounds, quick }) {
  const { train, command } = ours.native();
  ensurePython();
  installWheel(PYTHON, buildWheel("release"));
  const table = groups(quick ? 5000 : 20_000, 128);
  const map = join(root, "target/bench/tsne.map.json");
  const known = groups(5000, 128, { skipped: table.points.length });
  command(["run", `${OWN_TABLE}&algorithm=tsne`, "--file", known.file, "--save", map]);

  const programs = {
    "on the command line": {
      train: ([algorithm, , settings], threads) =>
        train(`${OWN_TABLE}&${new URLSearchParams({ algorithm, ...settings })}`, table, { threads }),
      place(threads) {
        const start = performance.now();
        const { stdout } = command(["place", map, table.file], threads);
        return { seconds: (performance.now() - start) / 1000, stdout };
      },
    },
    "in Python": {
      train: ([, estimator, settings], threads) =>
        inPython(threads, table.file, "fit", estimator, JSON.stringify(settings)),
      place: (threads) => inPython(threads, table.file, "place", map),
    },
  };
  for (const [where, program] of Object.entries(programs)) {
    const rows = [];
    for (const [name, training] of Object.entries(TRAININGS)) {
      rows.push(await compared(name, (threads) => program.train(training, threads), rounds));
    }
    rows.push(await compared(PLACING, program.place, rounds));
    printTable(`Seconds for ${table.points.length.toLocaleString("en-US")} × 128 ${where}`, rows);
  }
}
