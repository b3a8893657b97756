// Computes Van Hulle's Table 1, using all CPU cores.

import { acquireHost, CORES, closeAt, newId, withHost } from "./host/pool.js";
import type { Table1Row, Table1Score } from "./types.js";

export const table1Rows = (): Promise<Table1Row[]> => withHost((host) => host.table1Rows());

/** Scores every row for the seeds 1 to `seeds`. All rows are started for one seed before the next seed begins. */
export async function scoreTable1(
  rows: number,
  seeds: number,
  signal: AbortSignal,
  report: (row: number, score: Table1Score) => void,
) {
  const jobs = Array.from({ length: rows * seeds }, (_, at) => ({ row: at % rows, seed: 1 + Math.floor(at / rows) }));
  const work = async () => {
    const acquired = acquireHost();
    const id = newId();
    try {
      const host = await acquired.host;
      signal.addEventListener("abort", () => closeAt(host, id));
      for (let job = jobs.shift(); job && !signal.aborted; job = jobs.shift())
        report(job.row, await host.table1Score(id, job.row, job.seed));
    } catch (thrown) {
      jobs.length = 0;
      if (!signal.aborted) throw thrown;
    } finally {
      acquired.release();
    }
  };
  await Promise.all(Array.from({ length: CORES }, work));
}
