// Cells that list the names of their rows.

import type { CaptionPlaces } from "../draw/caption.js";
import type { Grid } from "../draw/grid.js";
import { type Box, inBatches, shortened, textWidth } from "../draw/painter.js";
import { classKeys, drawLabelMarks, labelsNeedShapes } from "../label-marks.js";
import { mixed } from "../palette.js";
import { drawNames } from "../stage/captions.js";
import type { Drawing } from "../view.js";
import type { CellKind, Cells } from "./cell-kind.js";
import { drawFrames } from "./glyphs.js";

const LEAST_TYPE = 8;
const LINE = 1.15;

/** Tints each cell with the label color of its nearest row. The tint is fainter if no row belongs to the cell. */
function drawTints(drawing: Drawing, cells: Cells, held: Map<number, string[]>): void {
  const { painter, run, viewState } = drawing;
  const { grid, units } = cells;
  const { classes, tokens } = viewState.palette;
  const labelOf = (unit: number) => run.scene.classes[run.answers.nearest?.points[unit] ?? 0] ?? 0;
  if (labelsNeedShapes(drawing)) {
    const markOf = (unit: number) => ({ label: labelOf(unit), at: grid.center(unit), radius: 0.3 * grid.size });
    drawFrames(drawing, cells);
    drawLabelMarks(painter, classes, units.filter((unit) => held.has(unit)).map(markOf), 0.5);
    return;
  }
  inBatches(
    painter,
    units.length,
    (at) => 2 * (labelOf(units[at]) % classes.length) + Number(held.has(units[at])),
    (batch) => ({ fill: mixed(tokens.surface, classes[batch >> 1], batch % 2 ? 0.42 : 0.16), stroke: tokens.surface }),
    (pen, at) => grid.trace(pen, units[at]),
  );
}

/** Writes names over cells of another kind, once the user has zoomed in or has selected rows. */
export function drawNamesOverCells(drawing: Drawing, grid: Grid, room: Box): void {
  const { run, viewState } = drawing;
  const winners = run.answers.winners?.units;
  const looksCloser = (viewState.zooms?.map?.scale ?? 1) > 1 || viewState.selection?.points !== undefined;
  if (!winners || !run.scene.names.length || !looksCloser || !viewState.paused) return;
  const pixels = new Float32Array(3 * winners.length);
  winners.forEach((unit, point) => {
    pixels.set(grid.center(unit), 3 * point);
  });
  // The first line is the middle of the cell, and the next lines take turns below and above it.
  const linesOfCell: CaptionPlaces = ([x, y], { width, height }) => {
    const count = 1 + 2 * Math.max(Math.floor((0.35 * grid.size) / height - 0.5), 0);
    return Array.from({ length: count }, (_, line) => {
      const offset = Math.ceil(line / 2) * (line % 2 ? 1 : -1) * (height + 1);
      return { x: x - width / 2, y: y + offset - height / 2, width, height };
    });
  };
  drawNames(drawing, pixels, room, linesOfCell);
}

export const names: CellKind = {
  id: "names",
  applies: ({ scene }) => scene.names.length > 0,
  needs: () => [{ kind: "winners" }, { kind: "nearest" }],
  keys: ({ run, viewState }) => classKeys(run.scene.class_names, viewState.palette.classes),
  draw(drawing, cells) {
    const { painter, run, viewState } = drawing;
    const { grid, units } = cells;
    const held = new Map<number, string[]>();
    const winners = run.answers.winners?.units ?? new Float32Array();
    for (const point of run.answers.typical?.points ?? winners.keys()) {
      const unit = winners[point];
      if (!held.has(unit)) held.set(unit, []);
      held.get(unit)?.push(run.scene.names[point]);
    }
    if (run.scene.classes.length) drawTints(drawing, cells, held);
    else drawFrames(drawing, cells);
    if (drawing.parts) drawing.parts.captions = "names";
    if (viewState.hidesCaptions) return;

    const room = 0.94 * grid.size;
    for (const unit of room > 2 * LEAST_TYPE ? units : []) {
      const all = held.get(unit) ?? [];
      const widest = all.reduce((most, name) => Math.max(most, textWidth(name, 1)), 3);
      const fitting = Math.min(1.4 * viewState.fontSize, room / widest, room / (LINE * all.length));
      const size = Math.max(fitting, LEAST_TYPE);
      const most = Math.floor(room / (LINE * size) + 0.01);
      // The names that do not fit are counted in the last line. Zooming in reveals them.
      const lines =
        all.length > most && most > 1 ? [...all.slice(0, most - 1), `+${all.length - most + 1}`] : all.slice(0, most);
      const [x, y] = grid.center(unit);
      lines.forEach((line, at) => {
        const type = { color: viewState.palette.tokens.ink, size, align: "center" } as const;
        painter.text(shortened(line, size, room + 0.5), x, y + LINE * size * (at - (lines.length - 1) / 2), type);
      });
    }
  },
};
