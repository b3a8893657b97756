// The claims of the captions about the figures of the paper and the slides.

import { deviation, max, maxIndex, range } from "d3-array";
import { expect } from "vitest";
import { layoutOf } from "../../www/lab/layout.ts";
import {
  BACKGROUND,
  centers,
  chunks,
  correlation,
  distance,
  folded,
  meanRadius,
  measure,
  rises,
  settingOf,
} from "./figure.js";

/** Checks that hill-climbing ends at one unit in each quadrant of the data. */
function expectFourPeaks(run) {
  const quadrants = [...run.answers.climb.tops].map((top) => centers(run)[top].slice(0, 2).map(Math.sign).join());
  expect([quadrants.length, new Set(quadrants).size]).toEqual([4, 4]);
}

const panelsOf = (runs) => layoutOf(runs, false).large.map(({ view, runIndex }) => `${view.id} ${runIndex}`);

export const OF_SOURCES = {
  "figure-1": {
    "six steps of one run": ({ runs }) =>
      expect([runs.length, rises(runs.map(({ frame }) => frame.step))]).toEqual([6, true]),
    "its radius, and the lattice ends in order": ({ runs }) =>
      expect([deviation(runs[5].frame.radii) > 0, folded(runs[5])]).toEqual([true, 0]),
  },
  "figure-1-large": {
    "24 × 24": ({ run }) => expect(run.frame.lattice).toMatchObject({ rows: 24, cols: 24 }),
    "each kernel ends smaller": (figure) =>
      expect(meanRadius(figure.runs[5])).toBeLessThan(meanRadius(figure.with("rows=10&cols=10&sweep=").run)),
  },
  "figure-2": {
    "fixed at 0.1": ({ runs }) => expect(measure(runs[5], "mean_radius")).toBeCloseTo(0.1, 5),
    "much later than in Fig. 1": ({ runs }, figureOfEntry) => {
      const orderedAt = (strip) => strip.find((run) => folded(run) < 0.01).frame.step;
      expect(orderedAt(runs)).toBeGreaterThanOrEqual(5 * orderedAt(figureOfEntry("figure-1").runs));
    },
  },
  printed: {
    "the steps grow": BACKGROUND,
    "almost comes to order, and then scrambles once the radii are small": ({ at, run }) => {
      const best = [10_000, 30_000, 60_000].map((step) => at(step)[0]).sort((a, b) => folded(a) - folded(b))[0];
      expect(folded(best)).toBeLessThan(0.1);
      expect(folded(run)).toBeGreaterThan(0.3);
      expect(meanRadius(run)).toBeLessThan(meanRadius(best));
    },
  },
  rho: {
    "makes each kernel smaller": ({ runs }) => expect(rises(runs.map((run) => -meanRadius(run)))).toBe(true),
    "says the opposite": BACKGROUND,
  },
  "figure-3-plate": {
    "Panel A shows the true density": ({ runs }) => {
      expect(panelsOf(runs).slice(0, 4)).toEqual(["true-surface 0", "surface 0", "surface 1", "surface 2"]);
      expect(runs.map((run) => settingOf(run, "radii") ?? run.description.algorithm)).toEqual([
        "adaptive",
        "fixed",
        "stvq",
      ]);
    },
    "Panel E shows the four clusters": ({ runs }) => {
      expect(panelsOf(runs).slice(4)).toEqual(["clusters 0", "plateau 0"]);
      expectFourPeaks(runs[0]);
    },
  },
  "fig-3": {
    "576 kernels finds the four peaks": ({ run }) => {
      expect(run.frame.radii).toHaveLength(576);
      expectFourPeaks(run);
    },
    "largest at the sharp edges": ({ run: { answers } }) => {
      const { values, side } = answers.truth;
      const worst = maxIndex(values, (truth, cell) => Math.abs(truth - answers.density.estimate[cell]));
      const around = [1, -1, side, -side].map((offset) => values[worst + 2 * offset] ?? 0);
      expect(max(around, (truth) => Math.abs(truth - values[worst]))).toBeGreaterThan(0.1 * max(values));
    },
  },
  "hill-climbing": {
    "with a higher density": ({ run: { answers } }) => {
      const { values } = answers.heights;
      expect(answers.climb.pointers.every((higher, unit) => values[higher] >= values[unit])).toBe(true);
    },
    "Over a long range": ({ run }) => {
      const [first, last] = run.answers.climb.plateau;
      expect(last).toBeGreaterThan(3 * first);
      expectFourPeaks(run);
    },
  },
  heights: {
    "by the density at each unit": ({ runs }) => expect(panelsOf(runs)).toEqual(["heights 0", "umatrix 0"]),
    "those distances are short": ({ run: { answers } }) =>
      expect(correlation([...answers.heights.values], [...answers.umatrix.values])).toBeLessThan(-0.7),
  },
  "isotop-draws": {
    "Press Single step": ({ watched }) => expect(watched(1201)[0].frame.last_move.is_embedded).toBe(true),
    "the nearest node wins": ({ watched }) => {
      const { last_move: move, embedding } = watched(1201)[0].frame;
      const gapsOf = (nodes) => nodes.map((node) => distance(node.slice(0, 2), move.sample));
      const [before, after] = [gapsOf(chunks(move.before, 3)), gapsOf(chunks(embedding, 2))];
      expect(move.winner).toBe(maxIndex(before, (gap) => -gap));
      const pulled = range(before.length).filter((node) => move.neighborhood[node] > 0.1);
      expect(pulled.length).toBeGreaterThan(1);
      for (const node of pulled) expect(after[node]).toBeLessThan(before[node]);
    },
  },
  "graph-rules": {
    "the same units in five different ways": ({ runs }) => {
      expect(new Set(runs.map(({ frame }) => frame.centers.join())).size).toBe(1);
      expect(new Set(runs.map(({ frame }) => frame.edges.join())).size).toBe(5);
    },
    "the last two also use the samples": ({ runs }) =>
      expect(runs.map((run) => settingOf(run, "graph"))).toEqual(["knn", "epsilon", "tau", "data", "histogram"]),
  },
};
