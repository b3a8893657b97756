// The sections of the benchmark. With `quick`, the long runs are a tenth as long.

import { peer } from "./peers.js";
import { mapErrors, trustworthiness } from "./quality.js";
import { figure, median, printTable, race, ratio, seconds, sum } from "./report.js";
import { cloud, digits, groups, swissRoll, uniform } from "./tables.js";

const SIDE = 24;
const NEIGHBORS = 10;
export const OWN_TABLE = "data=table&scale=none&header=no";
/** The schedule of Van Hulle's Table 1 ends with only the winner learning, as the schedule of R kohonen does. */
const SCHEDULES = { "paper's schedule": "width=5&cooling=10", "default schedule": "" };

/** Only a contender's first result is scored, so later rounds skip fetching the result. */
const contender = (program, preset, table) => (first) => program.train(preset, table, { withResult: first });

/** Checks the promise that the browser, the CLI and the module without SIMD all give the same bits. */
function assertIdentical(entries) {
  const results = entries.map(({ result }) => JSON.stringify([result.centers, result.radii, result.embedding]));
  if (new Set(results).size > 1) throw new Error(`Results differ: ${entries.map(({ name }) => name).join("; ")}`);
}

export function printRace(title, entries, score) {
  const row = (entry) => ({
    Program: entry.name,
    Seconds: seconds(entry),
    "× the first": ratio(entry, entries[0]),
    ...score(entry.result, entry.times),
  });
  printTable(title, entries.map(row));
}

export async function simd({ ours, rounds, quick }) {
  const steps = quick ? 100_000 : 1_000_000;
  const programs = { SIMD: ours.wasm, scalar: await ours.scalar(), CLI: ours.native() };
  const presets = new Map((await ours.wasm.table1Rows()).map(({ id, preset }) => [id, preset]));
  const runs = { SOM: "som", LDE: "lde", "LDE as printed": "lde-printed" };
  const contenders = Object.entries(runs).flatMap(([method, id]) => {
    const preset = presets.get(id).replace(/steps=\d+/, `steps=${steps}`);
    return Object.entries(programs).map(([name, program]) => [`${method}, ${name}`, contender(program, preset)]);
  });
  const entries = await race(Object.fromEntries(contenders), rounds);
  for (const method of Object.keys(runs)) assertIdentical(entries.filter(({ name }) => name.startsWith(`${method},`)));
  printRace(`The runs of Table 1: ${SIDE} × ${SIDE}, ${figure(steps)} steps`, entries, (_, times) => ({
    "Steps per second": figure(steps / median(times)),
  }));
}

export async function maps({ ours, rounds, quick, withPeers }) {
  // The ratios are relative to the first schedule listed, which does no worse than R kohonen on either error.
  const races = [
    ["2,000 uniform rows in 2-D", uniform(2000, 2), 500, ["paper's schedule", "default schedule"]],
    ["digits, 1,797 rows in 64-D", digits(), 30, ["default schedule", "paper's schedule"]],
  ];
  for (const [name, table, fullPasses, [first, second]] of races) {
    const passes = quick ? fullPasses / 10 : fullPasses;
    const steps = passes * table.points.length;
    // Setting `common_radius` does not affect training. It only saves the untimed scoring a search for the radius.
    const preset = `algorithm=som&${OWN_TABLE}&rows=${SIDE}&cols=${SIDE}&steps=${steps}&start=random&common_radius=0.1`;
    const other = (host, method) => withPeers && peer(host, method, table, SIDE, passes);
    const contenders = {
      [`Chromium, ${first}`]: contender(ours.wasm, `${preset}&${SCHEDULES[first]}`, table),
      [`CLI, ${first}`]: contender(ours.native(), `${preset}&${SCHEDULES[first]}`, table),
      [`Chromium, ${second}`]: contender(ours.wasm, `${preset}&${SCHEDULES[second]}`, table),
      "R kohonen, bubble": other("R", "bubble"),
      "R kohonen, Gaussian": other("R", "gaussian"),
      "ml-som": other("Node", "ml-som"),
      MiniSom: other("Python", "minisom"),
    };
    const entries = await race(contenders, rounds);
    assertIdentical(entries.slice(0, 2));
    const title = `Online SOM: ${SIDE} × ${SIDE}, ${name}, ${steps.toLocaleString("en-US")} steps`;
    printRace(title, entries, ({ centers, rows }) => mapErrors(table.points, centers ?? rows));
  }
}

