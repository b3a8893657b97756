// Draws the names or the images of points, wherever there is room for them.

import { type RunData, settingOf } from "../../engine/run-data.js";
import { type CaptionPlaces, captionOf, captionSize, drawCaption, placesAround } from "../draw/caption.js";
import { Occupancy } from "../draw/occupancy.js";
import { type Box, inset, type Pixels, reaches } from "../draw/painter.js";
import { blankPixels, imageSide, stamper } from "../map/images.js";
import type { Drawing } from "../view.js";
import { chosen, coloring } from "./points.js";

const MOST_SHOWN = 400;
/** After this many points in a row have found no place, the picture counts as full. */
const MOST_MISSES = 3000;
const IMAGE_SIZE = 24;
/** With more points in view than this, names keep their distance, so that the points show between them. */
const FEW_POINTS = 100;
/** The distance that names then keep, as a multiple of the font size. */
const CROWDED_GAP = 2;
const RING_RADIUS = 3.5;

/** Returns the points that may get a caption, with the most typical first. */
function candidates(drawing: Drawing, pixels: Float32Array, room: Box): number[] {
  const standsOut = chosen(drawing);
  const order = drawing.run.answers.typical?.points;
  const found: number[] = [];
  for (let rank = 0; rank < pixels.length / 3; rank++) {
    const point = order?.[rank] ?? rank;
    if (reaches(room, pixels[3 * point], pixels[3 * point + 1]) && standsOut?.(point) !== false) found.push(point);
  }
  return found;
}

/** Gives each point in turn the first of its `places` that is still free, and keeps `gap` pixels between them. */
function placed(points: number[], room: Box, gap: number, places: (point: number, taken: Occupancy) => Box[]) {
  const occupancy = new Occupancy(room);
  const taken: { point: number; box: Box }[] = [];
  let end = MOST_MISSES;
  for (let at = 0; at < Math.min(points.length, end) && taken.length < MOST_SHOWN; at++) {
    const box = places(points[at], occupancy).find((box) => occupancy.isFree(box));
    if (!box) continue;
    end = at + 1 + MOST_MISSES;
    occupancy.take(inset(box, -gap));
    taken.push({ point: points[at], box });
  }
  return taken;
}

/** Writes as many names as fit without overlap. Unless `placesFor` is given, a name goes beside its point. */
export function drawNames(drawing: Drawing, pixels: Float32Array, room: Box, placesFor?: CaptionPlaces): void {
  const { run, viewState } = drawing;
  if (drawing.parts && !viewState.bare) drawing.parts.captions = "names";
  if (drawing.isMeasuring) return;
  // The names would hide the marks of a chosen row's neighbors.
  if (viewState.bare || viewState.hidesCaptions || viewState.chosenRow !== undefined) return;
  const points = candidates(drawing, pixels, room);
  const gap = points.length > FEW_POINTS ? CROWDED_GAP * viewState.fontSize : 0;
  const textOf = (point: number) => captionOf(run.scene.names[point]);
  const places = (point: number, taken: Occupancy) => {
    const x = pixels[3 * point];
    const y = pixels[3 * point + 1];
    // In a crowd, most points lie near a name already, and skipping them saves measuring their names.
    if (!run.scene.names[point] || (gap > 0 && !taken.isFree({ x, y, width: 0, height: 0 }))) return [];
    return (placesFor ?? placesAround)([x, y], captionSize(textOf(point), viewState.fontSize));
  };
  const named = placed(points, room, gap, places);
  const isAmongMany = pixels.length > 3 * FEW_POINTS;
  for (const { point, box } of named)
    drawCaption(drawing, textOf(point), box, pixels[3 * point], isAmongMany || placesFor !== undefined);
  if (!gap || placesFor) return;
  // In a crowd, a ring tells which point a name belongs to.
  drawing.painter.path({ stroke: viewState.palette.tokens.ink }, (pen) => {
    for (const { point } of named) pen.circle(pixels[3 * point], pixels[3 * point + 1], RING_RADIUS);
  });
}

export const hasImages = (run: RunData): boolean =>
  (run.description.look === "image" || run.scene.is_picture || settingOf(run, "cell") === "image") &&
  imageSide(run) !== undefined;

/**
 * Caches the pixels of each image. The canvas painter reuses its bitmap for as long as the same pixels object lives.
 */
const images = new WeakMap<Float32Array, Map<string, Pixels>>();

/** Draws points as images. `spacing` is the least distance between two images, as a multiple of their size. */
export function drawImages(drawing: Drawing, pixels: Float32Array, room: Box, spacing: number): void {
  const { painter, run, viewState } = drawing;
  const vectors = run.answers.vectors?.values;
  const side = imageSide(run);
  if (drawing.parts) drawing.parts.captions = "images";
  if (!vectors || !side || viewState.hidesCaptions) return;
  const known = images.get(vectors) ?? new Map<string, Pixels>();
  images.set(vectors, known);
  const { colors, colorOf } = coloring(drawing);
  const dims = run.scene.features.length;
  const size = (IMAGE_SIZE * viewState.fontSize) / 13;
  const square = (x: number, y: number, side: number) => ({
    x: x - side / 2,
    y: y - side / 2,
    width: side,
    height: side,
  });
  const places = (point: number) => [square(pixels[3 * point], pixels[3 * point + 1], spacing * size)];
  for (const { point } of placed(candidates(drawing, pixels, room), room, 0, places)) {
    const ink = colors[colorOf(point)];
    const key = `${point} ${ink} ${viewState.palette.name}`;
    const image = known.get(key) ?? blankPixels(side, side, viewState.palette.tokens.surface);
    if (!known.has(key)) stamper(run, ink)(image, vectors.subarray(point * dims, (point + 1) * dims), 0, 0);
    known.set(key, image);
    painter.image(image, square(pixels[3 * point], pixels[3 * point + 1], size));
  }
}
