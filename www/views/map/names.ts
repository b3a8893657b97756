// Cells that list the names of their rows.

import { inBatches, shortened, textWidth } from "../draw/painter.js";
import { mixed } from "../palette.js";
import { classKeys } from "../stage/points.js";
import type { Drawing } from "../view.js";
import type { CellKind, Cells } from "./cell-kind.js";
import { drawFrames } from "./glyphs.js";

const LEAST_TYPE = 8;
const LINE = 1.15;

/** Tints each cell with the label color of its nearest row. The tint is fainter if no row belongs to the cell. */
function drawTints({ painter, run, viewState }: Drawing, { grid, units }: Cells, held: Map<number, string[]>): void {
  const { classes, tokens } = viewState.palette;
  const labelOf = (unit: number) => run.scene.classes[run.answers.nearest?.points[unit] ?? 0] ?? 0;
  inBatches(
    painter,
    units.length,
    (at) => 2 * (labelOf(units[at]) % classes.length) + Number(held.has(units[at])),
    (batch) => ({ fill: mixed(tokens.surface, classes[batch >> 1], batch % 2 ? 0.42 : 0.16), stroke: tokens.surface }),
    (pen, at) => grid.trace(pen, units[at]),
  );
}

export const names: CellKind = {
  id: "names",
  applies: ({ scene }) => scene.names.length > 0,
  needs: [{ kind: "winners" }, { kind: "nearest" }],
  keys: ({ run, viewState }) => classKeys(run.scene.class_names, viewState.palette.classes),
  draw(drawing, cells) {
    const { painter, run, viewState } = drawing;
    const { grid, units } = cells;
    const held = new Map<number, string[]>();
    for (const [point, unit] of run.answers.winners?.units.entries() ?? []) {
      if (!held.has(unit)) held.set(unit, []);
      held.get(unit)?.push(run.scene.names[point]);
    }
    if (run.scene.classes.length) drawTints(drawing, cells, held);
    else drawFrames(drawing, cells);

    const room = 0.94 * grid.size;
    for (const unit of room > 2 * LEAST_TYPE ? units : []) {
      const all = held.get(unit) ?? [];
      const widest = all.reduce((most, name) => Math.max(most, textWidth(name, 1)), 3);
      const fitting = Math.min(1.4 * viewState.fontSize, room / widest, room / (LINE * all.length));
      const size = Math.max(fitting, LEAST_TYPE);
      const most = Math.floor(room / (LINE * size) + 0.01);
      // The names that do not fit are counted in the last line. Zooming in reveals them.
      const lines = all.length > most ? [...all.slice(0, most - 1), `+${all.length - most + 1}`] : all;
      const [x, y] = grid.center(unit);
      lines.forEach((line, at) => {
        const type = { color: viewState.palette.tokens.ink, size, align: "center" } as const;
        painter.text(shortened(line, size, room + 0.5), x, y + LINE * size * (at - (lines.length - 1) / 2), type);
      });
    }
  },
};
