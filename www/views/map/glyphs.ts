// Cells that hold a small diagram: an angle, a profile of the features, or a pie chart of the labels.

import { rgb } from "d3-color";
import type { RunData } from "../../engine/run-data.js";
import { remark } from "../draw/key.js";
import { inBatches, type Pen } from "../draw/painter.js";
import { classKeys, drawLabelMarks, type LabelMark, labelsNeedShapes } from "../label-marks.js";
import { levelsOf } from "../palette.js";
import type { Drawing } from "../view.js";
import { type CellKind, type Cells, centerOf, firstColumn, shareOf } from "./cell-kind.js";
import { paintCells } from "./fills.js";

const TURN = 2 * Math.PI;
const LEAST_SIZE_FOR_BARS = 9;
const MOST_BARS = 40;

export function drawFrames({ painter, viewState }: Drawing, { grid, units }: Cells): void {
  const { faint, surface } = viewState.palette.tokens;
  painter.path({ fill: faint, stroke: surface, width: Math.min(2, grid.size / 12) }, (pen) => {
    for (const unit of units) grid.trace(pen, unit);
  });
}

/** An angle is drawn in full color once its vector has this share of the largest length in the data. */
const FULL_STRENGTH = 0.6;
/** The color of a vector that is too short to have an angle. It is as light as the hues. */
const NO_ANGLE = rgb("#a6a6a6");

/** Returns a function that gives the length of a unit's vector in the two columns from `first`, from 0 to 1. */
function strengthIn(run: RunData, first: number): (unit: number) => number {
  const longest = Math.max(...run.scene.ranges.subarray(2 * first, 2 * first + 4).map(Math.abs));
  return (unit) => {
    const center = centerOf(run, unit);
    return longest ? Math.min(Math.hypot(center[first], center[first + 1]) / (FULL_STRENGTH * longest), 1) : 0;
  };
}

export const angle: CellKind = {
  id: "angle",
  applies: ({ scene }) => scene.features.length >= 2,
  needs: () => [{ kind: "codebook" }],
  columns: 2,
  keys({ run, viewState }) {
    const [across, up] = run.scene.features.slice(firstColumn(run, 2));
    const ramp = viewState.palette.angle;
    const isCortex = run.description.look === "cortex";
    return [
      isCortex
        ? { label: "Preferred angle", ramp, low: "0°", high: "180°" }
        : { label: `Direction of (${across}, ${up})`, ramp, low: "0°", high: "360°" },
      { label: isCortex ? "No preference" : "Near zero", mark: "dot", color: NO_ANGLE.formatHex() },
    ];
  },
  draw(drawing, cells) {
    const { painter, run, viewState } = drawing;
    const { grid, units } = cells;
    const first = firstColumn(run, 2);
    const turnOf = (unit: number) => {
      const center = centerOf(run, unit);
      return (Math.atan2(center[first + 1], center[first]) / TURN + 1) % 1 || 0;
    };
    const strengthOf = strengthIn(run, first);
    const hues = levelsOf(viewState.palette.angle).map((color) => rgb(color));
    paintCells(drawing, cells, (unit) => {
      const hue = hues[Math.floor(hues.length * turnOf(unit))];
      const strength = strengthOf(unit);
      const faded = (channel: "r" | "g" | "b") => NO_ANGLE[channel] + strength * (hue[channel] - NO_ANGLE[channel]);
      return [faded("r"), faded("g"), faded("b")];
    });
    if (grid.size < 1.4 * LEAST_SIZE_FOR_BARS) return;
    // An edge looks the same after a half turn, so the cortex data stores twice the edge's angle.
    const isEdge = run.description.look === "cortex";
    painter.path({ stroke: "#000", width: Math.min(grid.size / 11, 3), alpha: 0.7 }, (pen) => {
      for (const unit of units) {
        const [x, y] = grid.center(unit);
        const heading = turnOf(unit) * (isEdge ? TURN / 2 : TURN);
        const length = 0.36 * grid.size * strengthOf(unit);
        const right = length * Math.cos(heading);
        const up = length * Math.sin(heading);
        pen.moveTo(isEdge ? x - right : x, isEdge ? y + up : y);
        pen.lineTo(x + right, y - up);
      }
    });
  },
};

/** Returns the side of the square inside a cell that a diagram may fill. */
const roomIn = ({ grid }: Cells) => (grid.layout === "squares" ? 0.8 : 0.68) * grid.size;

export const bars: CellKind = {
  id: "bars",
  applies: ({ scene }) => scene.features.length <= MOST_BARS,
  needs: () => [{ kind: "codebook" }],
  keys({ run, viewState }) {
    const { features } = run.scene;
    const color = (at: number) => viewState.palette.along(at / Math.max(features.length - 1, 1));
    return features.map((label, at) => ({ label, mark: "dot", color: color(at) }));
  },
  draw(drawing, cells) {
    const { painter, run, viewState } = drawing;
    const dims = run.scene.features.length;
    const room = roomIn(cells);
    drawFrames(drawing, cells);
    for (let column = 0; column < dims; column++) {
      painter.path({ fill: viewState.palette.along(column / Math.max(dims - 1, 1)) }, (pen) => {
        for (const unit of cells.units) {
          const [x, y] = cells.grid.center(unit);
          const height = room * (0.03 + 0.97 * shareOf(run, column, centerOf(run, unit)[column]));
          pen.rect(x + room * (column / dims - 0.5), y + room / 2 - height, (0.85 * room) / dims, height);
        }
      });
    }
  },
};

