import { max, mean, pairs, sum } from "d3-array";
import { distance, near, preference } from "../geometry.js";

const pinwheels = (run) => run.positive_pinwheels + run.negative_pinwheels;
const angleOf = (center) => Math.atan2(center[3], center[2]);

export default {
  "Small patches of color will repeat": (run) => {
    const agreement = mean(run.edges, ([a, b]) => Math.cos(angleOf(run.centers[a]) - angleOf(run.centers[b])));
    return [agreement > 0.7, pinwheels(run) > 10];
  },
  "almost no preference for any angle": (run) => preference(run) < 0.1,
  "more than 20 of them": (run) => pinwheels(run) > 20,
  "the mean of a horizontal and a rising edge": (_, states) => states(2, 0.5, 0.5, 45, 45 / 2, Math.hypot(0.5, 0.5)),
  "The four corners of the lattice sit on the samples": ({ centers }) => [
    ...[0, 2, 6, 8].map((unit) => near(max(centers[unit], Math.abs), 1, 0.02)),
    ...[1, 3, 5, 7].map((unit) => centers[unit].every((value) => near(Math.abs(value), 0.5, 0.02))),
  ],
  "This is the smallest pinwheel": ({ centers }) => {
    const around = [0, 1, 2, 5, 8, 7, 6, 3, 0].map((unit) => centers[unit]);
    const turns = pairs(around, ([ax, ay], [bx, by]) => Math.atan2(ax * by - ay * bx, ax * bx + ay * by));
    return [distance(centers[4], [0, 0]) < 0.01, near(Math.abs(sum(turns)), 2 * Math.PI, 1e-6)];
  },
  "end about equally common": (run) => near(run.positive_pinwheels / pinwheels(run), 0.5, 0.1),
  "in alternating bands": ({ centers, edges }) => {
    const isRight = (unit) => centers[unit][4] > 0;
    const borders = mean(edges, ([a, b]) => isRight(a) !== isRight(b));
    return [near(mean(centers.keys(), isRight), 0.5, 0.1), borders > 0.08 && borders < 0.3];
  },
  "less than a tenth of that of a sample": (run) => [
    preference(run) < 0.4 / 10,
    preference(run.with("selectivity=2")) > 2 / 2,
  ],
  "only a weak and coarse pattern": (run) => [preference(run) < 2 / 4, run.positive_pinwheels < 16],
};
