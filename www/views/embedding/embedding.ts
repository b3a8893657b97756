// Plots the rows in the plane: at their positions in an embedding, or at their units on a lattice.

import type { RunData } from "../../engine/run-data.js";
import type { Axis, Question } from "../../engine/types.js";
import { drawNotice, withLegend } from "../draw/legend.js";
import { fittedSpace, withPlainAxes } from "../draw/space.js";
import { cropOf, zoomedRoom } from "../draw/zoom.js";
import { hasPlaces, placeOnLattice, rowsOnLattice } from "../lattice-layout.js";
import { drawNeighbors, focusesChosenRow, rowLocator } from "../neighbors.js";
import { unitOfRow } from "../rows.js";
import { drawImages, drawNames, hasImages } from "../stage/captions.js";
import { drawForces } from "../stage/forces.js";
import { drawFocus, probeOf } from "../stage/highlights.js";
import { embeds, layersOf } from "../stage/layers.js";
import { drawMove } from "../stage/move.js";
import { coloring, colorQuestions, drawPoints } from "../stage/points.js";
import { drawGraph, drawShortcuts, hasFewLinks } from "../stage/units.js";
import type { Drawing, Position, View } from "../view.js";

/** Isotop draws its random samples at most about this far from a node, so the axes leave this margin. */
const DRAW_REACH = 2.5;
/**
 * Up to this many points, the images are packed tightly. With more points, they are spaced out so that dots show
 * between them.
 */
const FEW_IMAGES = 250;
/** t-SNE and UMAP pack neighbors so tightly that their marks need a close zoom to come apart. */
const MOST_NEIGHBOR_SCALE = 25;

/**
 * Returns an axis that just fits the points. The scale of an embedding has no meaning, so the axis has no tick labels.
 */
function axisOf(pairs: Float32Array, first: number, margin: number): Axis {
  let low = Infinity;
  let high = -Infinity;
  for (let at = first; at < pairs.length; at += 2) {
    low = Math.min(low, pairs[at]);
    high = Math.max(high, pairs[at]);
  }
  return { name: "", low: low - margin, high: high + margin, offset: 0, factor: 0 };
}

function lifted(pairs: Float32Array): Float32Array {
  const triples = new Float32Array(1.5 * pairs.length);
  for (let at = 0; at < pairs.length; at++) triples[at + (at >> 1)] = pairs[at];
  return triples;
}

function showsNames({ run, viewState }: Drawing): boolean {
  const looksCloser = (viewState.zooms?.embedding?.scale ?? 1) > 1 || viewState.selection !== undefined;
  // Names that are only numbers say little and hide the picture, so they show only when the user looks closer or asks.
  const isAsked = looksCloser || layersOf(run).has("names");
  return run.scene.names.some((name) => isAsked || Number.isNaN(Number(name)));
}

function needs(run: RunData): Question[] {
  const questions = colorQuestions(run);
  if (hasImages(run)) questions.push({ kind: "vectors" });
  if (hasImages(run) || run.scene.names.length) questions.push({ kind: "typical" });
  if (!embeds(run)) questions.push({ kind: "winners" });
  return questions;
}

/** Returns the x and y of a held-out row: where the embedding places the row, or else the position of its unit. */
function heldOutPlace(run: RunData, point: number): ArrayLike<number> | undefined {
  const { placed } = run.answers;
  const at = placed?.points.indexOf(point) ?? -1;
  if (embeds(run)) return at < 0 ? undefined : placed?.positions.subarray(2 * at, 2 * at + 2);
  const unit = unitOfRow(run, point);
  return unit === undefined || !run.frame.lattice ? undefined : placeOnLattice(run.frame.lattice, unit);
}

/**
 * Whether the places are only the zeros that Isomap reports before its eigen-solver's first iteration. Other kinds of
 * method do not count, because Isotop really starts with every point at the origin.
 */
function isUnsolved(places: Float32Array | Float64Array, { description, frame }: RunData): boolean {
  return description.capabilities.is_spectral && !frame.finished && places.every((coordinate) => coordinate === 0);
}

