// Tests that each gallery caption mentions only views, layers and curves that its entry shows.

import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { GALLERY } from "../www/content/gallery.ts";
import loadCore from "../www/engine/wasm/topodrape.js";
import { gifUrl, runsAt } from "../www/thumbnails.ts";
import { SvgPainter } from "../www/views/draw/svg.ts";
import { arranged, chosenViews, labViews, viewOf } from "../www/views/index.ts";
import { LIGHT } from "../www/views/palette.ts";
import { layersOf } from "../www/views/stage/layers.ts";

/** The size of the Curves view in the side column of a lab that is 1440 pixels wide. */
const CARD = { x: 0, y: 0, width: 338, height: 238 };

/** Phrases that occur in captions, each with the view, layer or curve that it refers to. */
const CITATIONS = [
  [/penalized likelihood/i, { curve: "Penalized log" }],
  [/held-out points/i, { curve: "Held-out accuracy" }],
  [/distortion/i, { curve: "Distortion" }],
  [/curves/i, { view: "curves" }],
  [/U-matrix/, { view: "umatrix" }],
  [/false neighbors/, { view: "rnx" }],
  [/the error (is largest at|falls)/i, { view: "error" }],
  [/arrows/, { view: "clusters" }],
  [/estimate the density/, { view: "estimate" }],
  [/kernels swell|circles?\b|radii of|each kernel|its kernels|its radius/i, { layer: "kernels" }],
  [/^(?!.*(Each cell|share a cell)).*\bcells?\b/m, { layer: "cells" }],
  [/Each cell|share a cell/, { view: "map" }],
  [/\bedges (learn|leap)/, { layer: "graph" }],
];

function curvesText(runs) {
  const painter = new SvgPainter(gifUrl);
  viewOf("curves").draw({ painter, box: CARD, run: runs[0], runs, viewState: { palette: LIGHT, fontSize: 11.5 } });
  return painter.document(CARD.width, CARD.height);
}

beforeAll(() => loadCore({ module_or_path: readFileSync("www/engine/wasm/topodrape_bg.wasm") }));

test("every kind of citation is in use", () => {
  for (const [words] of CITATIONS) expect(GALLERY.map(({ caption }) => caption).join("\n")).toMatch(words);
});

const citing = GALLERY.filter(({ caption }) => CITATIONS.some(([words]) => words.test(caption)));

test.each(citing)("$id shows what its caption cites", ({ caption, preset }) => {
  // By this step, every run has all its parts and the first values of its curves.
  const runs = runsAt(preset, 6, { watched: true });
  const { large, small } = arranged(runs, chosenViews(runs, labViews));
  const views = [...large, ...small].map(({ view }) => view.id);
  for (const [, { view, layer, curve }] of CITATIONS.filter(([words]) => words.test(caption))) {
    expect(views).toContain(view ?? (layer ? "stage" : "curves"));
    if (layer) expect([...layersOf(runs[0])]).toContain(layer);
    if (curve) expect(curvesText(runs)).toContain(curve);
  }
});
