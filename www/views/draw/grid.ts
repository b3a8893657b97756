// Lays out a lattice as a flat grid with one cell per unit. The first row is at the bottom, as in the legend.

import { HEXAGONAL_PITCH } from "../../engine/constants.js";
import type { Lattice } from "../../engine/types.js";
import { drawNeighbors } from "../neighbors.js";
import { levelsOf, pixelsOf } from "../palette.js";
import { unitOfRow } from "../rows.js";
import { enclosed, selectedUnits } from "../selection.js";
import type { Drawing, Position, Probe } from "../view.js";
import { type Box, bestColumns, fitted, inBatches, type Pen } from "./painter.js";

export interface Grid {
  count: number;
  cols: number;
  plot: Box;
  /** The width of a cell, in pixels. */
  size: number;
  /** The distance between the centers of adjacent cells, horizontally and vertically. */
  pitch: Position;
  /**
   * `squares` fill `plot` like the pixels of an image. A `shelf` is numbered from the top, and its last row may be
   * short.
   */
  layout: "squares" | "hexagons" | "shelf";
  center(unit: number): Position;
  trace(pen: Pen, unit: number): void;
  unitAt(at: Position): number | undefined;
}

const HEXAGON = Array.from({ length: 6 }, (_, at) =>
  [Math.sin, Math.cos].map((wave) => wave((at * Math.PI) / 3) / Math.sqrt(3)),
);

/**
 * Converts a cell's index between numbering from the bottom row and numbering from the top row, in either direction.
 */
export const flipped = (at: number, rows: number, cols: number): number =>
  (rows - 1 - Math.floor(at / cols)) * cols + (at % cols);

export function gridIn(room: Box, { shape, rows, cols }: Lattice): Grid {
  const hexagonal = shape === "hexagonal";
  const pitch = hexagonal ? HEXAGONAL_PITCH : 1;
  const across = hexagonal ? cols + 0.5 : cols;
  const up = hexagonal ? (rows + 1 / 3) * pitch : rows;
  // Square cells may be stretched, because a lattice with a single row would otherwise be a thin line.
  const plot = fitted(room, hexagonal ? across / up : Math.min(Math.max(across / up, 1 / 4), 4));
  const width = plot.width / across;
  const height = plot.height / up;
  const shift = (row: number) => (hexagonal && row % 2 ? 1 : 0.5);
  const bottom = plot.y + plot.height - (height * (up - (rows - 1) * pitch)) / 2;
  const center = (unit: number): Position => {
    const row = Math.floor(unit / cols);
    return [plot.x + width * ((unit % cols) + shift(row)), bottom - height * pitch * row];
  };
  return {
    count: rows * cols,
    cols,
    plot,
    size: Math.min(width, height),
    pitch: [width, height * pitch],
    layout: hexagonal ? "hexagons" : "squares",
    center,
    trace(pen, unit) {
      const [x, y] = center(unit);
      // Cells overlap slightly, so that no seam shows between them.
      if (!hexagonal) return pen.rect(x - width / 2 - 0.3, y - height / 2 - 0.3, width + 0.6, height + 0.6);
      HEXAGON.forEach(([dx, dy], at) => {
        pen[at ? "lineTo" : "moveTo"](x + (width + 0.6) * dx, y + (width + 0.6) * dy);
      });
      pen.closePath();
    },
    unitAt([x, y]) {
      const row = Math.round((bottom - y) / (height * pitch));
      const col = Math.round((x - plot.x) / width - shift(row));
      return row >= 0 && row < rows && col >= 0 && col < cols ? row * cols + col : undefined;
    },
  };
}

/**
 * Lays out units in rows, like words on a page. It is for units without a lattice, and for one-dimensional lattices.
 */