export const embedding: View = {
  id: "embedding",
  applies: hasPlaces,
  aspect: () => 1,
  needs,
  keys: (drawing) => coloring(drawing).keys,
  draw(drawing) {
    const { painter, run, viewState } = drawing;
    const { frame } = run;
    const places = embeds(run) ? frame.embedding : rowsOnLattice(run);
    const all = places ?? frame.center_embedding;
    if (!all && !run.scene.has_rows) return drawNotice(drawing, "This map was saved without its rows");
    if (!all || isUnsolved(all, run))
      return drawNotice(drawing, frame.failure ? "No embedding" : `${frame.phase || "Computing"}…`);
    const room = withPlainAxes(drawing, withLegend(drawing, coloring(drawing).keys, 2));
    const move = frame.last_move?.is_embedded ? frame.last_move : undefined;
    const axes = [0, 1].map((axis) => axisOf(all, axis, move ? DRAW_REACH : 0));
    const space = { ...fittedSpace(zoomedRoom(drawing, "embedding", room), axes), plot: room };
    const points = places ? space.project(lifted(places)) : undefined;
    const centers = frame.center_embedding ? space.project(lifted(frame.center_embedding)) : undefined;
    const nodes = frame.centers ? centers : points;
    const zoom = viewState.zooms?.embedding?.scale ?? 1;
    const side = Math.min(room.width, room.height);
    // A crop of a wide panel is low, but has room for names along its width.
    const fitsCaptions = (viewState.crop ? room.width : side) > 20 * viewState.fontSize;
    // A drag's position is measured from the center of the embedding, as a fraction of its longer side.
    const [x0, y0] = space.project([...axes.map(({ low, high }) => (low + high) / 2), 0]);
    const length = space.scale * Math.max(...axes.map(({ low, high }) => high - low));
    const place = ([x, y]: Position): Position => [(x - x0) / length, (y0 - y) / length];
    const dragged = embeds(run) ? viewState.dragged : undefined;
    if (dragged) nodes?.set([x0 + length * dragged.at[0], y0 - length * dragged.at[1]], 3 * dragged.unit);
    const locateRow = rowLocator(points, (point) => {
      const place = heldOutPlace(run, point);
      return place && space.project([place[0], place[1], 0]);
    });
    painter.clipped(room, () => {
      const showsGraph = layersOf(run).has("graph");
      if (nodes && showsGraph && (centers || move || hasFewLinks(run))) drawGraph(drawing, nodes);
      if (points) drawPoints(drawing, points, side, false);
      if (nodes && showsGraph) drawShortcuts(drawing, nodes);
      // Images and names are drawn only during a pause, because they would flicker while the points move.
      if (points && viewState.paused && fitsCaptions) {
        if (hasImages(run))
          drawImages(drawing, points, room, points.length < 3 * FEW_IMAGES ? 1 : Math.max(1.1, 2.2 / Math.sqrt(zoom)));
        else if (showsNames(drawing)) drawNames(drawing, points, room);
      }
      if (nodes && move && viewState.paused && !frame.finished) drawMove(drawing, move, space, nodes);
      drawNeighbors(drawing, locateRow, room);
      drawFocus(drawing, { centers, points });
      if (nodes && !dragged && !focusesChosenRow(viewState)) drawForces(drawing, nodes, side);
    });
    const takesDrags = embeds(run) && !run.description.capabilities.refuses_drags && !run.scene.follows_pointer;
    return {
      ...probeOf({ centers, points }),
      locateRow,
      zooms: true,
      cropAt: (zoom) => cropOf(drawing.box, room, zoom),
      mostFramingScale: viewState.chosenRow === undefined ? undefined : MOST_NEIGHBOR_SCALE,
      place: takesDrags ? place : undefined,
    };
  },
  describe: (run) => {
    const { frame, description } = run;
    if (embeds(run) && (!frame.embedding || isUnsolved(frame.embedding, run)))
      return "The embedding has not started yet.";
    return `${description.data_name} laid out in the plane by ${description.name}. ${frame.phase}`;
  },
};
