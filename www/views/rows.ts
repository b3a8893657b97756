// What is known of a single row. A table's held-out rows are numbered after its points, and are not drawn.

import { rollups } from "d3-array";
import type { RunData } from "../engine/run-data.js";
import { withCommas } from "../engine/table/text.js";
import { pointCount } from "./view.js";

export const isHeldOut = (run: RunData, point: number): boolean => point >= pointCount(run);

/** Returns the row's name, or else its number in the table. */
export function rowName({ scene }: RunData, point: number): string {
  return scene.names[point] || `${scene.is_table ? "Row" : "Point"} ${withCommas(scene.table_rows[point] + 1)}`;
}

/** Returns the index of the row's label, or undefined if the rows have no labels. */
export function classOfRow(run: RunData, point: number): number | undefined {
  const { classes, held_out_classes } = run.scene;
  return isHeldOut(run, point) ? held_out_classes[point - pointCount(run)] : classes[point];
}

export function unitOfRow(run: RunData, point: number): number | undefined {
  const { winners, heldout } = run.answers;
  return isHeldOut(run, point) ? heldout?.units[point - pointCount(run)] : winners?.units[point];
}

/** Counts the labels of some points, and lists the commonest label first. */
export function labelCounts({ scene }: RunData, points: Iterable<number>) {
  const counts = rollups(
    scene.classes.length ? points : [],
    (alike) => alike.length,
    (point) => scene.classes[point],
  );
  const all = counts.map(([index, count]) => ({ index, label: scene.class_names[index], count }));
  return all.sort((a, b) => b.count - a.count);
}
