// Checks the claims in the lessons and on the home page against what their figures compute.

import { readdirSync, readFileSync } from "node:fs";
import { deviation, max, mean, min } from "d3-array";
import { beforeAll, describe, expect, test } from "vitest";
import { figuresOf } from "../scripts/markdown.js";
import { runToEnd, withFloatArrays } from "../www/engine/host/jobs.ts";
import * as core from "../www/engine/wasm/topodrape.js";

const FOLDER = "www/content/lessons";
const TEXTS = Object.fromEntries([
  ...readdirSync(FOLDER).map((name) => [name.replace(/^\d+-|\.md$/g, ""), readFileSync(`${FOLDER}/${name}`, "utf8")]),
  ["home", readFileSync("www/content/home.md", "utf8")],
]);

function open(preset) {
  const table = ["iris", "wine", "digits"].find((id) => id === core.data_of(preset));
  const data = table ? core.Data.of_text(readFileSync(`data/${table}.csv`, "utf8"), "utf-8") : core.Data.of_preset();
  return runToEnd(data.open(preset));
}

/** Returns each run of a figure at a step, with its measures, its result, and a function that asks it questions. */
function runsOf(preset, step) {
  const { runs } = open(preset).describe();
  return (runs.length ? runs.map((it) => it.preset) : [preset]).map((own) => {
    const run = open(own);
    run.advance_by(step);
    const outcome = runToEnd(run.outcome());
    const ask = (kind) => withFloatArrays(runToEnd(run.ask({ kind })));
    return { ...outcome, ...outcome.measures, ask };
  });
}

const distance = (a, b) => Math.hypot(...a.map((value, at) => value - b[at]));
const middle = (points) => [0, 1].map((axis) => mean(points, (point) => point[axis]));
const width = (points) => Math.hypot(...[0, 1].map((axis) => deviation(points, (point) => point[axis])));
const parts = (rows, count) =>
  Array.from({ length: count }, (_, at) => rows.slice((at * rows.length) / count, ((at + 1) * rows.length) / count));
const sizeRatio = ({ embedding }) =>
  parts(embedding, 2)
    .map(width)
    .reduce((wide, tight) => wide / tight);
const tops = ({ clusters }) => new Set(clusters).size;
const falseShare = (run) => mean(run.ask("faults").false_neighbors) / 10;
const near = (value, target, slack) => Math.abs(value - target) < slack;

function gapRatio({ embedding }) {
  const [first, second, third] = parts(embedding, 3).map(middle);
  return distance(second, third) / distance(first, second);
}

function correlation(a, b) {
  const [meanA, meanB] = [mean(a), mean(b)];
  return mean(a, (value, at) => (value - meanA) * (b[at] - meanB)) / (deviation(a) * deviation(b));
}

/**
 * Phrases from stops, each with a condition that the figure's runs must meet at that stop. `at(step)` returns the runs
 * at another step.
 */
