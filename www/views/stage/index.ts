// The stage is a plot of the data, with the model drawn over it in layers.

import type { RunData } from "../../engine/run-data.js";
import { counted, rounded, withCommas } from "../../engine/table/text.js";
import type { Question } from "../../engine/types.js";
import { CONTOUR_STEPS, drawContours, drawHeat, highest, roundedUp } from "../draw/field.js";
import type { Key } from "../draw/key.js";
import { withLegend } from "../draw/legend.js";
import { drawTripod, fillingZoom, flatSpace, turnedSpace } from "../draw/space.js";
import { drawNeighbors, rowLocator } from "../neighbors.js";
import { type Drawing, isAfterSingleStep, type Looking, pointCount, unitCount, type View } from "../view.js";
import { drawNames } from "./captions.js";
import { drawFocus, drawSelectedUnits, probeOf } from "./highlights.js";
import { embeds, groupQuestions, groupsRows, layersOf } from "./layers.js";
import { drawMove } from "./move.js";
import { coloring, colorQuestions, drawPoints, SLABS } from "./points.js";
import { drawFacets, facetsOf, isSheet, sheetKey } from "./sheet.js";
import * as units from "./units.js";

/** The layers that show where the units are. Without any of them, a unit cannot be pointed at or dragged. */
const UNIT_LAYERS = ["units", "lattice", "graph", "kernels", "cells"];

const isQuantizer = (run: RunData) => unitCount(run) > 0 && !run.frame.lattice && !embeds(run);

const densityTop = ({ answers }: RunData) => roundedUp(highest(answers.density?.estimate));

function keys(drawing: Looking): Key[] {
  const { run, viewState } = drawing;
  const { palette, sharesLegend } = viewState;
  const { ink, muted, accent } = palette.tokens;
  const layers = layersOf(run);
  const top = densityTop(run);
  const has = (layer: string) => layers.has(layer);
  const { lattice } = run.frame;
  const folds = lattice && lattice.rows > 1 && lattice.cols > 1 && run.scene.features.length === 2;
  const all: (Key | false | null)[] = [
    ...(has("samples") ? coloring(drawing).keys : []),
    has("lattice") && (isSheet(run) ? sheetKey(drawing) : units.latticeKey(drawing)),
    has("lattice") && folds && { label: "Folded", mark: "fill", color: palette.fold },
    has("units") && !lattice && { label: "Unit", mark: "dot", color: units.isNeutral(drawing) ? ink : accent },
    has("units") && isQuantizer(run) && { label: "Dead unit", mark: "ring", color: palette.fold },
    has("graph") && { label: "Link", mark: "line", color: muted },
    (has("graph") || has("lattice")) &&
      run.scene.shades.length > 0 && { label: "Short circuit", mark: "line", color: palette.fold },
    has("kernels") && {
      label: units.kernelStride(run) > 1 && !sharesLegend ? "Radius (some units)" : "Kernel radius",
      mark: "ring",
      color: palette.tokens.radius,
    },
    has("density") && { label: "Density", ramp: palette.haze, low: "0", high: sharesLegend ? "peak" : rounded(top, 2) },
    has("contours") && {
      label: sharesLegend ? "Density" : `Density, every ${rounded(top / CONTOUR_STEPS, 2)}`,
      mark: "line",
      color: ink,
    },
  ];
  return all.filter((key): key is Key => Boolean(key));
}

