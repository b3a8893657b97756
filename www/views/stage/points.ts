// Draws the data's points. A point has the same color on the stage and in the embedding.

import { rgb } from "d3-color";
import { COLOR_LABELS } from "../../engine/constants.js";
import { type RunData, settingOf } from "../../engine/run-data.js";
import { counted } from "../../engine/table/text.js";
import type { Key } from "../draw/key.js";
import { inBatches } from "../draw/painter.js";
import { hasPlaces } from "../lattice-layout.js";
import { selectedPoints } from "../selection.js";
import type { Drawing, Looking } from "../view.js";
import { climbs, embeds, groupsRows, layersOf } from "./layers.js";

/** At most this many points are drawn. More would only darken the picture and slow down each frame. */
export const MOST_POINTS = 10_000;
const MOST_THUMBNAIL_POINTS = 1000;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
const SWATCH_SIDE = 80;
const SHADES = 24;
export const SLABS = 6;
const MOST_KEYS = 12;

interface Coloring {
  colors: string[];
  colorOf(point: number): number;
  keys: Key[];
  plain?: boolean;
}

const CUBE_SIDE = 6;
const CUBE = Array.from({ length: CUBE_SIDE ** 3 }, (_, at) => {
  const level = (channel: number) => (255 * (Math.floor(at / CUBE_SIDE ** channel) % CUBE_SIDE)) / (CUBE_SIDE - 1);
  return rgb(level(0), level(1), level(2)).formatHex();
});

function placeInCube(colors: Float32Array, point: number): number {
  const level = (channel: number) => Math.round((CUBE_SIDE - 1) * colors[3 * point + channel]);
  return level(0) + CUBE_SIDE * (level(1) + CUBE_SIDE * level(2));
}

const shadeLevels = new WeakMap<Float32Array, Uint8Array>();

function levelsOf(values: Float32Array, stride: number): Uint8Array {
  let levels = shadeLevels.get(values);
  if (!levels) {
    const picked = values.filter((_, at) => at % stride === 0);
    const low = picked.reduce((a, b) => Math.min(a, b));
    const high = picked.reduce((a, b) => Math.max(a, b));
    levels = Uint8Array.from(picked, (value) => Math.round(((SHADES - 1) * (value - low)) / (high - low || 1)));
    shadeLevels.set(values, levels);
  }
  return levels;
}

export function classKeys(names: string[], colors: string[]): Key[] {
  if (names.length > MOST_KEYS)
    return [{ label: `${counted(names.length, "label")}; colors repeat`, mark: "dot", color: colors[0] }];
  return names.map((label, at) => ({ label, mark: "dot", color: colors[at % colors.length] }));
}

/** Returns which kind of faulty neighbor colors the points, or undefined if they are colored by something else. */
export function faultsShown(run: RunData): "false" | "missing" | undefined {
  const kind = settingOf(run, "color");
  return (kind === "false" || kind === "missing") && hasPlaces(run) ? kind : undefined;
}

