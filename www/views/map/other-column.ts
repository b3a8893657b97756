// Cells that show a column which is not a feature. A unit has no value of its own in such a column, so its cell sums up
// the unit's rows.

import { mean, mode } from "d3-array";
import type { RunData } from "../../engine/run-data.js";
import type { Column } from "../../engine/types.js";
import { columnAt, columnScale, columnsQuestion, otherCellColumn } from "../column-colors.js";
import { fillCells } from "../draw/grid.js";
import { remark } from "../draw/key.js";
import { inBatches } from "../draw/painter.js";
import { traceShape } from "../draw/shapes.js";
import type { CellKind } from "./cell-kind.js";

const shownColumn = (run: RunData) => columnAt(run, otherCellColumn(run));

/** Returns each unit's mean or commonest category. A unit without rows has undefined, and one without values has NaN. */
export function unitValues({ answers }: RunData, { values, categories }: Column): (number | undefined)[] {
  const held: number[][] = [];
  answers.winners?.units.forEach((unit, point) => {
    held[unit] ??= [];
    held[unit].push(values[point]);
  });
  return held.map((own) => (categories ? mode(own) : mean(own)) ?? Number.NaN);
}

export const otherColumn: CellKind = {
  id: "column",
  applies: (run) => otherCellColumn(run) !== undefined,
  needs: (run) => [columnsQuestion(run), { kind: "winners" }],
  columns: 1,
  keys(looking) {
    const column = shownColumn(looking.run);
    if (!column) return [];
    const rule = column.categories ? "Commonest among a unit's rows" : "Mean of a unit's rows";
    const empty = { label: "No rows", mark: "ring", color: looking.viewState.palette.tokens.muted } as const;
    return [...columnScale(looking, column).keys, empty, remark(rule)];
  },
  draw(drawing, { grid, units }) {
    const { painter, run, viewState } = drawing;
    const column = shownColumn(run);
    if (!column) return;
    const { colors, colorOf, shapeOf } = columnScale(drawing, column);
    const { faint, muted } = viewState.palette.tokens;
    const values = unitValues(run, column);
    const isEmpty = (unit: number) => values[unit] === undefined;
    const valueAt = (unit: number) => values[unit] ?? Number.NaN;
    fillCells(drawing, grid, [faint, ...colors], (unit) => (isEmpty(unit) || shapeOf ? 0 : 1 + colorOf(valueAt(unit))));
    painter.path({ stroke: muted }, (pen) => {
      for (const unit of units.filter(isEmpty)) pen.circle(...grid.center(unit), Math.min(0.15 * grid.size, 5));
    });
    if (!shapeOf) return;
    const marked = units.filter((unit) => !isEmpty(unit));
    inBatches(
      painter,
      marked.length,
      (at) => shapeOf(valueAt(marked[at])) * colors.length + colorOf(valueAt(marked[at])),
      (batch) => ({ fill: colors[batch % colors.length] }),
      (pen, at) => traceShape(pen, shapeOf(valueAt(marked[at])), ...grid.center(marked[at]), 0.3 * grid.size),
    );
  },
};
