// Compares what every view draws with the SVG files in tests/snapshots. `npx vitest run views --update` rewrites them.

import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { CELL_LABELS } from "../www/engine/constants.ts";
import loadCore from "../www/engine/wasm/topodrape.js";
import { gifUrl, runsAt } from "../www/thumbnails.ts";
import { SvgPainter } from "../www/views/draw/svg.ts";
import { enlarged, WHOLE } from "../www/views/draw/zoom.ts";
import { VIEWS, viewOf } from "../www/views/index.ts";
import { cellKindOf } from "../www/views/map/index.ts";
import { DARK, LIGHT } from "../www/views/palette.ts";
import { LAYERS, layersOf } from "../www/views/stage/layers.ts";
import { cameraOf } from "../www/views/view.ts";

const BOX = { x: 0, y: 0, width: 360, height: 320 };
const END = Number.MAX_SAFE_INTEGER;

const LDE = "algorithm=lde&data=square&samples=80&rows=4&cols=5&steps=4000";
const CLUSTERED = "algorithm=lde&data=product&samples=200&rows=8&cols=8&steps=20000&start=pca";
const CLIMBED = `${CLUSTERED}&grouping=climb`;
const SOM = "algorithm=som&data=square&samples=80&rows=4&cols=5&steps=4000";
const IRIS = "algorithm=som&data=iris&rows=4&cols=5&steps=3000";
const KMEANS = "algorithm=kmeans&data=moons&samples=80&units=6";
const GAS = "algorithm=gng&data=ring&samples=80&units=12&steps=3000";
const ISOMAP = "algorithm=isomap&data=s-curve&samples=120&neighbors=6";
const SHEET = "algorithm=som&data=s-curve&samples=120&rows=4&cols=8&steps=4000";

const CORTEX = "algorithm=som&data=cortex&samples=50&rows=10&cols=10&width=0.8&steps=9000&selectivity=3";
const DRAWS = "algorithm=isotop&data=s-curve&samples=20&neighbors=4&join=yes&stepping=draws";

/**
 * Each key is the name of a snapshot file. `layers` sets the stage's layers, and `state` is added to the view state.
 */
const CASES = {
  stage: { preset: LDE },
  "stage-dark": { preset: LDE, state: { palette: DARK } },
  "stage-folded": { preset: SOM, step: 3 },
  "stage-single-step": { preset: SOM, step: 400 },
  "stage-focus": { preset: LDE, layers: "lattice,units", state: { focus: { unit: 7 } } },
  "stage-table": { preset: IRIS },
  "stage-3d-lattice": { preset: SHEET },
  "stage-3d-graph": { preset: ISOMAP },
  "stage-3d-single-step": { preset: SHEET, step: 400 },
  "layer-lattice": { preset: LDE, layers: "lattice" },
  "layer-graph": { preset: GAS, layers: "graph" },
  "layer-units": { preset: KMEANS, layers: "units" },
  "layer-kernels": { preset: LDE, layers: "kernels" },
  "layer-samples": { preset: KMEANS, layers: "samples" },
  "layer-density": { preset: LDE, layers: "density" },
  "layer-contours": { preset: "algorithm=lde&data=ring&samples=80&rows=2&cols=3&steps=2000", layers: "contours" },
  "layer-cells": { preset: KMEANS, layers: "cells" },
  "layer-clusters": { preset: CLUSTERED, layers: "samples,units,clusters" },
  embedding: { view: "embedding", preset: ISOMAP },
  curves: { view: "curves", preset: LDE },
  "curves-compared": { view: "curves", preset: `${SOM}&b.rate=0.02` },
  measures: { view: "measures", preset: LDE },
  estimate: { view: "estimate", preset: CLUSTERED },
  truth: { view: "truth", preset: CLUSTERED },
  error: { view: "error", preset: CLUSTERED },
  surface: { view: "surface", preset: CLUSTERED },
  radius: { view: "radius", preset: SOM },
  groups: { view: "groups", preset: `${IRIS}&groups=3` },
  "clusters-by-valleys": { view: "clusters", preset: `${IRIS}&groups=3` },
  clusters: { view: "clusters", preset: CLIMBED },
  plateau: { view: "plateau", preset: CLIMBED },
  umatrix: { view: "umatrix", preset: IRIS },
  "umatrix-rectangular": { view: "umatrix", preset: CLUSTERED },
  hits: { view: "hits", preset: IRIS },
  labels: { view: "labels", preset: IRIS },
  planes: { view: "planes", preset: IRIS },
  rnx: { view: "rnx", preset: ISOMAP },
  shepard: { view: "shepard", preset: "algorithm=mds&data=s-curve&samples=30" },
  pull: { view: "pull", preset: "algorithm=own-rule&rows=5&cols=5", step: 100 },
  spectrum: { view: "spectrum", preset: ISOMAP },
  "embedding-of-lattice": { view: "embedding", preset: `${IRIS}&lattice=hexagonal` },
  "embedding-false-neighbors": { view: "embedding", preset: "algorithm=pca&data=sphere&samples=400&color=false" },
  heights: { view: "heights", preset: CLUSTERED },
  "true-surface": { view: "true-surface", preset: CLUSTERED },
  "layer-names": { preset: "algorithm=som&data=cities", layers: "samples,lattice,names" },
  "embedding-images": { view: "embedding", preset: "algorithm=pca&data=digits", state: { paused: true } },
  "embedding-single-step": { view: "embedding", preset: DRAWS, step: 60 },
  eyes: { view: "eyes", preset: CORTEX },
  magnification: { view: "magnification", preset: "algorithm=som&data=slope&cols=20&steps=20000&width=4" },
  picture: { view: "picture", preset: "algorithm=kmeans&data=picture&pieces=patches&units=4&steps=3" },
  map: { view: "map", preset: `${IRIS}&lattice=hexagonal&groups=3` },
  "map-selected": { view: "map", preset: IRIS, state: { selection: { points: new Set([0, 100]) } } },
  "map-zoomed": { view: "map", preset: IRIS, state: { zooms: { map: { scale: 2, x: -1, y: 0 } } } },
  "map-without-lattice": { view: "map", preset: "algorithm=kmeans&data=digits&units=7&steps=3" },
  "cell-color": { view: "map", preset: "algorithm=som&data=colors&rows=4&cols=5&samples=50&steps=2000" },
  "cell-image": { view: "map", preset: "algorithm=som&data=digits&rows=3&cols=4&steps=2000&borders=no" },
  "cell-angle": { view: "map", preset: CORTEX },
  "cell-names": { view: "map", preset: "algorithm=som&data=animals&rows=5&cols=5&borders=no" },
  ...Object.fromEntries(
    ["bars", "curve", "labels", "column", "umatrix", "hits", "density", "groups"].map((cell) => [
      `cell-${cell}`,
      { view: "map", preset: `${IRIS}&groups=3&borders=no&cell=${cell}` },
    ]),
  ),
};

