// Measures the flashes of real views over their first seconds. scripts/flashes.js measures more runs for longer.

import { afterAll, beforeAll, expect, test } from "vitest";
import { openFilming } from "../flashes/browser.js";
import { LIMIT } from "../flashes/measure.js";
import { RUNS } from "../flashes/runs.js";

let filming;

beforeAll(async () => {
  filming = await openFilming();
});

afterAll(() => filming?.close());

test.each([
  ["The home page's first run", "light"],
  ["SOM that stays folded, with red shading", "dark"],
])("%s would flash in the %s theme, and the guard keeps it below the limit", async (name, theme) => {
  const options = { preset: RUNS[name], theme };
  const unguarded = await filming.film({ ...options, seconds: 1, isGuarded: false });
  expect(unguarded.general.sameSecond).toBeGreaterThan(LIMIT);
  const { general, red, picturesPerSecond } = await filming.film({ ...options, seconds: 2.5 });
  expect(general.sameSecond).toBeLessThan(LIMIT);
  expect(red.sameSecond).toBeLessThan(LIMIT);
  expect(picturesPerSecond).toBeGreaterThanOrEqual(5);
});