export async function batch({ ours, rounds, withPeers }) {
  const [table, passes] = [digits(), 30];
  const preset = `algorithm=batch-map&${OWN_TABLE}&rows=${SIDE}&cols=${SIDE}&steps=${passes}&start=random&common_radius=0.1`;
  const other = (neighborhood) => withPeers && peer("R", neighborhood, table, SIDE, passes, "batch");
  const contenders = {
    Chromium: contender(ours.wasm, preset, table),
    CLI: contender(ours.native(), preset, table),
    "R kohonen, bubble": other("bubble"),
    "R kohonen, Gaussian": other("gaussian"),
  };
  const entries = await race(contenders, rounds);
  assertIdentical(entries.slice(0, 2));
  printRace(`Batch Map: ${SIDE} × ${SIDE}, digits, ${passes} passes`, entries, ({ centers, rows }) =>
    mapErrors(table.points, centers ?? rows),
  );
}

export async function rules({ ours, rounds }) {
  const timed = (id) => () => ours.wasm.train(`algorithm=${id}&steps=1000000`, undefined, { withResult: false });
  printRace(
    "10 × 10, a million steps",
    await race({ "Built-in SOM": timed("som"), "Typed SOM": timed("own-rule") }, rounds),
    () => ({}),
  );
}

/** Times the spectral methods on a cloud of points whose sparse matrix factors would not fit in memory. */
export async function clouds({ ours, rounds, quick }) {
  const table = cloud(quick ? 8000 : 20_000, 10);
  const timed = (id) => () => ours.wasm.train(`algorithm=${id}&${OWN_TABLE}&join=yes`, table);
  const contenders = {
    Eigenmaps: timed("eigenmaps"),
    LLE: timed("lle"),
    "LLE, regularization=0.1": timed("lle&regularization=0.1"),
  };
  const entries = await race(contenders, rounds);
  printRace(`A Gaussian cloud of ${figure(table.points.length)} × 10 in Chromium`, entries, ({ step }) => ({
    Steps: step,
  }));
}

export async function embeddings({ ours, rounds, quick, withPeers }) {
  for (const [algorithm, name] of Object.entries({ lle: "LLE", eigenmaps: "Laplacian Eigenmaps" })) {
    for (const count of quick ? [2000] : [2000, 10_000]) {
      const table = swissRoll(count);
      const preset = `algorithm=${algorithm}&${OWN_TABLE}&neighbors=${NEIGHBORS}&slow_motion=no`;
      const other = (host, method) => withPeers && peer(host, method, table, NEIGHBORS);
      const contenders = {
        Chromium: contender(ours.wasm, preset, table),
        CLI: contender(ours.native(), preset, table),
        "scikit-learn": other("Python", algorithm),
        // DruidJS has no Laplacian Eigenmaps, and its LLE multiplies dense n × n matrices, so it gets only the small
        // case.
        DruidJS: algorithm === "lle" && count === 2000 && !quick && other("Node", "druid-lle"),
      };
      const entries = await race(contenders, rounds);
      assertIdentical(entries.slice(0, 2));
      const title = `${name}: Swiss roll, ${figure(count)} points, ${NEIGHBORS} neighbors`;
      printRace(title, entries, ({ embedding, rows }) => trustworthiness(table.points, embedding ?? rows));
    }
  }
}

