import { sum } from "d3-array";
import { distance, isFlat, isKnot, middle, near, spread } from "../geometry.js";

const isPoint = (run) => spread(run.centers) < 0.002;

export default {
  "All four will end at the same point": (run) =>
    run.seeds(3).map((it) => isPoint(it) && distance(it.centers[0], middle(it.samples)) < 0.01),
  "Four units start at random places": (run) => !isPoint(run),
  "lie on top of each other": isPoint,
  "Their errors are": (_, states) =>
    states(
      1,
      [1, 2, 3].map((length) => length ** 2 / 2),
    ),
  "| Nearest unit |": (_, states) => {
    const weights = (beta) => [1, 2, 3].map((length) => Math.exp((-beta * length ** 2) / 2));
    const row = (beta) => [beta, weights(beta).map((weight) => weight / sum(weights(beta)))];
    return states(2, [0.1, 1, 10].map(row));
  },
  "the units still coincide": (run) => [isPoint(run), !isPoint(run.with("beta=14"))],
  "they have parted": (run) => spread(run.centers) > 0.2 && spread(run.centers) < spread(run.with("beta=1000").centers),
  "near the middle of its own quarter": ({ centers }) =>
    centers.flat().map((value) => near(Math.abs(value - 0.5), 0.25, 0.06)),
  "start in a knot": isKnot,
  "All units sit at the mean": isPoint,
  "unfolded without a fold": (run) => run.seeds(4).map((it) => isFlat(it) && spread(it.centers) > 0.3),
  "cold and narrow throughout": (run) => run.seeds(4).map(isKnot),
  "stays a single point": isPoint,
};