const CLAIMS = {
  quantization: {
    "its curve only falls": ([end], at) =>
      [0, 1, 2, 3, 5, 8, end.step].map((step) => at(step)[0].distortion).every((it, n, all) => !n || it <= all[n - 1]),
    "leaves none dead": ([wta, gas]) => wta.dead_units > 0 && gas.dead_units === 0,
    "A leaves most of its units behind": ([plain, utility]) =>
      plain.dead_units > 15 && utility.distortion < plain.distortion,
  },
  tangles: {
    "their lattice is a knot": ([run]) => run.folded_share > 0.3,
    "It draws the units together, and sorts them": ([run], at) =>
      width(run.centers) < width(at(0)[0].centers) && run.folded_share < 0.1,
    "It ends without a fold": ([run]) => run.folded_share === 0,
    "The widest ends flat": (runs) => runs[0].folded_share > 0.1 && runs[3].folded_share === 0,
  },
  kernels: {
    "the mean has more than doubled": ([run]) => run.mean_radius > 0.2,
    "the radii fall again": ([run], at) => run.folded_share === 0 && run.mean_radius < at(3000)[0].mean_radius / 2,
    "It is still folded, while A is flat": ([free, held]) => free.folded_share === 0 && held.folded_share > 0.1,
    "small in the middle and large at the rim": ([{ centers, radii }]) =>
      correlation(
        centers.map((center) => distance(center, middle(centers))),
        radii,
      ) > 0.7,
  },
  density: {
    "with four peaks": ([run]) => tops(run) === 4,
    "The estimate uses the best, in between": ([run]) => {
      const { scores } = run.ask("radius");
      return min(scores) < min([scores[0], scores.at(-1)]) / 1.5;
    },
  },
  clusters: {
    "The arrows lead to four tops": ([run]) => tops(run) === 4,
    "With a small k every bump is a top": ([run]) => {
      const { curve } = run.ask("climb");
      return curve[1] > 4 && curve.at(-1) < 4;
    },
    "finds only two groups": ([run]) => run.groups_found === 2,
    "three groups stay apart": ([run]) => run.groups_found === 3,
    "finds a single group": ([run]) => run.groups_found === 1,
  },
  manifolds: {
    "No link leaves the sheet": ([run]) => run.shortcuts === 0,
    "The sheet is unrolled": ([run]) => run.trustworthiness > 0.998,
    "Two eigenvalues stand above the rest": ([run]) => {
      const { values } = run.ask("spectrum");
      return values[1] > 3 * values[2];
    },
    "some links leap": ([run]) => run.shortcuts > 0,
    "the picture stays rolled up": ([run]) => run.trustworthiness < 0.97,
    "The sheet comes out in order": ([run]) => run.trustworthiness > 0.99,
    "far fewer short circuits": ([som, isotop]) => isotop.shortcuts < som.shortcuts / 4,
  },
  brain: {
    "about equally many": ([{ positive_pinwheels: left, negative_pinwheels: right }]) =>
      left > 5 && near(left / right, 1, 0.3),
    "near a third, and for the SOM two thirds": (runs) =>
      runs.every((run, at) => near(run.magnification, (at + 1) / 3, 0.07)),
  },
  soft: {
    "all units sit at the mean": ([run]) => width(run.centers) < 0.01,
    "the lattice unfolds, in order": ([run]) => run.folded_share === 0 && width(run.centers) > 0.3,
    "within a tenth of each other": ([stvq, soft]) => near(soft.quantization_error / stvq.quantization_error, 1, 0.1),
    "end with the same centers": ([soft, batch]) =>
      max(soft.centers, (it, at) => distance(it, batch.centers[at])) < 1e-6,
  },
  reading: {
    "A few have none": ([run]) => run.dead_units > 0 && run.dead_units < 12,
    "total phenols and flavanoids, go together": ([{ centers }]) =>
      correlation(...[5, 6].map((column) => centers.map((center) => center[column]))) > 0.8,
    "More than 95% of the wines": ([run]) => run.purity > 0.95,
    "several times the topographic error": ([smooth, sharp]) =>
      sharp.quantization_error < smooth.quantization_error && sharp.topographic_error > 3 * smooth.topographic_error,
  },
  tsne: {
    "its trustworthiness is above 0.99": ([run]) => run.trustworthiness > 0.99,
    "about equally large": ([data, ...maps]) =>
      sizeRatio(data) > 8 && maps.every((map) => near(sizeRatio(map), 1, 0.35)),
    "it is less than twice": ([data, map]) => near(gapRatio(data), 4, 0.2) && gapRatio(map) < 2,
    "come out much alike": ([data, map]) => {
      const { in_data, in_map } = map.ask("shepard");
      const around = (gap) => mean(in_map.filter((_, at) => near(in_data[at], gap, 3)));
      return data.ask("shepard").correlation > 0.999 && around(40) < 2 * around(10);
    },
    "most of a point's neighbors are false": (runs) => runs.every((run) => falseShare(run) > 0.5),
  },
  home: {
    "That pulls the knot open": ([run]) => run.folded_share < 0.1,
    "Its hills are the crowds": ([run]) => run.groups_found === 3,
    "its threads are red": ([run]) => run.shortcuts > 0,
    "Like ends beside like": ([run]) => run.purity > 0.9 && run.topographic_error < 0.1,
    "all colors meet in a point": ([run]) => run.positive_pinwheels > 5,
  },
};

beforeAll(() => core.default({ module_or_path: readFileSync("www/engine/wasm/topodrape_bg.wasm") }));

describe.each(Object.entries(TEXTS))("%s", (id, text) => {
  const figures = figuresOf(text);

  test.each(Object.entries(CLAIMS[id]))("it is true that: %s", (words, holds) => {
    const { preset } = figures.find((figure) => decodeURIComponent(figure.preset).includes(words));
    const { step } = open(preset)
      .describe()
      .stops.find(({ sentence }) => sentence.includes(words));
    expect(holds(runsOf(preset, step), (other) => runsOf(preset, other))).toBe(true);
  });

  if (id === "home") return;

  test("it starts from a question", () => {
    expect(text.split("\n\n")[1]).toMatch(/\?$/);
  });

  test("each exercise fails as it is handed out, and has a solution among its free keys", () => {
    const passes = (preset) => {
      const run = open(preset);
      const { seeds, passes_needed } = run.describe().exercise;
      const attempts = Array.from({ length: seeds }, (_, at) => runToEnd(run.attempt(at + 1)));
      return attempts.filter(({ passed }) => passed).length >= passes_needed;
    };
    const exercises = figures.filter(({ preset }) => preset.includes("&goal="));
    expect(exercises.length).toBeGreaterThan(0);
    for (const { preset, solution } of exercises) {
      const task = open(preset).describe();
      expect(task.exercise.free_keys).toEqual(expect.arrayContaining([...new URLSearchParams(solution).keys()]));
      expect([passes(preset), passes(core.changed(task.preset, solution))]).toEqual([false, true]);
    }
  });
});