export async function neighbors({ ours, rounds, quick, withPeers }) {
  const tables = { "digits, 1,797 × 64": digits(), ...(quick ? {} : { "groups, 10,000 × 50": groups() }) };
  const peers = {
    tsne: { openTSNE: ["Python", "opentsne"], "scikit-learn": ["Python", "tsne"] },
    umap: {
      "umap-learn": ["Python", "umap"],
      "umap-learn, Adam": ["Python", "umap-adam"],
      "umap-js": ["Node", "umap-js"],
    },
  };
  for (const [name, table] of Object.entries(tables)) {
    for (const [algorithm, others] of Object.entries(peers)) {
      const preset = `algorithm=${algorithm}&${OWN_TABLE}`;
      const contenders = {
        Chromium: contender(ours.wasm, preset, table),
        CLI: contender(ours.native(), preset, table),
        "Chromium, v=2": contender(ours.wasm, `${preset}&v=2`, table),
      };
      for (const [other, [host, method]] of Object.entries(others))
        contenders[other] = withPeers && peer(host, method, table);
      const entries = await race(contenders, rounds);
      assertIdentical(entries.slice(0, 2));
      printRace(`${algorithm}: ${name}`, entries, ({ embedding, rows }) =>
        trustworthiness(table.points, embedding ?? rows),
      );
    }
  }
}

/**
 * Compares today's defaults with those of `v=2`, which have none of the approximations for large tables. umap-learn
 * runs beside them. openTSNE is left out, because it takes minutes on the larger table.
 */
export async function scaling({ ours, rounds, quick, withPeers }) {
  for (const count of quick ? [1000, 10_000] : [5000, 50_000]) {
    const table = groups(count, 128);
    const timed = (keys) => contender(ours.wasm, `${OWN_TABLE}&algorithm=${keys}`, table);
    const contenders = {
      "t-SNE": timed("tsne"),
      "t-SNE, v=2": timed("tsne&v=2"),
      UMAP: timed("umap"),
      "UMAP, v=2": timed("umap&v=2"),
      "umap-learn, Adam": withPeers && peer("Python", "umap-adam", table),
    };
    const entries = await race(contenders, rounds);
    printRace(`Groups, ${figure(count)} × 128, in Chromium`, entries, ({ embedding, rows }) =>
      trustworthiness(table.points, embedding ?? rows),
    );
  }
}

export async function table1({ ours, rounds }) {
  const rows = await ours.wasm.table1Rows();
  const contenders = rows.map(({ label }, row) => [label, () => ours.wasm.scoreTable1Row(row)]);
  const entries = await race(Object.fromEntries(contenders), rounds);
  const all = { Row: "All", Seconds: figure(sum(entries.map(({ times }) => median(times)))) };
  const timed = entries.map((entry) => ({ Row: entry.name, Seconds: seconds(entry) }));
  printTable("Table 1 in Chromium: one seed, trained and scored", [...timed, all]);
}

export async function growth({ ours, rounds }) {
  const sizes = [
    ...[10, 24, 50, 100].map((side) => ({ side, dims: 2, count: 2000 })),
    ...[8, 64, 256].map((dims) => ({ side: SIDE, dims, count: 2000 })),
    ...[20_000, 100_000].map((count) => ({ side: SIDE, dims: 8, count })),
  ];
  const rows = [];
  for (const { side, dims, count } of sizes) {
    const [table, steps] = [uniform(count, dims), Math.round(4e8 / (side * side * dims))];
    const preset = `${OWN_TABLE}&rows=${side}&cols=${side}&steps=${steps}`;
    const method = (id) => () => ours.wasm.train(`algorithm=${id}&${preset}`, table, { withResult: false });
    const entries = await race({ SOM: method("som"), LDE: method("lde") }, rounds);
    const costs = entries.map(({ name, times }) => [name, figure((1e6 * median(times)) / steps)]);
    rows.push({ Lattice: `${side} × ${side}`, Columns: dims, Rows: figure(count), ...Object.fromEntries(costs) });
  }
  printTable(`Microseconds per step in Chromium: uniform rows, default schedule`, rows);
}
