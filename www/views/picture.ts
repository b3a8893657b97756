// Shows a picture beside its compressed copy, in which each pixel or patch is replaced by its unit's center.

import type { RunData } from "../engine/run-data.js";
import { counted, rounded } from "../engine/table/text.js";
import { drawNotice } from "./draw/legend.js";
import { type Box, bestColumns, fitted, inset, type Pixels, textWidth, tiles } from "./draw/painter.js";
import { type Drawing, unitCount, type View } from "./view.js";

function pixelsFrom(levels: Float32Array, width: number, height: number): Pixels {
  const rgba = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let at = 0; at < levels.length; at++) rgba[at + Math.floor(at / 3)] = levels[at];
  return { rgba, width, height, crisp: true };
}

function drawTitled({ painter, viewState }: Drawing, room: Box, pixels: Pixels, title: string): void {
  const { fontSize, palette, bare } = viewState;
  const place = fitted(inset(room, bare ? 0 : 1.7 * fontSize, 0, 0), pixels.width / pixels.height);
  const size = Math.min(fontSize, room.width / textWidth(title, 1));
  painter.image(pixels, place);
  if (!bare)
    painter.text(title, place.x + place.width / 2, place.y - 0.8 * fontSize, {
      color: palette.tokens.ink,
      size,
      align: "center",
    });
}

function costOf(run: RunData): string {
  const { bits_per_pixel = 0, error = 0 } = run.answers.picture ?? {};
  const held = run.scene.features.length > 3 ? `${unitCount(run)} patches` : counted(unitCount(run), "color");
  return `${held}: ${rounded(bits_per_pixel, 3)} bits per pixel, error ${rounded((100 * error) / 255, 2)}%`;
}

export const picture: View = {
  id: "picture",
  applies: (run) => run.scene.is_picture && unitCount(run) > 0,
  needs: () => [{ kind: "picture" }],
  aspect: () => 2,
  draw(drawing) {
    const { run, box, viewState } = drawing;
    const found = run.answers.picture;
    if (!found) return drawNotice(drawing, "Computing…");
    const { width, height } = found;
    // Compared runs leave out the original, because they are compared with each other.
    const count = run.label || viewState.bare ? 1 : 2;
    const places = tiles(box, count, bestColumns(box, count, width / (1.15 * height)), viewState.fontSize);
    if (count > 1)
      drawTitled(drawing, places[0], pixelsFrom(found.original, width, height), "The original: 24 bits per pixel");
    drawTitled(drawing, places[count - 1], pixelsFrom(found.rebuilt, width, height), costOf(run));
    return undefined;
  },
  describe: (run) => `The picture rebuilt from ${costOf(run)}.`,
};
