// Measures hill-climbing on the largest lattice, from the trained map to its clusters.

import { printTable, race, seconds } from "./report.js";

/** The cost depends on the kernels' radii, and on whether the data lies in the plane. */
const RUNS = {
  "SOM on five clusters, narrow kernels": "algorithm=som&data=clusters&steps=20000",
  "LDE of `v=1` on the product, kernels of many sizes": "v=1&algorithm=lde&data=product&steps=50000",
  "LDE of `v=1` after 1,000 steps, wide kernels": "v=1&algorithm=lde&data=square&steps=1000",
  "SOM on a Swiss roll, in three dimensions": "algorithm=som&data=swiss-roll&steps=20000",
};

export async function climb({ ours, rounds, quick }) {
  const side = quick ? 64 : 200;
  const contenders = Object.entries(RUNS).map(([name, preset]) => [
    name,
    () => ours.wasm.ask(`${preset}&rows=${side}&cols=${side}&grouping=climb`, { kind: "climb" }),
  ]);
  const entries = await race(Object.fromEntries(contenders), rounds);
  const rows = entries.map((entry) => ({ Map: entry.name, Seconds: seconds(entry) }));
  printTable(`Hill-climbing on ${side} × ${side} units, in Chromium`, rows);
}
