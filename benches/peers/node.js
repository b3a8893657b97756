// Usage: node.js ml-som FILE SIDE PASSES, or node.js druid-lle FILE NEIGHBORS.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parseRows, seededRandom } from "../tables.js";

const require = createRequire(new URL("../../.peers/", import.meta.url));
const Som = require("ml-som");
const druid = require("@saehrimnir/druidjs");

const METHODS = {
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
  console.log(`ml-som ${manifest("ml-som").version}, DruidJS ${manifest("@saehrimnir/druidjs").version}`);
} else {
  const points = parseRows(readFileSync(file, "utf8"));
  const start = process.cpuUsage();
  const rows = METHODS[method](points, ...settings.map(Number));
  const { user, system } = process.cpuUsage(start);
  console.log(JSON.stringify({ seconds: (user + system) / 1e6, rows }));
}
