// Cells that are filled with one color. The color is either the unit's own vector, or a code for a number or a group.

import { rgb } from "d3-color";
import type { RunData } from "../../engine/run-data.js";
import { counted, rounded } from "../../engine/table/text.js";
import { highest } from "../draw/field.js";
import { fillCells, flipped, shadeCells } from "../draw/grid.js";
import { type Key, remark } from "../draw/key.js";
import { heightShares, heightsKey, hitsOf, writeCells } from "../maps.js";
import { groupColor } from "../palette.js";
import { numbersGroups } from "../stage/layers.js";
import type { Drawing, Looking } from "../view.js";
import { type CellKind, type Cells, centerOf, firstColumn, shareOf } from "./cell-kind.js";

type Color = [red: number, green: number, blue: number];

/** Fills each cell with its own color. Use `fillCells` instead when the colors come from a short list. */
export function paintCells({ painter }: Drawing, { grid, units }: Cells, colorOf: (unit: number) => Color): void {
  if (grid.layout !== "squares") {
    for (const unit of units) painter.path({ fill: rgb(...colorOf(unit)).formatHex() }, (pen) => grid.trace(pen, unit));
    return;
  }
  const { count, cols } = grid;
  const rows = count / cols;
  const rgba = new Uint8ClampedArray(4 * count).fill(255);
  for (const unit of units) rgba.set(colorOf(unit), 4 * flipped(unit, rows, cols));
  painter.image({ rgba, width: cols, height: rows, crisp: true }, grid.plot);
}

const CHANNELS = /^r(ed)?,g(reen)?,b(lue)?$/i;

const channelNames = (run: RunData) => run.scene.features.slice(firstColumn(run, 3)).slice(0, 3);

export const holdsColors = (run: RunData): boolean => CHANNELS.test(channelNames(run).join());

export const color: CellKind = {
  id: "color",
  applies: ({ scene }) => scene.features.length >= 3,
  needs: () => [{ kind: "codebook" }],
  columns: 3,
  keys: ({ run }) =>
    holdsColors(run)
      ? []
      : channelNames(run).map((label, at) => ({ label, mark: "dot", color: ["#e22", "#1b4", "#25f"][at] })),
  draw(drawing, cells) {
    const { run } = drawing;
    const first = firstColumn(run, 3);
    const factor = highest(run.scene.ranges.subarray(2 * first, 2 * first + 6)) > 1 ? 1 : 255;
    const isColor = holdsColors(run);
    const level = (center: Float32Array, column: number) =>
      isColor ? factor * center[column] : 255 * shareOf(run, column, center[column]);
    paintCells(drawing, cells, (unit) => {
      const center = centerOf(run, unit);
      return [level(center, first), level(center, first + 1), level(center, first + 2)];
    });
  },
};

const scale = ({ viewState }: Looking, label: string, low: number, high: number): Key[] => [
  { label, ramp: viewState.palette.level, low: rounded(low), high: rounded(high) },
];

export const column: CellKind = {
  id: "column",
  applies: () => true,
  needs: () => [{ kind: "codebook" }],
  columns: 1,
  keys(drawing) {
    const { features, ranges } = drawing.run.scene;
    const at = firstColumn(drawing.run, 1);
    return scale(drawing, features[at], ranges[2 * at], ranges[2 * at + 1]);
  },
  draw(drawing, { grid }) {
    const at = firstColumn(drawing.run, 1);
    shadeCells(drawing, grid, (unit) => shareOf(drawing.run, at, centerOf(drawing.run, unit)[at]));
  },
};

export const umatrix: CellKind = {
  id: "umatrix",
  hasOwnLegend: true,
  applies: ({ frame }) => frame.lattice !== null,
  needs: () => [{ kind: "umatrix" }],
  keys: (drawing) => scale(drawing, "Distance to the neighbors", 0, highest(drawing.run.answers.umatrix?.values)),
  draw(drawing, { grid }) {
    const values = drawing.run.answers.umatrix?.values ?? new Float32Array();
    const top = highest(values);
    shadeCells(drawing, grid, (unit) => values[unit] / top);
  },
};

export const hits: CellKind = {
  id: "hits",
  hasOwnLegend: true,
  applies: ({ scene }) => scene.has_rows,
  needs: () => [{ kind: "winners" }],
  keys: (drawing) => scale(drawing, drawing.run.scene.is_table ? "Rows" : "Points", 0, highest(hitsOf(drawing.run))),
  draw(drawing, { grid }) {
    const counts = hitsOf(drawing.run);
    const top = highest(counts);
    const { level } = drawing.viewState.palette;
    shadeCells(drawing, grid, (unit) => counts[unit] / top);
    if (8 * String(top).length < grid.size)
      writeCells(drawing, grid, (unit) =>
        counts[unit] ? [String(counts[unit]), level(counts[unit] / top)] : undefined,
      );
  },
};

export const density: CellKind = {
  id: "density",
  applies: () => true,
  needs: () => [{ kind: "heights" }],
  keys: (drawing) => [heightsKey(drawing)],
  draw(drawing, { grid }) {
    const shares = heightShares(drawing.run);
    shadeCells(drawing, grid, (unit) => shares[unit]);
  },
};

export const groups: CellKind = {
  id: "groups",
  hasOwnLegend: true,
  applies: ({ scene }) => !scene.moves,
  needs: () => [{ kind: "groups" }],
  keys: ({ run }) => [remark(counted(run.answers.groups?.count ?? 0, "group"))],
  draw(drawing, { grid }) {
    const { palette } = drawing.viewState;
    const labelOf = (unit: number) => drawing.run.answers.groups?.labels[unit] ?? 0;
    fillCells(drawing, grid, palette.groups, (unit) => labelOf(unit) % palette.groups.length);
    if (numbersGroups(drawing.run))
      writeCells(drawing, grid, (unit) => [String(labelOf(unit) + 1), groupColor(palette, labelOf(unit))]);
  },
};