/** Rounds long numbers and puts each stroke of a path on its own line, so that diffs are easy to read. */
const tidied = (svg) =>
  `${svg.replace(/\d+\.\d{4,}/g, (number) => Number(number).toFixed(3)).replace(/ d="[^"]+"/g, (path) => path.replace(/(?<!")M/g, "\nM"))}\n`;

beforeAll(() => loadCore({ module_or_path: readFileSync("www/engine/wasm/topodrape_bg.wasm") }));

test.each(Object.entries(CASES))("%s is drawn as before", async (name, scene) => {
  const { view = "stage", preset, layers = "auto", step = END, state } = scene;
  const runs = runsAt(`${preset}&seed=1&views=${view}&layers=${layers}`, step, { watched: true });
  const [run] = runs;
  expect(viewOf(view).applies(run)).toBe(true);
  if (layers !== "auto") expect(layersOf(run)).toEqual(new Set(layers.split(",")));

  if (name.startsWith("cell-")) expect(`cell-${cellKindOf(run).id}`).toBe(name);

  const painter = new SvgPainter(gifUrl);
  const paused = name.endsWith("single-step");
  const viewState = { palette: LIGHT, fontSize: 11, camera: cameraOf(run), paused, ...state };
  painter.path({ fill: viewState.palette.tokens.surface }, (pen) => pen.rect(0, 0, BOX.width, BOX.height));
  viewOf(view).draw({ painter, box: BOX, run, runs, viewState });
  const svg = tidied(painter.document(BOX.width, BOX.height));
  expect(svg).not.toMatch(/Computing…|\bNaN\b|undefined/);
  await expect(svg).toMatchFileSnapshot(`snapshots/${name}.svg`);
});

test("every view, layer and kind of cell has a snapshot, and no snapshot is left over", () => {
  for (const { id } of VIEWS) expect(CASES[id] && (CASES[id].view ?? "stage"), `the case "${id}"`).toBe(id);
  for (const { id } of LAYERS) expect(CASES[`layer-${id}`]?.layers.split(","), `the case "layer-${id}"`).toContain(id);
  for (const id of Object.keys(CELL_LABELS)) expect(CASES).toHaveProperty([`cell-${id}`]);
  const leftOver = readdirSync("tests/snapshots").filter((file) => !(file.replace(/\.svg$/, "") in CASES));
  expect(leftOver).toEqual([]);
});

test("an embedding shows row numbers only when it is zoomed in", () => {
  const runs = runsAt("algorithm=pca&data=noise&samples=50&views=embedding", END, { watched: true });
  const [run] = runs;
  const numbersShown = (state) => {
    const painter = new SvgPainter(gifUrl);
    const viewState = { palette: LIGHT, fontSize: 11, camera: cameraOf(run), paused: true, ...state };
    viewOf("embedding").draw({ painter, box: BOX, run, runs, viewState });
    const svg = painter.document(BOX.width, BOX.height);
    return run.scene.names.filter((name) => svg.includes(`>${name}<`)).length;
  };
  expect(numbersShown({})).toBe(0);
  expect(numbersShown({ zooms: { embedding: enlarged(WHOLE, 1.6, [0.5, 0.5]) } })).toBeGreaterThan(5);
});
