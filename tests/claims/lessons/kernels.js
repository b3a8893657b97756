import { maxIndex } from "d3-array";
import { gaussian, isFlat, isKnot, moves } from "../geometry.js";

export default {
  "The upper kernel, which has": (run) => maxIndex(moves(run)) === 1,
  "Three kernels lie at": (run, states) => states(1, run.centers, run.radii[0]),
  "The short lines show": (run) => moves(run).map((length) => length > 0.01),
  "| Kernel | Distance |": (run, states) => {
    const row = (length, unit) => [length, (length / 0.2) ** 2, gaussian(length, 0.2), moves(run)[unit]];
    return states(3, [0.1, 0.2, 0.4].map(row));
  },
  "Sixteen kernels start in a knot": (run, states) => [isKnot(run), states(2, run.mean_radius)],
  "the lattice is still folded": (run) => run.seeds(5).map((it) => !isFlat(it)),
  "the same start ends flat": (run) => run.seeds(5).map(isFlat),
  "that is 4 times the way": (_, states) => states(2, 0.01, 0.05, 0.01 / 0.05 ** 2),
  "While its radii are large, A is in order": (run) => [isFlat(run), run.mean_radius > 0.2],
  "A has scrambled, while B is flat": (run) =>
    run.seeds(3).map((it) => it.mean_radius < 0.05 && isKnot(it) && isFlat(it.b)),
  "their lattice stays folded": isKnot,
};
