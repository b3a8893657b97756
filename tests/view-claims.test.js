// Tests that views do not show more, or something else, than the numbers behind them hold.

import { max } from "d3-array";
import { afterEach, beforeAll, expect, test } from "vitest";
import { shareAt, ticksOf } from "../www/engine/playback/pace.ts";
import { layoutOf } from "../www/lab/layout.ts";
import { viewOf } from "../www/views/index.ts";
import { LIGHT } from "../www/views/palette.ts";
import { sharedKeys, shareLegend } from "../www/views/shared-legend.ts";
import { chunks, closeRuns, colorfulness, drawn, figureOf, load } from "./gallery/figure.js";

beforeAll(load);
afterEach(closeRuns);

test("the cortex is gray while its units prefer no angle", () => {
  const cortex = figureOf("algorithm=som&data=cortex&rows=24&cols=24&width=1&steps=30000");
  expect(colorfulness(cortex.at(0)[0])).toBeLessThan(10);
  expect(colorfulness(cortex.with("selectivity=0").run)).toBe(0);
  expect(colorfulness(cortex.run)).toBeGreaterThan(80);
});

test("Isomap is described as laid out only once its points have left the origin", () => {
  const isomap = figureOf("algorithm=isomap&data=iris");
  const isLaidOut = (run) => viewOf("embedding").describe(run).includes("laid out");
  let step = 0;
  while (!isomap.at(step)[0].frame.embedding) step++;
  const [unsolved] = isomap.at(step);
  expect(unsolved.frame.embedding.every((coordinate) => coordinate === 0)).toBe(true);
  expect(isLaidOut(unsolved)).toBe(false);
  expect(isLaidOut(isomap.run)).toBe(true);
});

test.each(["product", "clusters", "moons", "square"])("the shaded plateau is drawn as the longest on %s", (data) => {
  for (const seed of [1, 2, 3]) {
    const { runs } = figureOf(`algorithm=lde&data=${data}&rows=14&cols=14&steps=20000&grouping=climb&seed=${seed}`);
    const { calls, strokes } = drawn("plateau", runs);
    const strokesOf = (isIt) => {
      const { from, to } = calls.find(({ ink }) => ink && isIt(ink));
      return strokes.slice(from, to);
    };
    const [, , , shaded] = strokesOf(({ fill }) => fill === LIGHT.tokens.accent);
    const lengths = chunks(
      strokesOf(({ stroke }) => stroke === LIGHT.tokens.accent),
      10,
    ).map((step) => step[6] - step[1]);
    expect(shaded).toBeCloseTo(max(lengths), 2);
  }
});

test("groups show no numbers where the labels are numerals", () => {
  const numbersIn = (view, preset) => drawn(view, figureOf(preset).runs).texts.filter((text) => /^\d+$/.test(text));
  for (const [view, keys] of [
    ["clusters", "groups=3"],
    ["clusters", "grouping=climb"],
    ["map", "groups=3&cell=groups"],
  ]) {
    expect(numbersIn(view, `algorithm=som&data=wine&steps=3000&${keys}`)).toEqual([]);
    expect(numbersIn(view, `algorithm=som&data=iris&steps=3000&${keys}`)).toContain("1");
  }
});

test("a strip of maps has one legend, except for color bars with each run's own numbers", () => {
  const strip = figureOf("algorithm=som&data=iris&steps=500&sweep=seed:1,2,3");
  const { large } = layoutOf(strip.runs, false);
  expect(shareLegend(large)).toBe(true);
  expect(
    sharedKeys(large, strip.runs, { palette: LIGHT }).filter(({ label }) => label.includes("setosa")),
  ).toHaveLength(1);
  expect(drawn("map", strip.runs, { sharesLegend: true }).texts).toEqual([]);
  expect(drawn("map", strip.with("cell=umatrix").runs, { sharesLegend: true }).texts).toContain(
    "Distance to the neighbors",
  );
});

test.each([1, 25, 750, 100_000, 3e6])("a timeline of %i steps has round ticks that lie apart", (end) => {
  for (const span of [
    { end, even: false },
    { end, even: true },
  ]) {
    const ticks = ticksOf(span);
    expect(ticks.length).toBeGreaterThanOrEqual(Math.min(end + 1, 3));
    for (const [at, tick] of ticks.slice(1).entries()) {
      expect(String(tick)).toMatch(/^[125]0*$/);
      expect(shareAt(span, tick) - shareAt(span, ticks[at])).toBeGreaterThan(0.15);
    }
  }
});
