import { max, mean, min, pairs, range, sort, sum } from "d3-array";
import { column, correlation, distance, middle, NO_CLAIM, namedLinks, near, parts, spread } from "../geometry.js";

const LOOP = pairs([0, 1, 2, 3, 4, 5, 0]);

function isRing({ embedding }) {
  const lengths = embedding.map((point) => distance(point, middle(embedding)));
  return min(lengths) > 0.6 * max(lengths);
}

export default {
  "a plain ring, with no crossing": (run) => run.seeds(2).map((it) => isRing(it) && it.trustworthiness > 0.998),
  "The colors run along the loop": NO_CLAIM,
  "run once around the ring": ({ embedding, scene }) => {
    const along = sort(range(embedding.length), (row) => scene.shades[row]).map((row) => embedding[row]);
    const turns = pairs(along, ([ax, ay], [bx, by]) => Math.atan2(ax * by - ay * bx, ax * bx + ay * by));
    return near(Math.abs(sum(turns)), 2 * Math.PI, 0.2);
  },
  "The six links are not equally long": (run) => namedLinks(run) === "AB AF BC CD DE EF",
  "The embedding is a regular hexagon": ({ embedding }) => {
    const side = distance(embedding[0], [0, 0]);
    return LOOP.map(([a, b]) => near(distance(embedding[a], embedding[b]), side, side / 100));
  },
  "| Numbers for A to F |": (run, states) => {
    const row = (numbers) => {
      const cost = sum(LOOP, ([a, b]) => (numbers[a] - numbers[b]) ** 2);
      const size = sum(numbers, (number) => 2 * number ** 2);
      return [numbers, cost, size, cost / size];
    };
    const numberings = parts([1, -1, 1, -1, 1, -1, 1, 1, 1, -1, -1, -1, 2, 1, -1, -2, -1, 1], 3);
    return [states(2, numberings.map(row)), near(run.eigenvalue_1, 0.5, 1e-6)];
  },
  "the links follow the loop": (run) => run.trustworthiness > 0.998,
  "The knot is now part of the graph": (run) => run.trustworthiness < 0.995,
  "becomes a thin arch": ({ embedding, scene }) => {
    const along = sort(range(embedding.length), (row) => scene.shades[row]).map((row) => embedding[row]);
    const thickness = mean(parts(along, 50), spread);
    const follows = Math.abs(correlation(column(embedding, 0), scene.shades));
    return [follows > 0.95, thickness < spread(embedding) / 8];
  },
  "still contains the knot": (run) => run.trustworthiness < 0.995,
};
