// Runs the presets of the course on the core. Each distinct run is trained only once.

import { readFileSync } from "node:fs";
import { runToEnd, withFloatArrays } from "../../www/engine/host/jobs.ts";
import * as core from "../../www/engine/wasm/topodrape.js";

export const END = Number.MAX_SAFE_INTEGER;

const TABLES = ["animals", "iris", "wine", "digits"];
const trained = new Map();
let displayKeys;

export function open(preset) {
  const table = TABLES.find((id) => id === core.data_of(preset));
  const data = table ? core.Data.of_text(readFileSync(`data/${table}.csv`, "utf8"), "utf-8") : core.Data.of_preset();
  return runToEnd(data.open(preset));
}

export function describe(preset) {
  const run = open(preset);
  const description = run.describe();
  run.free();
  return description;
}

/** Returns the preset without the keys that only say how the run is shown. */
function withoutDisplay(preset) {
  displayKeys ??= core.catalog().general.flatMap(({ key, section }) => (section === "display" ? [key] : []));
  const isShown = (pair) => displayKeys.includes(pair.split("=")[0]);
  return preset
    .split("&")
    .filter((pair) => !isShown(pair))
    .sort()
    .join("&");
}

/** Returns the preset of a figure at a stop. A stop that changes only the display keeps the figure's edits. */
export function presetAt(preset, { changes, display_changes }) {
  if (changes !== display_changes) return core.changed(preset, changes);
  const run = open(preset);
  const shown = run.preset_with(changes);
  run.free();
  return shown;
}

function train(preset, step) {
  const run = open(preset);
  run.advance_by(step);
  const outcome = runToEnd(run.outcome());
  const scene = withFloatArrays(runToEnd(run.scene()));
  const frame = withFloatArrays(run.frame());
  const planar = (_, at) => [scene.points[3 * at], scene.points[3 * at + 1]];
  return {
    ...outcome,
    ...outcome.measures,
    scene,
    frame,
    /** The first two coordinates of each sample that the stage draws. */
    samples: Array.from({ length: scene.points.length / 3 }, planar),
    /** The triangles and the links that the stage draws in red. */
    redTriangles: frame.folded.length / 3,
    redLinks: frame.shortcuts.length,
    ask: (kind, more) => withFloatArrays(runToEnd(run.ask({ kind, ...more }))),
  };
}

function trainOnce(preset, step) {
  const key = `${step} ${withoutDisplay(preset)}`;
  if (!trained.has(key)) trained.set(key, train(preset, step));
  return trained.get(key);
}

/**
 * Returns a figure's first run at a step, with its result and its measures as fields. `b` is its second run. `at`, `with`
 * and `seeds` give the same figure at another step, with other settings, and with the seeds from 1 to `count`.
 */
export function figureAt(preset, step) {
  const { runs } = describe(preset);
  const [first, b] = (runs.length ? runs.map((it) => it.preset) : [preset]).map((own) => trainOnce(own, step));
  const changed = (changes) => figureAt(core.changed(preset, changes), step);
  return {
    ...first,
    b,
    at: (other) => figureAt(preset, other),
    with: changed,
    seeds: (count) => Array.from({ length: count }, (_, at) => changed(`seed=${at + 1}`)),
  };
}

/** Returns the number of seeds with which a preset meets its goal, and the number that an exercise needs. */
export function passesOf(preset) {
  const run = open(preset);
  const { seeds, passes_needed } = run.describe().exercise;
  const attempts = Array.from({ length: seeds }, (_, at) => runToEnd(run.attempt(at + 1)));
  run.free();
  return { passes: attempts.filter(({ passed }) => passed).length, needed: passes_needed };
}
