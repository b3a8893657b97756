// Draws the units and the structures around them: the lattice, the graph, the kernels and the Voronoi cells.

import { Delaunay } from "d3-delaunay";
import type { RunData } from "../../engine/run-data.js";
import type { Key } from "../draw/key.js";
import { type Box, inBatches, type Pen } from "../draw/painter.js";
import type { Drawing, Looking } from "../view.js";
import { layersOf } from "./layers.js";
import { drawMesh, latticeColoring, link } from "./mesh.js";
import { coloring as pointColoring } from "./points.js";

/** Up to this many units are drawn larger, so that a reader can follow each one. */
const FEW_UNITS = 16;
/** Up to this many links between samples are drawn boldly, so that a reader can follow each one. */
const FEW_LINKS = 100;
const MOST_LINKS = 16_000;

/**
 * Whether the units must be drawn in a neutral color because the points are colored. Color must have only one meaning
 * in a picture.
 */
export const isNeutral = (drawing: Looking): boolean =>
  layersOf(drawing.run).has("samples") && !pointColoring(drawing).plain;

/** Returns the colors of the units. A unit's color shows its position on the lattice, so that a twist is visible. */
export function coloring(drawing: Drawing, byClass = false) {
  const { palette } = drawing.viewState;
  const { lattice, unit_classes: classes } = drawing.run.frame;
  if (byClass && classes)
    return { colors: palette.classes, colorOf: (unit: number) => classes[unit] % palette.classes.length };
  if (isNeutral(drawing)) return { colors: [palette.tokens.ink], colorOf: () => 0 };
  if (!lattice) return { colors: [palette.tokens.accent], colorOf: () => 0 };
  return latticeColoring(palette, lattice);
}

export function latticeKey(drawing: Looking): Key {
  const { frame } = drawing.run;
  const { palette } = drawing.viewState;
  if (isNeutral(drawing)) return { label: "Lattice", mark: "line", color: palette.tokens.ink };
  const label = "Place on lattice";
  const sheet = frame.lattice && frame.lattice.rows > 1 && frame.lattice.cols > 1;
  return sheet ? { label, sheet: palette.lattice } : { label, sheet: palette.chain };
}

export function drawLattice(drawing: Drawing, centers: Float32Array, side: number): void {
  const { painter, run, viewState } = drawing;
  const { edges, folded } = run.frame;
  if (!edges) return;
  const look = { ...coloring(drawing), isNeutral: isNeutral(drawing), side };
  drawMesh(painter, { centers, edges, folded }, look, viewState);
}

export function hasFewLinks({ frame: { edges } }: RunData): boolean {
  return edges !== null && edges.length / 2 <= FEW_LINKS;
}

export function drawGraph({ painter, run, viewState }: Drawing, nodes: Float32Array): void {
  const { edges, bridges, centers } = run.frame;
  const { tokens } = viewState.palette;
  if (!edges) return;
  const count = edges.length / 2 - bridges;
  const stride = Math.ceil(count / MOST_LINKS);
  const ink =
    centers || hasFewLinks(run)
      ? { stroke: tokens.ink, width: 1.5, alpha: 0.6 }
      : { stroke: tokens.muted, width: 0.5, alpha: run.scene.features.length > 3 ? 0.1 : 0.26 };
  painter.path(ink, (pen) => {
    for (let edge = 0; edge < count; edge += stride) link(pen, nodes, edges[2 * edge], edges[2 * edge + 1]);
  });
  painter.path({ stroke: tokens.ink, dashed: true }, (pen) => {
    for (let at = 2 * count; at < edges.length; at += 2) link(pen, nodes, edges[at], edges[at + 1]);
  });
}

export function drawShortcuts({ painter, run, viewState }: Drawing, nodes: Float32Array): void {
  const { edges, shortcuts } = run.frame;
  if (!edges) return;
  const few = shortcuts.length < 200;
  painter.path({ stroke: viewState.palette.fold, width: few ? 2 : 0.7 }, (pen) => {
    for (const edge of shortcuts.subarray(0, 2000)) link(pen, nodes, edges[2 * edge], edges[2 * edge + 1]);
  });
}

export function drawUnits(drawing: Drawing, centers: Float32Array, side: number): void {
  const { colors, colorOf } = coloring(drawing, true);
  const { lattice, unit_classes: classes } = drawing.run.frame;
  const count = centers.length / 3;
  const largest = count <= FEW_UNITS ? side / 70 : side / 130;
  const radius = Math.max(1, Math.min(largest, (lattice && !classes ? 0.065 : 0.1) * (side / Math.sqrt(count))));
  const dot = (pen: Pen, unit: number) => pen.dot(centers[3 * unit], centers[3 * unit + 1], radius);
  inBatches(drawing.painter, count, colorOf, (batch) => ({ fill: colors[batch] }), dot);
}

/** If the kernels' circles would overlap heavily, only those in every nth row and column are drawn. Returns n. */
export function kernelStride({ frame: { radii, lattice }, scene }: RunData): number {
  if (!radii || !lattice || lattice.rows === 1) return 1;
  const [{ low, high }] = scene.axes;
  const spacing = (high - low) / Math.sqrt(radii.length);
  const overlap = radii.reduce((sum, radius) => sum + radius, 0) / radii.length / spacing;
  return [1, 2, 4].find((stride) => overlap <= 1.1 * stride || lattice.rows < 6 * stride) ?? 8;
}

export function drawKernels(drawing: Drawing, centers: Float32Array, scale: number, side: number): void {
  const { palette, symbol } = drawing.viewState;
  const { radii, lattice } = drawing.run.frame;
  if (!radii) return;
  const stride = kernelStride(drawing.run);
  const cols = lattice?.cols ?? radii.length;
  const isShown = (unit: number) => [unit % cols, Math.floor(unit / cols)].every((at) => at % stride === stride >> 1);
  const shown = [...radii.keys()].filter(isShown);
  // The more of the stage the circles cover, the fainter each circle is.
  const cover = (2 * Math.PI * scale * shown.reduce((sum, unit) => sum + radii[unit], 0)) / (side * side);
  const usual = {
    width: Math.min(side / 500 + 0.5, 1.5),
    alpha: Math.min(0.8, Math.max(0.25, 0.15 / Math.sqrt(cover))),
  };
  const ink = symbol === "radius" ? { width: 2 * usual.width } : usual;
  drawing.painter.path({ stroke: palette.tokens.radius, ...ink }, (pen) => {
    for (const unit of shown) pen.circle(centers[3 * unit], centers[3 * unit + 1], scale * radii[unit]);
  });
}

export function drawCells({ painter, viewState }: Drawing, centers: Float32Array, { x, y, width, height }: Box): void {
  const sites = Float64Array.from(centers.filter((_, at) => at % 3 < 2));
  const cells = new Delaunay(sites).voronoi([x, y, x + width, y + height]);
  painter.path({ stroke: viewState.palette.tokens.accent, width: 1.2, alpha: 0.5 }, (pen) => cells.render(pen));
}

/** Draws a ring around each dead unit, which is a unit that wins no point. */
export function drawDead({ painter, run, viewState }: Drawing, centers: Float32Array): void {
  const count = centers.length / 3;
  const { winners } = run.answers;
  if (!winners || winners.count !== count) return;
  const alive = new Set(winners.units);
  painter.path({ stroke: viewState.palette.fold, width: 1.5 }, (pen) => {
    for (let unit = 0; unit < count; unit++) {
      if (!alive.has(unit)) pen.circle(centers[3 * unit], centers[3 * unit + 1], 6);
    }
  });
}
