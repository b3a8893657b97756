// The entry point of `npm run bench -- [SECTION…] [--rounds N] [--quick] [--no-peers] [--file CSV]`. docs/performance.md explains
// the results.

import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { stop } from "../scripts/shell.js";
import { climb } from "./climb.js";
import { grouping } from "./grouping.js";
import { loading, table } from "./loading.js";
import { openOurs } from "./ours.js";
import { page } from "./page.js";
import { pca } from "./pca.js";
import { phase } from "./phase.js";
import { python } from "./python.js";
import { search } from "./search.js";
import { batch, clouds, embeddings, growth, maps, neighbors, rules, scaling, simd, table1 } from "./sections.js";
import { threads } from "./threads.js";

const SECTIONS = {
  simd,
  maps,
  batch,
  embeddings,
  clouds,
  pca,
  neighbors,
  search,
  scaling,
  threads,
  rules,
  table1,
  growth,
  climb,
  grouping,
  python,
  page,
  phase,
  loading,
  table,
};
const USAGE = `Usage: npm run bench -- [${Object.keys(SECTIONS).join("] [")}] [--rounds N] [--quick] [--no-peers] [--file CSV]`;

function readArguments() {
  const flag = { type: "boolean" };
  const options = { rounds: { type: "string", default: "5" }, quick: flag, "no-peers": flag, file: { type: "string" } };
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const unknown = positionals.find((name) => !Object.hasOwn(SECTIONS, name));
    if (unknown) throw new Error(`There is no section "${unknown}".`);
    if (!/^[1-9]\d*$/.test(values.rounds)) throw new Error("--rounds takes a whole number from 1.");
    const names = positionals.length > 0 ? positionals : Object.keys(SECTIONS);
    return {
      names,
      rounds: Number(values.rounds),
      quick: values.quick,
      withPeers: !values["no-peers"],
      file: values.file,
    };
  } catch (error) {
    return stop(`${error.message}\n${USAGE}`);
  }
}

const { names, ...settings } = readArguments();
const ours = await openOurs();
console.log(`${cpus()[0].model}, Chromium ${ours.browserVersion}, Node ${process.versions.node}. One thread each.`);
console.log("Times are medians, with the range over the rounds.");
try {
  for (const name of names) await SECTIONS[name]({ ours, ...settings });
} finally {
  await ours.close();
}
