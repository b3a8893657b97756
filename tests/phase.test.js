// Tests the order in which a phase diagram fills, and what the gallery says about its diagram.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { GALLERY } from "../www/content/gallery.ts";
import { DiagramResults } from "../www/engine/phase/results.ts";
import loadCore from "../www/engine/wasm/topodrape.js";
import { filledDiagram } from "../www/thumbnails.ts";

test("the corners come first, then a coarse grid, and every run comes once", () => {
  const axis = { values: [1, 2, 3, 4, 5, 6, 7, 8] };
  const results = new DiagramResults({ x: axis, y: axis, panels: ["SOM"], seeds: 3 });
  const places = results.cells.map(({ x, y }) => `${x}${y}`);
  expect(places.slice(0, 4)).toEqual(["00", "70", "07", "77"]);
  expect(places.slice(4, 9)).toEqual(["40", "04", "44", "74", "47"]);
  expect(new Set(results.missing().map(JSON.stringify)).size).toBe(192);
});

test("in the gallery's diagram, a wide neighborhood disentangles, and a high rate makes up for a narrower one", async () => {
  await loadCore({ module_or_path: readFileSync("www/engine/wasm/topodrape_bg.wasm") });
  const results = filledDiagram(GALLERY.find(({ id }) => id === "phase").preset);
  const passes = (x, y) => results.tally({ panel: 0, x, y }).passes;
  const rows = results.diagram.y.values.map((_, y) => y);
  const narrowestThatWorks = (y) => results.diagram.x.values.findIndex((_, x) => passes(x, y) > 5);
  for (const y of rows) expect([passes(0, y), passes(7, y) > 5]).toEqual([0, true]);
  expect(narrowestThatWorks(rows.at(-1))).toBeLessThan(narrowestThatWorks(0));
}, 120_000);
