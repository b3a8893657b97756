// Relates the points of a run to the rows of its table. They differ if rows were left out or held out.

import type { Table } from "../table/table.js";
import type { LiveRun } from "./live-run.js";

/** Returns the position of each point's row, counted from 0. The points of a distribution are their own rows. */
export async function rowPositions(run: LiveRun, points: Uint32Array, table?: Table): Promise<Uint32Array> {
  const { scene, handle } = run;
  const content = table?.content;
  const usesEveryRow = content?.kind === "matrix" && scene.training_rows * content.columns === content.values.length;
  return usesEveryRow || !scene.is_table ? points : handle.host.rowPositions(handle.id, points);
}

/** Gives the run's points the names of their rows, if the table has such names beside its content. */
export async function nameRows(run: LiveRun, table: Table): Promise<void> {
  const { rowNames } = table;
  if (!rowNames?.length) return;
  const points = Uint32Array.from({ length: run.scene.training_rows }, (_, point) => point);
  run.scene.names = Array.from(await rowPositions(run, points, table), (row) => rowNames[row]);
}
