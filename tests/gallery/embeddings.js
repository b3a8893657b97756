// The claims of the captions about quantizers, graphs and embeddings.

import { cross, max, mean, median, min, pairs, range } from "d3-array";
import { expect } from "vitest";
import {
  agreement,
  BACKGROUND,
  centers,
  curve,
  distance,
  edges,
  gapTo,
  measure,
  middle,
  ofClass,
  places,
  points,
  ringError,
  rises,
  settingOf,
  share,
  shareOnData,
  spread,
  unrolled,
} from "./figure.js";

const falseNeighbors = ({ answers }) => mean(answers.faults.false_neighbors);
const classesOf = (run, cloud) => run.scene.class_names.map((_, label) => ofClass(run, cloud, label));
const shortCircuits = ({ frame }) => frame.shortcuts.length / (frame.edges.length / 2);

/** The median distance from a point to its nearest neighbor, relative to the spread of the embedding. */
function spacing(run) {
  const cloud = places(run);
  return median(cloud, (point) => gapTo(cloud, point)) / spread(cloud);
}

function sizeRatio(run, cloud) {
  const sizes = classesOf(run, cloud).map(spread);
  return max(sizes) / min(sizes);
}

/** The ratio of the two gaps between three clusters in a row. */
function gapRatio(run, cloud) {
  const gaps = pairs(classesOf(run, cloud).map(middle), distance);
  return gaps[1] / gaps[0];
}

/** The radius of the largest empty circle in the middle of a sheet, relative to the sheet's spread. */
function holeIn(cloud) {
  const [x, y] = middle(cloud);
  const size = spread(cloud);
  const offsets = range(-0.15, 0.151, 0.03).map((offset) => offset * size);
  return max(cross(offsets, offsets, (dx, dy) => gapTo(cloud, [x + dx, y + dy]))) / size;
}

const manifolds = {
  "kmeans-cells": {
    "mean of the points in its cell": ({ run }) => {
      const own = points(run).filter((_, at) => run.answers.winners.units[at] === 0);
      expect(distance(middle(own), centers(run)[0])).toBeLessThan(1e-4);
    },
    "never rises": ({ watched }) =>
      expect(max(pairs(curve(watched()[0], "distortion"), (a, b) => b - a))).toBeLessThanOrEqual(0),
  },
  "lbg-splits": {
    "starts with one unit": ({ at, run }) => expect([at(0)[0], run].map((it) => centers(it).length)).toEqual([1, 32]),
    "No step is random": (figure) => {
      const onTable = (seed) => centers(figure.with(`data=iris&seed=${seed}`).run);
      expect(onTable(1)).toEqual(onTable(2));
    },
  },
  "dead-units": {
    "outside the data": ({ at }) => expect(max(at(0), shareOnData)).toBe(0),
    "many units never win": ({ run }) => expect(shareOnData(run)).toBeLessThan(0.7),
    "draws every unit": ({ runs }) => expect(shareOnData(runs[1])).toBe(1),
  },
  "gng-cactus": {
    "starts with two units": ({ at, run }) => expect([at(0)[0], run].map((it) => centers(it).length)).toEqual([2, 120]),
    "edges learn the shape": ({ run }) => {
      const [units, samples] = [centers(run), points(run)];
      const isOnData = ([a, b]) => gapTo(samples, middle([units[a], units[b]])) < 0.1 * spread(samples);
      expect(share(edges(run), isOnData)).toBeGreaterThan(0.95);
    },
  },
  "gng-jump": {
    "Halfway through": ({ at, run }) => {
      const [before, after] = [0.49, 0.51].map((part) => points(at(Math.round(part * run.frame.end))[0]));
      expect(distance(middle(before), middle(after))).toBeGreaterThan(2 * spread(before));
    },
    "leaves most of its units behind": ({ run }) => expect(shareOnData(run)).toBeLessThan(0.5),
    "moves them to the data": ({ runs }) => expect(shareOnData(runs[1])).toBeGreaterThan(0.9),
  },
  "lle-roll": {
    "its 12 neighbors": ({ run }) => expect(settingOf(run, "neighbors")).toBe(12),
    unrolled: ({ run }) => expect(unrolled(run)).toBeGreaterThan(0.95),
  },
  "eigenmaps-trefoil": {
    "which points are neighbors": BACKGROUND,
    "plain ring": ({ run }) => expect(ringError(places(run))).toBeLessThan(0.15),
  },
  "isotop-box": {
    "start at one spot": ({ watched, run }) => {
      const first = range(1, 8)
        .map((step) => watched(step)[0])
        .find(({ frame }) => frame.embedding);
      expect(spread(places(first))).toBeLessThan(0.1 * spread(places(run)));
    },
    "hardly overlap": ({ run }) => expect(measure(run, "trustworthiness")).toBeGreaterThan(0.97),
  },
  "isomap-hole": {
    "lies flat": ({ run }) => expect(unrolled(run)).toBeGreaterThan(0.95),
    "makes the hole larger": ({ run }) => expect(holeIn(places(run))).toBeGreaterThan(0.2),
  },
  "som-roll": {
    "cut across the gaps": ({ run }) => expect(run.frame.shortcuts.length).toBeGreaterThan(10),
    "far fewer": ({ runs }) => expect(shortCircuits(runs[1])).toBeLessThan(shortCircuits(runs[0]) / 3),
  },
  "short-circuits": {
    "stays on the sheet": ({ run }) => expect([shortCircuits(run), unrolled(run) > 0.95]).toEqual([0, true]),
    "stays rolled up": ({ runs: [, run] }) =>
      expect([shortCircuits(run) > 0, unrolled(run) < 0.8]).toEqual([true, true]),
  },
  "digits-isotop": {
    "gathers 1,797": ({ run }) => expect([places(run).length, agreement(run) > 0.8]).toEqual([1797, true]),
    "fewer false neighbors": ({ runs }) => expect(falseNeighbors(runs[0])).toBeLessThan(falseNeighbors(runs[1])),
  },
  "quantize-embed": {
    "300 units": ({ run }) => expect(run.frame.center_embedding).toHaveLength(2 * 300),
    "Every point then gets its place": ({ run }) =>
      expect([places(run).length, unrolled(run) > 0.9]).toEqual([10_000, true]),
  },
};

