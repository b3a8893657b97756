// Times the search for neighbors in wide rows, beside the NN-descent of the npm package embedding-atlas.

import { readFileSync } from "node:fs";
import { nodePeerFolder } from "./peers.js";
import { recall } from "./quality.js";
import { figure, race } from "./report.js";
import { printRace } from "./sections.js";
import { groupedPoints, parseRows } from "./tables.js";

const NEIGHBORS = 14;
/** The share of the true neighbors is measured on this many of the first rows. */
const CHECKED = 300;
const ATLAS = "embedding-atlas/dist";

/** Runs in the page. UMAP's first step searches for the neighbors, and a point's weights begin with those. */
function searchWithUmap([search, count, checked]) {
  self.run = finish(
    source.open(`algorithm=umap&data=table&scale=none&steps=1&neighbors=${count + 1}&search=${search}`),
  );
  run.advance_by(1);
  self.found = () => {
    const neighborsOf = (node) => new Float32Array(finish(run.ask({ kind: "weights", node })).neighbors.buffer);
    const lists = Array.from({ length: checked }, (_, node) => [...neighborsOf(node)].slice(0, count));
    run.free();
    return lists;
  };
}

/** Runs in the page. The package counts a point among its own neighbors. */
async function searchWithAtlas([dims, count, checked]) {
  const { createNNDescent } = await import("/umap.js");
  const options = { nNeighbors: count + 1, seed: 1 };
  const index = await createNNDescent(values.length / dims, dims, Float32Array.from(values), options);
  self.found = () => {
    const others = (row) => [...index.queryByIndex(row, count + 1).indices].filter((other) => other !== row);
    const lists = Array.from({ length: checked }, (_, row) => others(row).slice(0, count));
    index.destroy();
    return lists;
  };
}

export async function search({ ours, rounds, quick, withPeers, file }) {
  const points = file ? parseRows(readFileSync(file, "utf8")) : groupedPoints(quick ? 10_000 : 50_000, 384);
  const dims = points[0].length;
  const atlas = withPeers && nodePeerFolder(ATLAS);
  const { page, timed } = await ours.tabWith(points, atlas);
  const contender = (work, setting) => async () => ({
    seconds: await timed(work, [setting, NEIGHBORS, CHECKED]),
    lists: await page.evaluate(() => found()),
  });
  const contenders = {
    "Chromium, approximate": contender(searchWithUmap, "approximate"),
    "Chromium, exact": contender(searchWithUmap, "exact"),
    "embedding-atlas in Chromium": atlas && contender(searchWithAtlas, dims),
  };
  const entries = await race(contenders, rounds);
  await page.close();
  const score = recall(points, CHECKED, NEIGHBORS);
  printRace(`${NEIGHBORS} neighbors of ${figure(points.length)} × ${dims}`, entries, ({ lists }) => score(lists));
}
