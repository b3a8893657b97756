// The data sets that all contenders read, written as CSV files without a header.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/shell.js";

/** Returns a generator of uniform numbers in (0, 1). It is the Lehmer generator of Park and Miller. */
export function seededRandom() {
  let state = 20_020_101;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

const normal = (random) => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());

export function parseRows(text) {
  const lines = text.trim().split("\n");
  return lines.map((line) => line.split(",").map(Number));
}

export function written(name, points) {
  const folder = join(root, "target/bench");
  mkdirSync(folder, { recursive: true });
  const file = join(folder, `${name}.csv`);
  writeFileSync(file, points.map((point) => `${point}\n`).join(""));
  return { file, points };
}

const rounded = (point) => Array.from(point, (value) => Number(value.toFixed(6)));

function generated(name, count, draw) {
  const random = seededRandom();
  const points = Array.from({ length: count }, () => rounded(draw(random)));
  return written(name, points);
}

/** Points drawn from a single standard Gaussian. */
export const cloud = (count, dims) =>
  generated(`cloud-${count}x${dims}`, count, (random) => Array.from({ length: dims }, () => normal(random)));

export const uniform = (count, dims) =>
  generated(`uniform-${count}x${dims}`, count, (random) => Array.from({ length: dims }, random));

/** The same distribution as scikit-learn's make_swiss_roll, without noise. */
export const swissRoll = (count) =>
  generated(`roll-${count}`, count, (random) => {
    const angle = 1.5 * Math.PI * (1 + 2 * random());
    return [angle * Math.cos(angle), 21 * random(), angle * Math.sin(angle)];
  });

/** The digits without header or labels. Pixels are scaled to [0, 1], the range in which ml-som starts its centers. */
export function digits() {
  const rows = parseRows(readFileSync(join(root, "data/digits.csv"), "utf8")).slice(1);
  const points = rows.map((row) => row.slice(0, 64).map((pixel) => pixel / 16));
  return written("digits", points);
}

/** A mixture of 20 equally likely Gaussians. Each is rotated at random, and has standard deviation s / √k on axis k. */
export function groupedPoints(count, dims) {
  const random = seededRandom();
  const vector = () => Float64Array.from({ length: dims }, () => normal(random));
  const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
  const add = (target, factor, source) => {
    for (let at = 0; at < dims; at++) target[at] += factor * source[at];
  };
  const gaussians = Array.from({ length: 20 }, () => {
    const axes = [];
    while (axes.length < dims) {
      const axis = vector();
      for (const earlier of axes) add(axis, -dot(axis, earlier), earlier);
      const length = Math.sqrt(dot(axis, axis));
      axes.push(axis.map((value) => value / length));
    }
    return { center: vector(), axes, scale: 2 + 2 * random() };
  });
  return Array.from({ length: count }, (_, row) => {
    const { center, axes, scale } = gaussians[row % gaussians.length];
    const point = center.slice();
    for (const [k, axis] of axes.entries()) add(point, (scale * normal(random)) / Math.sqrt(k + 1), axis);
    return point;
  });
}

/** The same mixture as a table. The rows that follow the `skipped` ones are new to a map of those. */
export function groups(count = 10_000, dims = 50, { skipped = 0 } = {}) {
  const points = groupedPoints(skipped + count, dims).slice(skipped);
  return written(`groups-${count}x${dims}-${skipped}`, points.map(rounded));
}