function draw(drawing: Drawing) {
  const { painter, run, viewState, box } = drawing;
  const { scene, frame, answers } = run;
  const layers = layersOf(run);
  const field = answers.density?.estimate;
  const top = densityTop(run);
  const legendRows = Math.min(Math.floor(Math.min(box.width, box.height) / viewState.fontSize / 9), 4);
  const room = withLegend(drawing, keys(drawing), Math.max(legendRows, 1));
  const turns = scene.axes.length === 3;
  const space = turns
    ? turnedSpace(room, scene.axes, viewState.camera, fillingZoom(scene.points, scene.axes))
    : flatSpace(drawing, room, scene.axes);
  const side = Math.min(space.plot.width, space.plot.height);
  const points = space.project(frame.points ?? scene.points);
  const centers = frame.centers ? space.project(frame.centers) : undefined;
  if (viewState.dragged && centers && !embeds(run))
    centers.set(space.project([...viewState.dragged.at, 0]), 3 * viewState.dragged.unit);

  const locateRow = rowLocator(points, (point) => {
    const first = 3 * (point - pointCount(run));
    return answers.heldout ? space.project(answers.heldout.points.subarray(first, first + 3)) : undefined;
  });
  const drapes = layers.has("lattice") && isSheet(run);
  painter.clipped(space.plot, () => {
    if (field && layers.has("density")) drawHeat(painter, space.plot, field, viewState.palette.haze, 0, top);
    if (centers && layers.has("cells")) units.drawCells(drawing, centers, space.plot);
    if (!centers && layers.has("graph")) units.drawGraph(drawing, points);
    if (centers && drapes) {
      const facets = facetsOf(run, centers);
      for (let slab = 0; slab < SLABS; slab++) {
        drawFacets(drawing, centers, facets, slab, side);
        if (layers.has("samples")) drawPoints(drawing, points, side, true, slab);
      }
    } else if (layers.has("samples")) drawPoints(drawing, points, side, centers !== undefined && !layers.has("names"));
    if (field && layers.has("contours")) {
      drawContours(painter, space.plot, field, top, { stroke: viewState.palette.tokens.ink, width: 0.8, alpha: 0.55 });
    }
    if (centers && (layers.has("kernels") || (viewState.symbol === "radius" && !turns)))
      units.drawKernels(drawing, centers, space.scale, side);
    if (centers && layers.has("lattice") && !drapes) units.drawLattice(drawing, centers, side);
    if (centers && layers.has("graph")) units.drawGraph(drawing, centers);
    if (layers.has("graph") || layers.has("lattice")) units.drawShortcuts(drawing, centers ?? points);
    if (centers && layers.has("units")) units.drawUnits(drawing, centers, side);
    if (centers && layers.has("units") && isQuantizer(run)) units.drawDead(drawing, centers);
    if (layers.has("names")) drawNames(drawing, points, space.plot);
    if (centers && isAfterSingleStep(drawing) && frame.last_move?.is_embedded === false)
      drawMove(drawing, frame.last_move, space, centers);
    if (centers) drawSelectedUnits(drawing, centers);
    drawNeighbors(drawing, locateRow, space.plot);
    drawFocus(drawing, { centers, points }, space.scale);
  });
  if (turns) drawTripod(drawing, room, scene.axes);
  const pickable = scene.is_table || embeds(run);
  // The nodes of an embedding are dragged in the embedding view, and not on the stage.
  const place = embeds(run) ? undefined : space.place;
  const showsUnits = UNIT_LAYERS.some((layer) => layers.has(layer));
  return {
    ...probeOf({ centers: showsUnits ? centers : undefined, points: pickable ? points : undefined }),
    place,
    turns,
  };
}

export function describeRun(run: RunData): string {
  const { frame, description } = run;
  const { lattice, edges, folded, shortcuts } = frame;
  const model = lattice
    ? `a ${lattice.shape} lattice of ${lattice.rows} by ${lattice.cols} units`
    : [unitCount(run) && counted(unitCount(run), "unit"), edges && counted(edges.length / 2, "link")]
        .filter(Boolean)
        .join(" and ");
  const flat = lattice && lattice.rows > 1 && lattice.cols > 1 && run.scene.features.length === 2;
  return [
    `${description.name} on ${description.data_name}: ${counted(pointCount(run), "point")}${model && `, with ${model}`}.`,
    `At ${description.step_name} ${withCommas(frame.step)} of ${withCommas(frame.end)}.`,
    flat && (folded.length ? `It is folded in ${counted(folded.length / 3, "place")}.` : "It has no folds."),
    shortcuts.length > 0 && `It has ${counted(shortcuts.length, "short circuit")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export const stage: View = {
  id: "stage",
  applies: () => true,
  needs(run) {
    const layers = layersOf(run);
    const needs: Question[] = [];
    if (layers.has("density") || layers.has("contours")) needs.push({ kind: "density" });
    if (layers.has("clusters")) needs.push(...groupQuestions(run));
    if (layers.has("units") && isQuantizer(run)) needs.push({ kind: "winners" });
    if (layers.has("names")) needs.push({ kind: "typical" });
    return [...needs, ...colorQuestions(run)];
  },
  still: (run) =>
    run.frame.embedding !== null && !colorQuestions(run).length && !(groupsRows(run) && run.frame.finished),
  aspect: () => 1,
  keys,
  draw,
  describe: describeRun,
};
