// Draws the names or the images of points, wherever there is room for them.

import { type RunData, settingOf } from "../../engine/run-data.js";
import { type Box, type Pixels, reaches, textWidth } from "../draw/painter.js";
import { blankPixels, imageSide, stamper } from "../map/images.js";
import type { Drawing } from "../view.js";
import { chosen, coloring } from "./points.js";

const MOST_SHOWN = 400;
const IMAGE_SIZE = 24;
const ALIGNMENTS = ["right", "center", "left"] as const;

const overlaps = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** Places captions greedily. Each point in turn gets the first of its candidate `places` that is still free. */
function placed(
  drawing: Drawing,
  pixels: Float32Array,
  room: Box,
  places: (point: number, x: number, y: number) => Box[],
) {
  const standsOut = chosen(drawing);
  const taken: { point: number; box: Box }[] = [];
  const isFree = (box: Box) =>
    reaches(room, box.x, box.y) &&
    reaches(room, box.x + box.width, box.y + box.height) &&
    !taken.some((it) => overlaps(it.box, box));
  for (let point = 0; point < pixels.length / 3 && taken.length < MOST_SHOWN; point++) {
    const x = pixels[3 * point];
    const y = pixels[3 * point + 1];
    if (!reaches(room, x, y) || standsOut?.(point) === false) continue;
    const box = places(point, x, y).find(isFree);
    if (box) taken.push({ point, box });
  }
  return taken;
}

export function drawNames(drawing: Drawing, pixels: Float32Array, room: Box): void {
  const { painter, run, viewState } = drawing;
  if (viewState.bare) return;
  const size = viewState.fontSize;
  const height = 1.15 * size;
  const around = (point: number, x: number, y: number) => {
    const width = textWidth(run.scene.names[point], size);
    const corners = [
      [x + 8, y - height / 2],
      [x - 8 - width, y - height / 2],
      [x - width / 2, y - 5 - height],
      [x - width / 2, y + 5],
    ];
    return corners.map(([x, y]) => ({ x, y, width, height }));
  };
  for (const { point, box } of placed(drawing, pixels, room, around)) {
    // The text's width is only an estimate, so the name is aligned at the end that faces its point.
    const side = Math.sign(Math.round(box.x + box.width / 2 - pixels[3 * point]));
    const type = { color: viewState.palette.tokens.ink, size, align: ALIGNMENTS[side + 1] };
    painter.text(run.scene.names[point], box.x + (box.width * (1 - side)) / 2, box.y + height / 2, type);
  }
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
  if (!vectors || !side) return;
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
  for (const { point } of placed(drawing, pixels, room, (_, x, y) => [square(x, y, spacing * size)])) {
    const ink = colors[colorOf(point)];
    const key = `${point} ${ink} ${viewState.palette.name}`;
    const image = known.get(key) ?? blankPixels(side, side, viewState.palette.tokens.surface);
    if (!known.has(key)) stamper(run, ink)(image, vectors.subarray(point * dims, (point + 1) * dims), 0, 0);
    known.set(key, image);
    painter.image(image, square(pixels[3 * point], pixels[3 * point + 1], size));
  }
}
