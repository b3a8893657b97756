import { extent, pairs } from "d3-array";
import { column, correlation, distance, NO_CLAIM, namedLinks, near, parts } from "../geometry.js";

const U = parts([0, 2, 0, 1, 0, 0, 1, 0, 2, 0, 3, 0, 3, 1, 3, 2], 8);
const alongSheet = ({ embedding, scene }) => Math.abs(correlation(column(embedding, 0), scene.shades));

export default {
  "It will still be rolled up": (run) => [alongSheet(run) < 0.5, run.trustworthiness < 0.96],
  "The colors run along the sheet": NO_CLAIM,
  "the shadow of the roll.": NO_CLAIM,
  "no link crosses the opening": (run) => namedLinks(run) === "AB AC BC CD DE EF FG FH GH",
  "The U has been unbent": ({ embedding }) => [
    ...pairs(embedding, distance).map((gap) => near(gap, 1, 0.01)),
    near(distance(embedding[0], embedding[7]), 7, 0.01),
  ],
  "| Pair |": ({ embedding }, states) =>
    states(
      2,
      [1, 4, 7].map((other) => [distance(U[0], U[other]), other, distance(embedding[0], embedding[other])]),
    ),
  "the first eigenvalue is 42": (run, states) =>
    states(1, extent(column(run.embedding, 0)), run.ask("spectrum").values.slice(0, 2)),
  "No link leaves the sheet": (run) => run.redLinks === 0,
  "The embedding is the unrolled sheet": (run) => alongSheet(run) > 0.98,
  "Two stand above the rest": (run) => run.ask("spectrum").values[1] > 3 * run.ask("spectrum").values[2],
  "small differences matter": (run, states) =>
    states(3, run.with("algorithm=pca").trustworthiness, run.trustworthiness),
  "These short circuits are drawn in red": (run) => run.redLinks > 0,
  "even lower than that of the shadow": (run) => [
    run.trustworthiness < run.with("algorithm=pca").trustworthiness,
    alongSheet(run) < 0.6,
  ],
  "Choose the number of neighbors": NO_CLAIM,
};
