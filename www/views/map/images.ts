// Draws vectors as small images. Grayscale images use the text color, and the patches of a picture use their own
// colors.

import { rgb } from "d3-color";
import type { RunData } from "../../engine/run-data.js";
import type { Pixels } from "../draw/painter.js";
import { type CellKind, centerOf } from "./cell-kind.js";

/** Returns the side in pixels of the square image that a vector forms, or undefined if it forms none. */
export function imageSide({ scene }: RunData): number | undefined {
  const side = Math.sqrt(scene.features.length / (scene.is_picture ? 3 : 1));
  return Number.isInteger(side) && side >= 3 ? side : undefined;
}

export function blankPixels(width: number, height: number, color: string): Pixels {
  const { r, g, b } = rgb(color);
  const rgba = new Uint8ClampedArray(4 * width * height);
  new Uint32Array(rgba.buffer).fill(new Uint32Array(new Uint8Array([r, g, b, 255]).buffer)[0]);
  return { rgba, width, height };
}

/** Returns a function that draws a vector's image into blank pixels, at the position `left`, `top`. */
export function stamper(run: RunData, ink: string) {
  const { ranges, is_picture } = run.scene;
  const side = imageSide(run) ?? 1;
  const low = Math.min(...ranges);
  const span = Math.max(...ranges) - low || 1;
  const { r, g, b } = rgb(ink);
  const levels = [r, g, b];
  return ({ rgba, width }: Pixels, vector: Float32Array, left: number, top: number): void => {
    for (let at = 0; at < side * side && at < vector.length; at++) {
      const first = 4 * ((top + Math.floor(at / side)) * width + left + (at % side));
      const share = (vector[at] - low) / span;
      for (let channel = 0; channel < 3; channel++) {
        const paper = rgba[first + channel];
        rgba[first + channel] = is_picture ? vector[3 * at + channel] : paper + share * (levels[channel] - paper);
      }
    }
  };
}

export const image: CellKind = {
  id: "image",
  applies: (run) => imageSide(run) !== undefined,
  needs: () => [{ kind: "codebook" }],
  keys: () => [],
  draw({ painter, run, viewState }, { grid, units }) {
    const { ink, surface } = viewState.palette.tokens;
    const stamp = stamper(run, ink);
    const margin = run.scene.is_picture ? 0 : 1;
    const span = (imageSide(run) ?? 1) + 2 * margin;
    const [across, down] = grid.pitch;
    // Draw one image per row of cells, because one image per cell would be far slower.
    for (const row of new Set(units.map((unit) => Math.floor(unit / grid.cols)))) {
      const first = row * grid.cols;
      const count = Math.min(grid.cols, grid.count - first);
      const pixels = { ...blankPixels(count * span, span, surface), crisp: run.scene.is_picture };
      for (let col = 0; col < count; col++) stamp(pixels, centerOf(run, first + col), col * span + margin, margin);
      const [x, y] = grid.center(first);
      painter.image(pixels, { x: x - across / 2, y: y - down / 2, width: count * across, height: down + 0.5 });
    }
    if (!run.scene.is_picture) return;
    painter.path({ stroke: surface, width: Math.max(across - grid.size, grid.size / 14) }, (pen) => {
      for (const unit of units)
        pen.rect(grid.center(unit)[0] - across / 2, grid.center(unit)[1] - down / 2, across, down);
    });
  },
};
