// Draws a lattice in 3-D as a sheet of facets, lit from the upper left.

import { rgb } from "d3-color";
import type { RunData } from "../../engine/run-data.js";
import type { Key } from "../draw/key.js";
import { mixed } from "../palette.js";
import type { Drawing, Looking } from "../view.js";
import { slabAt } from "./points.js";
import { coloring, isNeutral, latticeKey } from "./units.js";

/** Each facet needs its own path, so a lattice with more units than this along a side gets coarser facets. */
const MOST_FACETS_A_SIDE = 40;
const LIGHT = [-0.36, -0.48, 0.8];

export interface Facet {
  corners: number[];
  depth: number;
}

export const isSheet = ({ frame: { lattice }, scene }: RunData): boolean =>
  scene.axes.length === 3 && lattice !== null && lattice.rows > 1 && lattice.cols > 1;

/** Returns the facets, sorted from far to near. `centers` are in pixels. */
export function facetsOf({ frame }: RunData, centers: Float32Array): Facet[] {
  const { rows = 0, cols = 0, shape } = frame.lattice ?? {};
  const spans = (count: number) => {
    const stride = Math.ceil(count / MOST_FACETS_A_SIDE);
    const last = shape === "torus" ? count : count - 1;
    return Array.from({ length: Math.ceil(last / stride) }, (_, at) => [
      at * stride,
      Math.min((at + 1) * stride, last) % count,
    ]);
  };
  const facets = spans(rows).flatMap(([low, high]) =>
    spans(cols).map(([left, right]) => {
      const corners = [low * cols + left, low * cols + right, high * cols + right, high * cols + left];
      return { corners, depth: corners.reduce((sum, unit) => sum + centers[3 * unit + 2], 0) / 4 };
    }),
  );
  return facets.sort((a, b) => a.depth - b.depth);
}

/** Returns a facet's brightness, from 0 in grazing light to 1 when it faces the light. Both sides are lit alike. */
function brightness(centers: Float32Array, [a, b, c, d]: number[], depthScale: number): number {
  const diagonal = (from: number, to: number) =>
    [1, 1, depthScale].map((scale, axis) => scale * (centers[3 * to + axis] - centers[3 * from + axis]));
  const [ux, uy, uz] = diagonal(a, c);
  const [vx, vy, vz] = diagonal(b, d);
  const normal = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
  const toward = normal.reduce((sum, part, axis) => sum + part * LIGHT[axis], 0);
  return Math.abs(toward) / Math.hypot(...normal) || 0;
}

/** Returns the sheet's legend entry. A sheet whose units are themselves colors needs no entry. */
export function sheetKey(looking: Looking): Key | null {
  if (looking.run.description.look === "color") return null;
  const color = looking.viewState.palette.tokens.muted;
  return isNeutral(looking) ? { label: "Lattice", mark: "fill", color } : latticeKey(looking);
}

function colorsOf(drawing: Drawing): (unit: number) => string {
  const { frame, description } = drawing.run;
  const own = frame.centers;
  if (description.look === "color" && own)
    return (unit) => rgb(255 * own[3 * unit], 255 * own[3 * unit + 1], 255 * own[3 * unit + 2]).formatHex();
  if (isNeutral(drawing)) return () => drawing.viewState.palette.cloth;
  const { colors, colorOf } = coloring(drawing);
  return (unit) => colors[colorOf(unit)];
}

export function drawFacets(drawing: Drawing, centers: Float32Array, facets: Facet[], slab: number, side: number): void {
  const colorOf = colorsOf(drawing);
  const width = Math.min(1, side / Math.sqrt(facets.length) / 24);
  for (const { corners } of facets.filter(({ depth }) => slabAt(depth) === slab)) {
    const fill = mixed(colorOf(corners[0]), "#0c1226", 0.5 * (1 - brightness(centers, corners, 0.6 * side)));
    drawing.painter.path({ fill, stroke: mixed(fill, "#0c1226", 0.45), width, alpha: 0.93 }, (pen) => {
      for (const [at, unit] of corners.entries())
        pen[at ? "lineTo" : "moveTo"](centers[3 * unit], centers[3 * unit + 1]);
      pen.closePath();
    });
  }
}