export function shelfIn(room: Box, count: number): Grid {
  const cols = bestColumns(room, count);
  const rows = Math.ceil(count / cols);
  const lattice = gridIn(room, { shape: "rectangular", rows, cols });
  const center = (unit: number) => lattice.center(flipped(unit, rows, cols));
  const size = 0.9 * lattice.size;
  return {
    ...lattice,
    count,
    size,
    layout: "shelf",
    center,
    trace(pen, unit) {
      const [x, y] = center(unit);
      pen.rect(x - size / 2, y - size / 2, size, size);
    },
    unitAt(at) {
      const unit = flipped(lattice.unitAt(at) ?? -1, rows, cols);
      return unit < count ? unit : undefined;
    },
  };
}

/**
 * Cells narrower than this many pixels have no visible shape, so they are drawn as one image instead of thousands of
 * paths.
 */
const SHAPELESS = 4.5;

export function fillCells(drawing: Drawing, grid: Grid, colors: string[], colorOf: (unit: number) => number): void {
  const { painter, parts } = drawing;
  if (parts) parts.mayFlash = true;
  const { count, cols, plot } = grid;
  if (grid.size >= SHAPELESS || grid.layout === "shelf") {
    inBatches(painter, count, colorOf, (batch) => ({ fill: colors[batch] }), grid.trace);
    return;
  }
  const table = pixelsOf(colors);
  const rows = count / cols;
  const cells = new Uint32Array(count).map((_, at) => table[colorOf(flipped(at, rows, cols))]);
  painter.image({ rgba: new Uint8ClampedArray(cells.buffer), width: cols, height: rows }, plot);
}

export function shadeCells(drawing: Drawing, grid: Grid, shareOf: (unit: number) => number): void {
  const colors = levelsOf(drawing.viewState.palette.level);
  fillCells(drawing, grid, colors, (unit) => Math.round((colors.length - 1) * shareOf(unit)) || 0);
}

/**
 * Links grids to the other views. It fades the cells that are not selected, outlines the unit in focus (or the unit of
 * the point in focus), and returns a probe that finds the cell under the pointer.
 */
export function linked(drawing: Drawing, ...grids: Grid[]): Probe {
  const { painter, run, viewState, parts } = drawing;
  if (parts && grids.length === 1) parts.aspect = grids[0].plot.width / grids[0].plot.height;
  const { unit = run.answers.winners?.units[viewState.focus?.point ?? -1] } = viewState.focus ?? {};
  const selected = viewState.chosenRow === undefined && selectedUnits(run, viewState.selection);
  for (const grid of grids) {
    if (selected) {
      painter.path({ fill: viewState.palette.tokens.surface, alpha: 0.72 }, (pen) => {
        for (let other = 0; other < grid.count; other++) if (!selected.has(other)) grid.trace(pen, other);
      });
    }
    if (unit === undefined || unit >= grid.count) continue;
    painter.path({ stroke: "#000", width: 3.5 }, (pen) => grid.trace(pen, unit));
    painter.path({ stroke: "#fff", width: 1.5 }, (pen) => grid.trace(pen, unit));
  }
  const locateRow = (point: number): Position | undefined => {
    const unit = unitOfRow(run, point);
    if (unit === undefined || unit >= grids[0].count) return undefined;
    // A row is marked near a corner of its cell, because the middle of the cell may hold names or a picture.
    const [x, y] = grids[0].center(unit);
    const offset = 0.3 * grids[0].size;
    return [x + offset, y - offset];
  };
  if (grids.length === 1) drawNeighbors(drawing, locateRow, drawing.box);
  return {
    locateRow,
    pick(at) {
      const picked = grids.map((grid) => grid.unitAt(at)).find((found) => found !== undefined);
      return picked === undefined ? undefined : { unit: picked };
    },
    locate: (focus) => (focus.unit === undefined ? undefined : grids[0].center(focus.unit)),
    within: (outline) => ({
      units: new Set(grids.flatMap(({ count, center }) => [...enclosed(outline, count, center)])),
    }),
  };
}