export const curve: CellKind = {
  id: "curve",
  applies: ({ scene }) => scene.features.length > 2,
  needs: () => [{ kind: "codebook" }],
  keys: ({ run: { scene } }) => [
    remark(`From ${scene.features[0]} to ${scene.features.at(-1)}, each within its range`),
  ],
  draw(drawing, cells) {
    const { painter, run, viewState } = drawing;
    const dims = run.scene.features.length;
    const room = roomIn(cells);
    const stride = Math.ceil(dims / room);
    drawFrames(drawing, cells);
    painter.path({ stroke: viewState.palette.tokens.accent, width: Math.min(1.5, room / 16) }, (pen) => {
      for (const unit of cells.units) {
        const [x, y] = cells.grid.center(unit);
        const center = centerOf(run, unit);
        for (let column = 0; column < center.length; column += stride) {
          const down = 0.5 - shareOf(run, column, center[column]);
          pen[column ? "lineTo" : "moveTo"](x + room * (column / (dims - 1) - 0.5), y + room * down);
        }
      }
    });
  },
};

interface Slice {
  unit: number;
  label: number;
  /** The slice's start and end angles, in turns clockwise from the top. */
  from: number;
  to: number;
  /** The number of rows in the whole pie. */
  rows: number;
}

/**
 * Returns the slices of all pies. A map without its rows knows only each unit's most common label, which fills the pie.
 */
function slicesOf({ run: { answers, scene } }: Drawing, { units }: Cells): Slice[] {
  const counts = new Map(units.map((unit) => [unit, [] as number[]]));
  const add = (unit: number, label: number) => {
    const own = counts.get(unit);
    if (own && label >= 0) own[label] = (own[label] ?? 0) + 1;
  };
  if (answers.winners && !scene.moves)
    for (const [point, unit] of answers.winners.units.entries()) add(unit, scene.classes[point]);
  else for (const unit of units) add(unit, answers.labels?.classes[unit] ?? -1);
  return [...counts].flatMap(([unit, own]) => {
    const rows = own.reduce((sum, count) => sum + count, 0);
    let before = 0;
    return own.flatMap((count, label) => {
      before += count;
      return { unit, label, rows, from: (before - count) / rows, to: before / rows };
    });
  });
}

/** Turns slices into marks, for labels that need shapes. A mark's area grows with its slice's share of the pie. */
function marksOf(slices: Slice[], { grid }: Cells): LabelMark[] {
  return slices.map(({ unit, label, from, to }) => {
    const [x, y] = grid.center(unit);
    const share = to - from;
    const heading = (TURN * (from + to)) / 2;
    const offset = 0.36 * grid.size * (1 - share);
    const radius = 0.28 * grid.size * Math.sqrt(share);
    return { label, at: [x + offset * Math.sin(heading), y - offset * Math.cos(heading)], radius };
  });
}

export const labels: CellKind = {
  id: "labels",
  applies: ({ scene }) => scene.class_names.length > 0,
  needs: () => [{ kind: "winners" }, { kind: "labels" }],
  keys: ({ run, viewState }) => classKeys(run.scene.class_names, viewState.palette.classes),
  draw(drawing, cells) {
    const { classes } = drawing.viewState.palette;
    const slices = slicesOf(drawing, cells);
    const most = slices.reduce((most, { rows }) => Math.max(most, rows), 1);
    const trace = (pen: Pen, at: number) => {
      const { unit, from, to, rows } = slices[at];
      const [x, y] = cells.grid.center(unit);
      const radius = 0.46 * cells.grid.size * Math.max(Math.sqrt(rows / most), 0.25);
      if (to - from === 1) return pen.circle(x, y, radius);
      const corners = Math.ceil(40 * (to - from));
      pen.moveTo(x, y);
      for (let corner = 0; corner <= corners; corner++) {
        const heading = TURN * (from + ((to - from) * corner) / corners);
        pen.lineTo(x + radius * Math.sin(heading), y - radius * Math.cos(heading));
      }
      pen.closePath();
    };
    drawFrames(drawing, cells);
    if (labelsNeedShapes(drawing)) return drawLabelMarks(drawing.painter, classes, marksOf(slices, cells));
    // On a canvas, drawing a circle discards the outlines traced before it, so whole pies get separate paths from
    // slices.
    const batchOf = (at: number) =>
      2 * (slices[at].label % classes.length) + Number(slices[at].to - slices[at].from === 1);
    inBatches(drawing.painter, slices.length, batchOf, (batch) => ({ fill: classes[batch >> 1] }), trace);
  },
};
