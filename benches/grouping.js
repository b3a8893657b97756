// Scores the groups on the labeled tables of Gagolewski's benchmark suite. docs/groups.md says how to get them.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { peer } from "./peers.js";
import { adjustedRandIndex } from "./quality.js";
import { printTable, sum } from "./report.js";
import { parseRows, written } from "./tables.js";

/** Reads a table whose last columns, `labels0` and so on, are reference labelings. */
function readLabeled(folder, name) {
  const text = readFileSync(join(folder, name), "utf8");
  const headings = text.slice(0, text.indexOf("\n")).split(",");
  const rows = parseRows(text.slice(text.indexOf("\n")));
  const features = headings.findIndex((heading) => heading.startsWith("labels"));
  const points = rows.map((row) => row.slice(0, features));
  const labelings = headings.slice(features).map((_, at) => rows.map((row) => row[features + at]));
  // Only the UCI tables have columns in different units.
  return { ...written("labeled", points), labelings, scale: name.startsWith("uci") ? "standard" : "none" };
}

/** Scores a table by its best labeling. Rows that are labeled 0 are noise, and do not count. */
async function score({ labelings }, group) {
  const scores = [];
  for (const labels of labelings) {
    const groups = await group(Math.max(...labels));
    const withoutNoise = (values) => values.filter((_, row) => labels[row] > 0);
    scores.push(adjustedRandIndex(withoutNoise(groups), withoutNoise(labels)));
  }
  return Math.max(...scores);
}

export async function grouping({ ours, withPeers }) {
  const folder = process.env.CLUSTERING_SUITE;
  if (!folder) return console.log("\nThe groups are not scored, because CLUSTERING_SUITE names no folder of tables.");
  const som = async (table, count) => {
    const preset = `algorithm=som&data=table&header=no&scale=${table.scale}&groups=${count}`;
    const { assignments, clusters } = await ours.wasm.train(preset, table);
    return assignments.map((unit) => clusters[unit]);
  };
  const python = (method, table, ...counts) => peer("Python", method, table, Number(table.scale !== "none"), ...counts);
  const methods = {
    "Topodrape, told the count": som,
    "Topodrape, finding the count": (table) => som(table, 0),
  };
  if (withPeers && peer("Python")) {
    methods["Genie, told the count"] = (table, count) => python("genie", table, count)().rows;
    methods["HDBSCAN, finding the count"] = (table) => python("hdbscan", table)().rows;
  }
  const names = readdirSync(folder).filter((name) => name.endsWith(".csv"));
  const rows = [];
  for (const [method, group] of Object.entries(methods)) {
    const scores = [];
    for (const name of names) {
      const table = readLabeled(folder, name);
      scores.push(await score(table, (count) => group(table, count)));
    }
    rows.push({ Method: method, "Mean adjusted Rand index": (sum(scores) / scores.length).toFixed(3) });
  }
  printTable(`Groups in ${names.length} labeled tables`, rows);
}
