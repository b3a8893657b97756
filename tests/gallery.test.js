// Tests each gallery caption against its figure. The files in tests/gallery pair phrases of each caption with checks, and
// every sentence must contain such a phrase.

import { afterEach, beforeAll, describe, expect, test } from "vitest";
import { GALLERY } from "../www/content/gallery.ts";
import { layoutOf } from "../www/lab/layout.ts";
import { layersOf } from "../www/views/stage/layers.ts";
import { OF_EMBEDDINGS } from "./gallery/embeddings.js";
import { BACKGROUND, closeRuns, drawn, figureOf, load } from "./gallery/figure.js";
import { OF_LATTICES } from "./gallery/lattices.js";
import { OF_SOURCES } from "./gallery/sources.js";

const CLAIMS = { ...OF_LATTICES, ...OF_EMBEDDINGS, ...OF_SOURCES };

/** The size of the Curves view in the side column of a lab that is 1440 pixels wide. */
const CARD = { width: 338, height: 238 };

/** Phrases that occur in captions, each with the view, layer or curve that it refers to. */
const CITATIONS = [
  [/penalized likelihood/i, { curve: "Penalized log" }],
  [/held-out points/i, { curve: "Held-out accuracy" }],
  [/distortion/i, { curve: "Distortion" }],
  [/quantization error/i, { curve: "Quantization error" }],
  [/curves/i, { view: "curves" }],
  [/the chart/i, { view: "rnx" }],
  [/U-matrix/, { view: "umatrix" }],
  [/the error (is largest at|falls)/i, { view: "error" }],
  [/arrows/, { view: "clusters" }],
  [/estimate the density/, { view: "estimate" }],
  [/kernels swell|circles?\b|tune the radii|each kernel|its kernels/i, { layer: "kernels" }],
  [/^(?!.*(Each cell|share a cell)).*\bcells?\b/m, { layer: "cells" }],
  [/Each cell|share a cell/, { view: "map" }],
  [/\bedges (learn|leap)/, { layer: "graph" }],
];

const sentencesOf = (caption) => caption.split(/(?<!Fig\.|eq\.)(?<=\.) /);
const figureOfEntry = (id) => figureOf(GALLERY.find((entry) => entry.id === id).preset);

beforeAll(load);
afterEach(closeRuns);

test("every kind of citation is in use, and no claims are left over", () => {
  for (const [words] of CITATIONS) expect(GALLERY.map(({ caption }) => caption).join("\n")).toMatch(words);
  expect(Object.keys(CLAIMS).sort()).toEqual(GALLERY.map(({ id }) => id).sort());
});

describe.each(GALLERY)("$id", ({ id, caption, preset }) => {
  const claims = Object.entries(CLAIMS[id] ?? {});
  const checks = claims.filter(([, check]) => check !== BACKGROUND);
  const citations = CITATIONS.filter(([words]) => words.test(caption)).map(([, cited]) => cited);

  test("has a check for every sentence", () => {
    expect(checks.length).toBeGreaterThan(0);
    for (const [phrase] of claims) expect(caption).toContain(phrase);
    const isUnchecked = (sentence) => !claims.some(([phrase]) => sentence.includes(phrase));
    expect(sentencesOf(caption).filter(isUnchecked)).toEqual([]);
  });

  test("shows what its caption cites without scrolling, under the names that the caption uses", () => {
    // By step 6, every run has all its parts and the first values of its curves.
    const runs = citations.length ? figureOf(preset).watched(6) : figureOf(preset).at(0);
    const titles = runs.map(({ description }) => description.name).join();
    for (const name of caption.match(/\b[A-Z]{3,}\b/g) ?? []) expect(titles).toContain(name);
    for (const isFull of [false, true]) {
      const { large, small, side } = layoutOf(runs, isFull);
      const onScreen = [...large, ...(side === "beside" ? small.slice(0, 3) : [])].map(({ view }) => view.id);
      for (const { view, layer, curve } of citations) {
        expect(onScreen).toContain(view ?? (layer ? "stage" : "curves"));
        if (layer) expect([...layersOf(runs[0])]).toContain(layer);
        if (curve) expect(drawn("curves", runs, {}, CARD).texts.join()).toContain(curve);
      }
    }
  });

  test("does what its caption says", () => {
    const figure = figureOf(preset);
    for (const [phrase, check] of checks) expect.soft(() => check(figure, figureOfEntry), phrase).not.toThrow();
  });
});
