// Tests the order in which a phase diagram fills.

import { expect, test } from "vitest";
import { DiagramResults } from "../www/engine/phase/results.ts";

test("the corners come first, then a coarse grid, and every run comes once", () => {
  const axis = { values: [1, 2, 3, 4, 5, 6, 7, 8] };
  const results = new DiagramResults({ x: axis, y: axis, panels: ["SOM"], seeds: 3 });
  const places = results.cells.map(({ x, y }) => `${x}${y}`);
  expect(places.slice(0, 4)).toEqual(["00", "70", "07", "77"]);
  expect(places.slice(4, 9)).toEqual(["40", "04", "44", "74", "47"]);
  expect(new Set(results.missing().map(JSON.stringify)).size).toBe(192);
});
