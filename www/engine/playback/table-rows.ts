// Names the points of a run after the rows of its table. Points and rows differ if rows were left out or held out.

import type { Table } from "../table/table.js";
import type { LiveRun } from "./live-run.js";

/** Gives the run's points the names of their rows, if the table has such names beside its content. */
export function nameRows({ scene }: LiveRun, { rowNames }: Table): void {
  if (rowNames?.length) scene.names = Array.from(scene.table_rows, (row) => rowNames[row]);
}
