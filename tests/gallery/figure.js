// Opens a preset as the lab does, and measures what its views are given to draw.

import { readFileSync } from "node:fs";
import { deviation, least, mean, range, rank } from "d3-array";
import { coreData } from "../../www/engine/host/core-data.ts";
import { runToEnd, withFloatArrays } from "../../www/engine/host/jobs.ts";
import { settingOf } from "../../www/engine/run-data.ts";
import loadCore, { data_of } from "../../www/engine/wasm/topodrape.js";
import { filledDiagram } from "../../www/thumbnails.ts";
import { RecordingPainter } from "../../www/views/draw/recording.ts";
import { viewOf } from "../../www/views/index.ts";
import { LIGHT } from "../../www/views/palette.ts";
import { cameraOf } from "../../www/views/view.ts";

export { settingOf };

export const load = () => loadCore({ module_or_path: readFileSync("www/engine/wasm/topodrape_bg.wasm") });

/** Marks a sentence that explains a method or a source, and claims nothing about the figure. */
export const BACKGROUND = Symbol("background");

const END = Number.MAX_SAFE_INTEGER;
const TABLES = import.meta.glob("../../data/*.csv", { query: "?raw", import: "default", eager: true });
const handles = [];

/** Frees the runs that were opened so far. */
export const closeRuns = () => handles.splice(0).map((handle) => handle.free());

/** Returns the runs of a preset at a step. Each answer is computed when it is first read. */
function runsOf(preset, step, isWatched, label = "") {
  const text = TABLES[`../../data/${data_of(preset)}.csv`];
  const source = coreData(text ? { kind: "text", text } : undefined);
  const run = runToEnd(source.open(preset));
  handles.push(run, source);
  const description = run.describe();
  if (description.runs.length) return description.runs.flatMap((it) => runsOf(it.preset, step, isWatched, it.label));
  const scene = withFloatArrays(runToEnd(run.scene()));
  if (isWatched) {
    run.watch(1);
    while (!run.advance(step - 1));
    while (!run.advance(step));
  } else run.advance_by(step);
  const ask = (question) => withFloatArrays(runToEnd(run.ask(question)));
  const answers = new Proxy({}, { get: (known, kind) => (known[kind] ??= ask({ kind, full: true })) });
  return [{ label, description, scene, frame: withFloatArrays(run.frame()), answers, ask }];
}

/** `runs` are the figure's runs at their end, and `run` is the first of them. */
export function figureOf(preset) {
  let ended;
  let diagram;
  return {
    get diagram() {
      diagram ??= filledDiagram(preset);
      return diagram;
    },
    get runs() {
      ended ??= runsOf(preset, END, false);
      return ended;
    },
    get run() {
      return this.runs[0];
    },
    at: (step) => runsOf(preset, step, false),
    /** The runs with their learning curves, and with the details of their last step. */
    watched: (step = END) => runsOf(preset, step, true),
    with(changes) {
      const keys = new Map([...new URLSearchParams(preset), ...new URLSearchParams(changes)]);
      return figureOf(String(new URLSearchParams([...keys].filter(([, value]) => value))));
    },
  };
}

/** Draws a view, and returns the painter's calls, the numbers of its strokes, its texts and its probe. */
export function drawn(id, runs, state = {}, size = { width: 600, height: 500 }) {
  const painter = new RecordingPainter();
  const viewState = { palette: LIGHT, fontSize: 11.5, camera: cameraOf(runs[0]), ...state };
  const probe = viewOf(id).draw({ painter, box: { x: 0, y: 0, ...size }, run: runs[0], runs, viewState });
  const flattened = (calls) => calls.flatMap((call) => (call.calls ? flattened(call.calls) : call));
  const calls = flattened(painter.recording.calls);
  return { calls, strokes: painter.recording.strokes, texts: calls.flatMap(({ text }) => text ?? []), probe };
}

export const chunks = (values, size) => range(0, values.length, size).map((at) => [...values.slice(at, at + size)]);
export const centers = ({ frame }) => chunks(frame.centers, 3);
export const points = ({ frame, scene }) => chunks(frame.points ?? scene.points, 3);
export const places = ({ frame }) => chunks(frame.embedding, 2);
export const edges = ({ frame }) => chunks(frame.edges, 2);
export const codebook = ({ answers, scene }) => chunks(answers.codebook.values, scene.features.length);
export const measure = ({ answers }, key) => answers.measures.measures.find((it) => it.key === key).value;
export const curve = ({ frame }, key) => [...frame.curves.find((it) => it.key === key).values];
export const meanRadius = ({ frame }) => mean(frame.radii);

/** The share of the lattice's triangles that are drawn as folded. */
export const folded = ({ frame: { folded, lattice } }) => folded.length / 6 / (lattice.rows - 1) / (lattice.cols - 1);

export const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));
export const middle = (cloud) => cloud[0].map((_, axis) => mean(cloud, (point) => point[axis]));
export const nearest = (cloud, point) => least(cloud, (other) => (other === point ? Infinity : distance(other, point)));
export const gapTo = (cloud, point) => distance(nearest(cloud, point), point);
export const share = (items, holds) => items.filter(holds).length / items.length;
export const ofClass = ({ scene }, cloud, label) => cloud.filter((_, at) => scene.classes[at] === label);
export const rises = (values) => values.every((value, at) => at === 0 || value > values[at - 1]);

/** The root mean square distance of a cloud's points from their mean. */
export function spread(cloud) {
  const center = middle(cloud);
  return Math.sqrt(mean(cloud, (point) => distance(point, center) ** 2));
}

export function correlation(xs, ys) {
  const [x0, y0] = [mean(xs), mean(ys)];
  return mean(xs, (x, at) => (x - x0) * (ys[at] - y0)) / (deviation(xs) * deviation(ys));
}

/** The share of the units that have a sample within a tenth of the data's spread. */
export function shareOnData(run) {
  const samples = points(run);
  const reach = 0.1 * spread(samples);
  return share(centers(run), (center) => gapTo(samples, center) < reach);
}

/** The mean distance between the vectors of lattice neighbors, relative to the spread of all units' vectors. */
export function roughness(run) {
  const vectors = codebook(run);
  return mean(edges(run), ([a, b]) => distance(vectors[a], vectors[b])) / spread(vectors);
}

/** The share of points whose nearest neighbor in the embedding has the same label. */
export function agreement(run) {
  const cloud = places(run);
  const { classes } = run.scene;
  const some = range(0, cloud.length, Math.ceil(cloud.length / 300));
  return share(some, (at) => classes[cloud.indexOf(nearest(cloud, cloud[at]))] === classes[at]);
}

/** How closely the colors along a roll follow a straight direction in the embedding, from 0 to 1. */
export function unrolled(run) {
  const cloud = places(run);
  const order = [...rank(run.scene.shades)];
  const along = (angle) => [...rank(cloud.map(([x, y]) => x * Math.cos(angle) + y * Math.sin(angle)))];
  return Math.max(...range(0, Math.PI, Math.PI / 36).map((angle) => Math.abs(correlation(along(angle), order))));
}

/** The variation of the points' distances from their mean, which is near 0 for a ring. */
export function ringError(cloud) {
  const center = middle(cloud);
  const radii = cloud.map((point) => distance(point, center));
  return deviation(radii) / mean(radii);
}

/** The mean saturation of the colors of the map's cells, from 0 to 255. */
export function colorfulness(run) {
  const { rgba } = drawn("map", [run]).calls.find(({ kind }) => kind === "image").pixels;
  return mean(chunks(rgba, 4), ([r, g, b]) => Math.max(r, g, b) - Math.min(r, g, b));
}
