import { deviation, sum } from "d3-array";
import { column, correlation, distance, NO_CLAIM, near, parts } from "../geometry.js";

const mix = (points, weights) => [0, 1].map((axis) => sum(points, (point, at) => weights[at] * point[axis]));
const WEIGHTS = [0.5, 0.25, 0.25];

export default {
  "about as wide as it is long": ({ embedding, trustworthiness }) => [
    trustworthiness > 0.99,
    near(deviation(column(embedding, 0)) / deviation(column(embedding, 1)), 1, 0.01),
  ],
  "will be described by its 12": NO_CLAIM,
  "so the sheet is unrolled": ({ embedding, scene }) =>
    Math.abs(correlation(column(embedding, 0), scene.shades)) > 0.95,
  "The three nearest samples of P": (run) => `${run.ask("weights", { node: 0 }).neighbors}` === "1,2,3",
  "P still lies at half of A": ({ embedding }) => distance(embedding[0], mix(embedding.slice(1, 4), WEIGHTS)) < 0.005,
  "The first coordinate gives": (run, states) => states(2, [...run.ask("weights", { node: 0 }).weights].reverse()),
  "Now shift all four points": (_, states) => states(2, mix(parts([10, 0, 14, 0, 10, 4], 3), WEIGHTS)),
  "LLE lays it flat": (run) => run.trustworthiness > 0.99,
  "falls below 0.9": (run) => [run.redLinks > 0, run.trustworthiness < 0.9],
  "only a shadow of the S": ({ embedding, scene, trustworthiness }) => {
    // The three coordinates of the S are nearly uncorrelated, so their squared correlations add up to the share explained.
    const coordinate = (axis) => scene.points.filter((_, at) => at % 3 === axis);
    const explained = (axis) => sum([0, 1, 2], (other) => correlation(column(embedding, axis), coordinate(other)) ** 2);
    return [explained(0) > 0.9, explained(1) > 0.9, trustworthiness < 0.93];
  },
};
