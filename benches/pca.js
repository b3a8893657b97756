// Measures how the time of PCA grows with the columns of a table that has few rows.

import { peer } from "./peers.js";
import { figure, median, printTable, race, seconds, sum } from "./report.js";
import { cloud } from "./tables.js";

const ROWS = 200;
const COLUMNS = [200, 2000];
const PRESET = "algorithm=pca&data=table&scale=none";

/** The variance that an embedding keeps. PCA maximizes it, and its embedding has the mean 0. */
const variance = (embedding) => sum(embedding.map(([x, y]) => x * x + y * y)) / (embedding.length - 1);

export async function pca({ ours, rounds, withPeers }) {
  const races = [];
  for (const columns of COLUMNS) {
    // Noise is the solver's slowest case, because its leading variances are nearly equal.
    const table = cloud(ROWS, columns);
    const contenders = {
      Chromium: () => ours.wasm.fit(PRESET, table),
      "Chromium, covariance": () => ours.wasm.fit(`${PRESET}&pca_solver=covariance`, table),
      "scikit-learn": withPeers && peer("Python", "pca", table),
      "scikit-learn, full SVD": withPeers && peer("Python", "pca-full", table),
    };
    races.push(await race(contenders, rounds));
  }
  const [narrow, wide] = races;
  const rows = wide.map((entry, at) => ({
    Program: entry.name,
    [`${figure(COLUMNS[0])} columns`]: seconds(narrow[at]),
    [`${figure(COLUMNS[1])} columns`]: seconds(entry),
    Growth: figure(median(entry.times) / median(narrow[at].times)),
    "Variance kept of the wide table": variance(entry.result.embedding ?? entry.result.rows).toFixed(4),
  }));
  printTable(`PCA of ${ROWS} rows: seconds`, rows);
}
