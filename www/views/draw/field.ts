// Draws a density on a square grid, as a heat map or as contour lines.

import { contours } from "d3-contour";
import { levelsOf, pixelsOf, type Ramp } from "../palette.js";
import type { Box, Ink, Painter, Pixels } from "./painter.js";

/** The values on a square grid, row by row from the bottom. */
export type Field = Float32Array;

export const sideOf = (field: Field): number => Math.round(Math.sqrt(field.length));

export function highest(...fields: (Field | undefined)[]): number {
  let most = 0;
  for (const field of fields) {
    for (let at = 0; field && at < field.length; at++) {
      if (field[at] > most) most = field[at];
    }
  }
  return most;
}

/** Rounds up to the next round number, so that a color scale does not flicker while a density changes. */
export function roundedUp(value: number): number {
  if (!(value > 0 && value < Infinity)) return 1;
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8].find((step) => step * power >= value * 0.9999) ?? 10);
}

const heats = new WeakMap<Field, { ramp: Ramp; high: number; pixels: Pixels }>();

export function drawHeat(painter: Painter, box: Box, field: Field, ramp: Ramp, low: number, high: number): void {
  let heat = heats.get(field);
  if (heat?.ramp !== ramp || heat.high !== high) {
    const side = sideOf(field);
    const table = pixelsOf(levelsOf(ramp));
    const colors = new Uint32Array(field.length);
    for (let at = 0; at < field.length; at++) {
      const level = Math.round((table.length - 1) * Math.min(Math.max((field[at] - low) / (high - low), 0), 1));
      colors[(side - 1 - Math.floor(at / side)) * side + (at % side)] = table[level];
    }
    heat = { ramp, high, pixels: { rgba: new Uint8ClampedArray(colors.buffer), width: side, height: side } };
    heats.set(field, heat);
  }
  painter.image(heat.pixels, box);
}

export const CONTOUR_STEPS = 8;
const outlines = new WeakMap<Field, number[][][]>();

/** Draws contour lines at equal intervals between 0 and `high`. */
export function drawContours(painter: Painter, box: Box, field: Field, high: number, ink: Ink): void {
  const side = sideOf(field);
  const levels = Array.from({ length: CONTOUR_STEPS - 1 }, (_, at) => (high * (at + 1)) / CONTOUR_STEPS);
  const trace = contours().size([side, side]).thresholds(levels);
  const rings = outlines.get(field) ?? trace(Array.from(field)).flatMap(({ coordinates }) => coordinates.flat());
  outlines.set(field, rings);
  painter.path(ink, (pen) => {
    for (const ring of rings) {
      ring.forEach(([x, y], at) => {
        pen[at ? "lineTo" : "moveTo"](box.x + (box.width * x) / side, box.y + box.height * (1 - y / side));
      });
    }
  });
}
