// Times the command line on one thread and on two, by the clock.

import { join } from "node:path";
import { root } from "../scripts/shell.js";
import { printTable, race, ratio, seconds } from "./report.js";
import { OWN_TABLE } from "./sections.js";
import { groups } from "./tables.js";

export async function threads({ ours, rounds, quick }) {
  const { train, command } = ours.native();
  const table = groups(quick ? 5000 : 20_000, 128);
  const training = (keys) => (threads) => train(`${OWN_TABLE}&${keys}`, table, { threads });

  const map = join(root, "target/bench/tsne.map.json");
  const known = groups(5000, 128, { skipped: table.points.length });
  command(["run", `${OWN_TABLE}&algorithm=tsne`, "--file", known.file, "--save", map]);
  const placing = (threads) => {
    const start = performance.now();
    const { stdout } = command(["place", map, table.file], threads);
    return { seconds: (performance.now() - start) / 1000, stdout };
  };

  const works = {
    "Exact neighbors": training("algorithm=umap&steps=1&search=exact"),
    "Approximate neighbors": training("algorithm=umap&steps=1&search=approximate"),
    "Batch Map, 24 × 24, 30 passes": training("algorithm=batch-map&rows=24&cols=24&steps=30"),
    "Placing in a t-SNE map of 5,000 rows": placing,
  };
  const rows = [];
  for (const [name, work] of Object.entries(works)) {
    const [one, two] = await race({ one: () => work(1), two: () => work(2) }, rounds);
    const [first, second] = [one, two].map(({ result }) => JSON.stringify({ ...result, seconds: 0 }));
    if (first !== second) throw new Error(`Results differ between one thread and two: ${name}`);
    rows.push({ Work: name, "One thread": seconds(one), "Two threads": seconds(two), "Speed-up": ratio(one, two) });
  }
  printTable(`Seconds for ${table.points.length.toLocaleString("en-US")} × 128 on the command line`, rows);
}