export function coloring({ run, viewState: { palette } }: Looking): Coloring {
  const { scene, answers } = run;
  const { groups, winners, faults } = answers;
  const kind = faultsShown(run);
  if (kind && faults) {
    const counts = faults[`${kind}_neighbors`];
    const colors = Array.from({ length: faults.judged + 1 }, (_, count) => palette.fault(count / faults.judged));
    const key = {
      label: COLOR_LABELS[kind],
      ramp: palette.fault,
      low: "0",
      high: `${faults.judged} of ${faults.judged}`,
    };
    return { colors, colorOf: (point) => counts[point], keys: [key] };
  }
  if (layersOf(run).has("clusters") && groups && (winners || groupsRows(run))) {
    const colors = palette.groups;
    const names = Array.from({ length: groups.count }, (_, at) => `${climbs(run) ? "Cluster" : "Group"} ${at + 1}`);
    const colorOf = (point: number) => groups.labels[winners?.units[point] ?? point] % colors.length;
    return { colors, colorOf, keys: classKeys(names, colors) };
  }
  if (run.description.look === "color")
    return { colors: CUBE, colorOf: (point) => placeInCube(scene.points, point), keys: [] };
  if (scene.classes.length && scene.class_names.length > 1) {
    const colors = palette.classes;
    return {
      colors,
      colorOf: (point) => scene.classes[point] % colors.length,
      keys: classKeys(scene.class_names, colors),
    };
  }
  if (scene.shades.length || embeds(run)) {
    const levels = scene.shades.length ? levelsOf(scene.shades, 1) : levelsOf(scene.points, 3);
    const words = scene.shades.length
      ? { label: "Along the shape", low: "start", high: "end" }
      : { label: "First axis", low: "low", high: "high" };
    const shades = Array.from({ length: SHADES }, (_, at) => palette.along(at / (SHADES - 1)));
    return { colors: shades, colorOf: (point) => levels[point], keys: [{ ...words, ramp: palette.along }] };
  }
  const color = palette.tokens.muted;
  return { colors: [color], colorOf: () => 0, keys: [{ label: "Sample", mark: "dot", color }], plain: true };
}

/**
 * Returns a test for whether a point is highlighted, because it is selected or belongs to the unit in focus. Returns
 * undefined if nothing is highlighted.
 */
export function chosen({ run, viewState }: Drawing): ((point: number) => boolean) | undefined {
  const { focus } = viewState;
  const selected = selectedPoints(run, viewState.selection);
  const units = run.scene.moves ? undefined : run.answers.winners?.units;
  if (selected) return (point) => selected.has(point);
  return focus?.unit !== undefined && units && run.scene.is_table ? (point) => units[point] === focus.unit : undefined;
}

/** Returns the index of the depth slab that contains `depth`. The farthest slab has index 0. */
export const slabAt = (depth: number): number =>
  Math.min(SLABS - 1, Math.max(0, Math.floor((depth + 1) * (SLABS / 2))));

/**
 * Draws the points. `quiet` makes them smaller and fainter, for when the units matter more. If `slab` is given, only
 * the points in that depth slab are drawn.
 */
export function drawPoints(drawing: Drawing, pixels: Float32Array, side: number, quiet: boolean, slab?: number): void {
  const { colors, colorOf, plain } = coloring(drawing);
  const stride = Math.ceil(pixels.length / 3 / (drawing.viewState.isThumbnail ? MOST_THUMBNAIL_POINTS : MOST_POINTS));
  const count = Math.floor(pixels.length / 3 / stride);
  const shown: number[] = [];
  for (let item = 0; item < count; item++) {
    // The offset within each stride varies. Otherwise a table whose rows cycle through the classes could show only one
    // class.
    const point = stride > 1 ? item * stride + Math.floor(stride * ((item * GOLDEN_RATIO) % 1)) : item;
    if (slab === undefined || slabAt(pixels[3 * point + 2]) === slab) shown.push(point);
  }
  const colored = quiet ? { size: 0.1, alpha: 0.6 } : { size: 0.17, alpha: 0.9 };
  const size = plain ? 0.07 : colored.size;
  const radius = Math.min(Math.max((side / Math.sqrt(count)) * size, 0.8), side / 130 + 0.8);
  const usualAlpha = plain && side > SWATCH_SIDE ? 0.42 : colored.alpha;
  const standsOut = chosen(drawing);
  const alpha = standsOut ? 1 : usualAlpha;
  // Faded points are drawn first, and then the other points from far to near.
  const slabOf = (point: number) => (standsOut && !standsOut(point) ? 0 : 1 + slabAt(pixels[3 * point + 2]));
  inBatches(
    drawing.painter,
    shown.length,
    (item) => slabOf(shown[item]) * colors.length + (colorOf(shown[item]) || 0),
    (batch) => ({ fill: colors[batch % colors.length], alpha: batch < colors.length ? 0.14 : alpha }),
    (pen, item) => pen.dot(pixels[3 * shown[item]], pixels[3 * shown[item] + 1], radius),
  );
}
