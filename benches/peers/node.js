// Usage: node.js ml-som FILE SIDE PASSES, node.js druid-lle FILE NEIGHBORS, or node.js umap-js FILE.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parseRows, seededRandom } from "../tables.js";

const require = createRequire(new URL("../../.peers/", import.meta.url));
const Som = require("ml-som");
const druid = require("@saehrimnir/druidjs");
const { UMAP } = require("umap-js");

const METHODS = {
  "umap-js": (points) => new UMAP({ random: seededRandom() }).fit(points),
  "ml-som"(points, side, passes) {
    const options = { fields: points[0].length, iterations: passes, torus: false, randomizer: seededRandom() };
    const som = new Som(side, side, options);
    som.train(points);
    return som.getConvertedNodes().flat();
  },
  "druid-lle": (points, neighbors) => new druid.LLE(points, { neighbors, d: 2 }).transform().map((row) => [...row]),
};

const [method, file, ...settings] = process.argv.slice(2);
if (method === "versions") {
  const manifest = (name) => JSON.parse(readFileSync(`.peers/node_modules/${name}/package.json`, "utf8"));
  const named = (name) => `${name} ${manifest(name).version}`;
  console.log(["ml-som", "@saehrimnir/druidjs", "umap-js", "embedding-atlas"].map(named).join(", "));
} else {
  const points = parseRows(readFileSync(file, "utf8"));
  const start = process.cpuUsage();
  const rows = METHODS[method](points, ...settings.map(Number));
  const { user, system } = process.cpuUsage(start);
  console.log(JSON.stringify({ seconds: (user + system) / 1e6, rows }));
}