const neighbors = {
  "tsne-digits": {
    "one of its own kind": ({ run }) => expect(agreement(run)).toBeGreaterThan(0.95),
    "which others attract it": ({ run }) =>
      expect(run.ask({ kind: "weights", node: 0 }).neighbors.length).toBeGreaterThan(0),
    "watch it return": (figure) => {
      const { run } = figure.with("edits=750:drag:0:0.6:0.6");
      expect(gapTo(ofClass(run, places(run), 0).slice(1), places(run)[0])).toBeLessThan(0.1 * spread(places(run)));
    },
  },
  "six-maps": {
    "keep the nearest neighbors best": ({ runs }) => {
      const kept = runs.map(({ answers }) => answers.quality.rnx[9]);
      expect(min(kept.slice(4))).toBeGreaterThan(max(kept.slice(0, 4)));
    },
    "do better than those two on the largest": ({ runs }) => {
      const kept = runs.map(({ answers }) => mean(answers.quality.rnx.slice(900)));
      expect(min(kept.slice(0, 2))).toBeGreaterThan(max(kept.slice(4)));
    },
  },
  "tsne-sizes": {
    "ten times as wide": ({ run }) => expect(sizeRatio(run, points(run)) / 10).toBeCloseTo(1, 0),
    "about the same size": ({ runs }) =>
      expect(max([1, 2], (at) => sizeRatio(runs[at], places(runs[at])))).toBeLessThan(1.5),
    "show the difference": ({ runs }) =>
      expect(min([0, 3], (at) => sizeRatio(runs[at], places(runs[at])))).toBeGreaterThan(7),
  },
  "tsne-gaps": {
    "four times as wide": ({ run }) => expect(gapRatio(run, points(run))).toBeCloseTo(4, 0),
    "only at the highest perplexity": ({ runs }) =>
      expect(runs.map((run) => gapRatio(run, places(run)) > 2)).toEqual([false, false, false, true]),
  },
  "tsne-noise": {
    "500 points": ({ run }) => expect([places(run).length, run.scene.features.length]).toEqual([500, 100]),
    "small clumps": ({ runs }) => expect(spacing(runs[0])).toBeLessThan(spacing(runs[3]) / 2),
  },
  "tsne-nested": {
    "a tight cluster sits inside a wide one": ({ run }) => {
      const clusters = classesOf(run, points(run));
      expect(sizeRatio(run, points(run))).toBeGreaterThan(5);
      expect(distance(...clusters.map(middle))).toBeLessThan(max(clusters, spread) / 2);
    },
    "a ring around the tight one": ({ runs }) => {
      for (const run of runs.slice(2)) {
        const [tight, wide] = classesOf(run, places(run)).sort((a, b) => spread(a) - spread(b));
        expect(min(wide, (point) => distance(point, middle(tight)))).toBeGreaterThan(spread(tight));
        expect(distance(middle(wide), middle(tight))).toBeLessThan(spread(wide) / 2);
      }
    },
  },
  "tsne-rings": {
    "No flat map": BACKGROUND,
    "keeps the rings from touching": ({ runs }) => {
      const gapOf = (run) => min(cross(...classesOf(run, places(run)), distance)) / spread(places(run));
      for (const run of runs) expect(gapOf(run)).toBeGreaterThan(3 * spacing(run));
    },
  },
  "turning-line": {
    "256 pixels": ({ run }) => expect(run.scene.features).toHaveLength(256),
    "closed loop": ({ run }) => {
      const cloud = places(run);
      const steps = pairs([...cloud, cloud[0]], distance);
      expect(max(steps)).toBeLessThan(3 * median(steps));
    },
  },
  "umap-min-dist": {
    "differ only in the minimum distance": ({ runs }) =>
      expect(runs.map((run) => settingOf(run, "min_dist"))).toEqual([0, 0.1, 0.5, 1]),
    "more tightly": ({ runs }) => expect(rises(runs.map(spacing))).toBe(true),
  },
  "false-neighbors": {
    "most points get false neighbors": ({ run }) =>
      expect(share([...run.answers.faults.false_neighbors], (count) => count > 0)).toBeGreaterThan(0.5),
    "far fewer": ({ runs }) => expect(falseNeighbors(runs[1])).toBeLessThan(falseNeighbors(runs[0]) / 2),
  },
  "cda-roll": {
    "stays rolled up": ({ run }) => expect(unrolled(run)).toBeLessThan(0.8),
    "lays the roll flat": ({ runs }) => expect(unrolled(runs[1])).toBeGreaterThan(0.95),
  },
};

export const OF_EMBEDDINGS = { ...manifolds, ...neighbors };
