// The arithmetic that the checks share. It is written independently of the core.

import { deviation, leastIndex, mean, sum } from "d3-array";

/** Marks a passage that describes the setting or gives an instruction, and makes no claim about a result. */
export const NO_CLAIM = Symbol("no claim");

export const near = (value, target, slack) => Math.abs(value - target) <= slack;
export const squaredDistance = (a, b) => sum(a, (value, at) => (value - b[at]) ** 2);
export const distance = (a, b) => Math.sqrt(squaredDistance(a, b));
export const middle = (points) => [0, 1].map((axis) => mean(points, (point) => point[axis]));
export const spread = (points) => Math.hypot(...[0, 1].map((axis) => deviation(points, (point) => point[axis])));
export const nearest = (points, place) => leastIndex(points, (point) => distance(point, place));
export const gaussian = (length, width) => Math.exp(-(length ** 2) / (2 * width ** 2));
export const column = (rows, at) => rows.map((row) => row[at]);
export const falls = (values) => values.every((value, at) => at === 0 || value <= values[at - 1]);
export const inSquare = (point) => point.every((value) => value >= 0 && value <= 1);
export const isFlat = (run) => run.redTriangles === 0;
export const isKnot = (run) => run.folded_share > 0.2;

/** Returns how far each unit has moved since step 0. */
export const moves = (run) => run.centers.map((center, unit) => distance(center, run.at(0).centers[unit]));

export function correlation(a, b) {
  const [meanA, meanB] = [mean(a), mean(b)];
  return sum(a, (value, at) => (value - meanA) * (b[at] - meanB)) / ((a.length - 1) * deviation(a) * deviation(b));
}

/** Cuts a list into `count` equal parts. */
export const parts = (rows, count) =>
  Array.from({ length: count }, (_, at) => rows.slice((at * rows.length) / count, ((at + 1) * rows.length) / count));

/** Returns the links that a rule made, without the dashed ones, as in "AB AC". */
export function namedLinks({ edges, frame, scene, assignments }) {
  const nameOf = (node) => scene.names[assignments ? assignments.indexOf(node) : node];
  const names = edges.slice(0, edges.length - frame.bridges).map((ends) => ends.map(nameOf).sort().join(""));
  return names.sort().join(" ");
}

/** Returns the mean distance between lattice neighbors, as a share of the mean distance between all units. */
export function roughness({ centers, edges }) {
  const overall = mean(centers, (a) => mean(centers, (b) => distance(a, b)));
  return mean(edges, ([a, b]) => distance(centers[a], centers[b])) / overall;
}

/** Returns the mean length of the part of a cortex unit's center that holds its angle. */
export const preference = ({ centers }) => mean(centers, (center) => Math.hypot(center[2], center[3]));

/** Returns how strongly a unit's radius goes with the distance to its tenth nearest sample. */
export function radiusFollowsSparseness({ centers, radii, samples }) {
  const tenth = (center) => Float64Array.from(samples, (sample) => distance(sample, center)).sort()[9];
  return correlation(centers.map(tenth), radii);
}

/** Returns the number of tops in the estimated density, on the grid that the views draw. */
export function hillsOf(run) {
  const { side, estimate } = run.ask("density");
  const around = [-side - 1, -side, -side + 1, -1, 1, side - 1, side, side + 1];
  const lowest = Math.max(...estimate) / 10;
  const isHigher = (height, at) => (step) => (step < 0 ? height > estimate[at + step] : height >= estimate[at + step]);
  const isTop = (height, at) => height > lowest && around.every(isHigher(height, at));
  return [...estimate].flatMap((height, at) => (isTop(height, at) ? [{ height, column: at % side }] : []));
}
