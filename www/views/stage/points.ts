// Draws the data's points. A point has the same color on the stage and in the embedding.

import { rgb } from "d3-color";
import { COLOR_LABELS } from "../../engine/constants.js";
import { type RunData, settingOf } from "../../engine/run-data.js";
import type { Question } from "../../engine/types.js";
import { colorColumn, columnAt, columnScale, columnsQuestion } from "../column-colors.js";
import { type Key, remark } from "../draw/key.js";
import { inBatches, reaches } from "../draw/painter.js";
import { SHAPE_COUNT, shapeAt, traceShape } from "../draw/shapes.js";
import { classKeys } from "../label-marks.js";
import { hasPlaces } from "../lattice-layout.js";
import { selectedPoints } from "../selection.js";
import type { Drawing, Looking } from "../view.js";
import { drawEmblems } from "./emblems.js";
import { canHaveGroups, climbs, embeds, groupQuestions, groupsRows, layersOf } from "./layers.js";

/** The screen shows at most this many points, because more would slow down each frame. An export shows them all. */
export const MOST_POINTS = 10_000;
const MOST_THUMBNAIL_POINTS = 1000;
/** A selection of up to this many points is drawn with dots that are large enough to be found. */
const MOST_ENLARGED_POINTS = 100;
/** A point this many pixels outside the panel can still reach into it. */
const MARGIN = 10;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
/** A crowd is drawn in rounds of about this many points of all colors, so that the last color does not bury the others. */
const ROUND_POINTS = 2000;
const SWATCH_SIDE = 80;
const SHADES = 24;
export const SLABS = 6;
/** Shapes with a smaller radius, in pixels, could not be told apart. */
const LEAST_SHAPE_RADIUS = 2.3;

interface Coloring {
  colors: string[];
  colorOf(point: number): number;
  /** This is defined only if the colors alone cannot tell the categories apart. */
  shapeOf?(point: number): number;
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

/** Colors the points by category. `categoryOf` gives a point's index in `names`. */
export function byCategory(names: string[], colors: string[], categoryOf: (point: number) => number): Coloring {
  return {
    colors,
    colorOf: (point) => categoryOf(point) % colors.length,
    shapeOf: names.length > colors.length ? (point) => shapeAt(colors, categoryOf(point)) : undefined,
    keys: classKeys(names, colors),
  };
}

/** Returns which kind of faulty neighbor colors the points, or undefined if they are colored by something else. */
export function faultsShown(run: RunData): "false" | "missing" | undefined {
  const kind = settingOf(run, "color");
  return (kind === "false" || kind === "missing") && hasPlaces(run) ? kind : undefined;
}

/** Whether the points are colored by their groups, once those are known. */
export function colorsByGroup(run: RunData): boolean {
  const kind = settingOf(run, "color");
  return kind === "groups" ? canHaveGroups(run) : kind !== "column" && layersOf(run).has("clusters");
}

/** Returns the questions whose answers color the points. */
export function colorQuestions(run: RunData): Question[] {
  if (faultsShown(run)) return [{ kind: "faults" }];
  if (colorColumn(run) !== undefined) return [columnsQuestion(run)];
  if (!colorsByGroup(run)) return [];
  return groupsRows(run) ? groupQuestions(run) : [...groupQuestions(run), { kind: "winners" }];
}

/** Until the colors that the user chose are known, the points are gray. Other colors could be mistaken for them. */
function undecided({ viewState }: Looking, reason: string): Coloring {
  return { colors: [viewState.palette.tokens.muted], colorOf: () => 0, keys: [remark(reason)] };
}

function byColumn(looking: Looking, index: number): Coloring {
  const column = columnAt(looking.run, index);
  if (!column) return undecided(looking, "Reading the column…");
  const { colors, keys, colorOf, shapeOf } = columnScale(looking, column);
  const { values } = column;
  return {
    colors,
    keys,
    colorOf: (point) => colorOf(values[point]),
    shapeOf: shapeOf && ((point) => shapeOf(values[point])),
  };
}

export function coloring(looking: Looking): Coloring {
  const { run } = looking;
  const { palette } = looking.viewState;
  const { scene, answers } = run;
  const { groups, winners, faults } = answers;
  const column = colorColumn(run);
  if (column !== undefined) return byColumn(looking, column);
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
  if (colorsByGroup(run) && groups && (winners || groupsRows(run))) {
    const names = Array.from({ length: groups.count }, (_, at) => `${climbs(run) ? "Cluster" : "Group"} ${at + 1}`);
    return byCategory(names, palette.groups, (point) => groups.labels[winners?.units[point] ?? point]);
  }
  if (settingOf(run, "color") === "groups" && canHaveGroups(run))
    return undecided(looking, groupQuestions(run).length ? "Finding the groups…" : "Groups show when the run ends");
  if (run.description.look === "color")
    return { colors: CUBE, colorOf: (point) => placeInCube(scene.points, point), keys: [] };
  if (scene.classes.length && scene.class_names.length > 1)
    return byCategory(scene.class_names, palette.classes, (point) => scene.classes[point]);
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
  // The neighbors of a chosen row must keep their colors, even if they are not selected.
  if (viewState.chosenRow !== undefined) return undefined;
  const selected = selectedPoints(run, viewState.selection);
  const units = run.scene.moves ? undefined : run.answers.winners?.units;
  if (selected) return (point) => selected.has(point);
  return focus?.unit !== undefined && units && run.scene.is_table ? (point) => units[point] === focus.unit : undefined;
}

/** Returns the index of the depth slab that contains `depth`. The farthest slab has index 0. */
export const slabAt = (depth: number): number =>
  Math.min(SLABS - 1, Math.max(0, Math.floor((depth + 1) * (SLABS / 2))));

/**
 * Returns the points to draw: those in view, or a sample of them if they are too many. The highlighted points are
 * sampled on their own, so that a few of them are never lost among the others.
 */
function sampled({ box, viewState }: Drawing, pixels: Float32Array, standsOut?: (point: number) => boolean): number[] {
  const others: number[] = [];
  const highlighted: number[] = [];
  for (let point = 0; point < pixels.length / 3; point++) {
    const isInView = reaches(box, pixels[3 * point], pixels[3 * point + 1], MARGIN);
    if (isInView) (standsOut?.(point) ? highlighted : others).push(point);
  }
  const most = viewState.isThumbnail ? MOST_THUMBNAIL_POINTS : MOST_POINTS;
  // The multiples of the golden ratio are even in any cycle, so rows that cycle through the classes keep every class.
  const sample = (all: number[]) =>
    viewState.printed || all.length <= most
      ? all
      : all.filter((point) => (point * GOLDEN_RATIO) % 1 < most / all.length);
  return sample(others).concat(sample(highlighted));
}

/**
 * Draws the points. `quiet` makes them smaller and fainter, for when the units matter more. If `slab` is given, only
 * the points in that depth slab are drawn.
 */
export function drawPoints(drawing: Drawing, pixels: Float32Array, side: number, quiet: boolean, slab?: number): void {
  if (drawing.isMeasuring) return;
  const { colors, colorOf, shapeOf, plain } = coloring(drawing);
  const standsOut = chosen(drawing);
  const inView = sampled(drawing, pixels, standsOut);
  const count = inView.length;
  const shown = slab === undefined ? inView : inView.filter((point) => slabAt(pixels[3 * point + 2]) === slab);
  const colored = quiet ? { size: 0.1, alpha: 0.6 } : { size: 0.17, alpha: 0.9 };
  const size = plain ? 0.07 : colored.size;
  const leastRadius = shapeOf ? LEAST_SHAPE_RADIUS : 0.8;
  const radius = Math.min(Math.max((side / Math.sqrt(count)) * size, leastRadius), side / 130 + leastRadius);
  const usualAlpha = plain && side > SWATCH_SIDE ? 0.42 : colored.alpha;
  const selected = drawing.viewState.selection?.points;
  const isFew = selected !== undefined && selected.size <= MOST_ENLARGED_POINTS;
  const radiusOf = (point: number) =>
    isFew && selected.has(point) ? Math.max(radius, Math.min(side / 110, 4)) : radius;
  const alpha = standsOut ? 1 : usualAlpha;
  const isFaded = (point: number) => standsOut !== undefined && !standsOut(point);
  const markCount = colors.length * (shapeOf ? SHAPE_COUNT : 1);
  const rounds = plain ? 1 : Math.ceil(count / ROUND_POINTS);
  const roundOf = (point: number) => Math.floor(rounds * ((point * Math.SQRT2) % 1));
  // Faded points are drawn first, and then the other points from far to near.
  const layerOf = (point: number) => (isFaded(point) ? 0 : 1 + rounds * slabAt(pixels[3 * point + 2]) + roundOf(point));
  const shapeOfItem = (item: number) => shapeOf?.(shown[item]) || 0;
  inBatches(
    drawing.painter,
    shown.length,
    (item) => layerOf(shown[item]) * markCount + shapeOfItem(item) * colors.length + (colorOf(shown[item]) || 0),
    (batch) => ({ fill: colors[batch % colors.length], alpha: batch < markCount ? 0.14 : alpha }),
    (pen, item) => {
      const point = shown[item];
      traceShape(pen, shapeOfItem(item), pixels[3 * point], pixels[3 * point + 1], radiusOf(point));
    },
  );
  if (shapeOf && !quiet && drawing.viewState.paused)
    drawEmblems(drawing, pixels, standsOut ? shown.filter(standsOut) : shown, { colors, colorOf, shapeOf });
}
