import { max } from "d3-array";
import { isFlat, isKnot, NO_CLAIM, near } from "../geometry.js";

const peakRadius = (run) => max([600, 1000, 1500], (step) => run.at(step).mean_radius);

export default {
  "grow to several times its size": (run) =>
    run.seeds(5).map((it) => isKnot(it.at(0)) && peakRadius(it) > 0.3 && it.mean_radius < 0.15),
  "Every circle starts with": (run) => run.radii.map((radius) => near(radius, 0.1, 1e-6)),
  "peaks above 0.35": (run) => [peakRadius(run) > 0.35, near(run.mean_radius, 0.1, 0.02), isFlat(run)],
  "the three kernels of the last lesson": (run) => run.radii.map((radius) => near(radius, 0.2, 1e-6)),
  "which has kept its size": ({ radii }) => [radii[0] < 0.19, near(radii[1], 0.2, 1e-6), radii[2] > 0.21],
  "| Kernel | $q$ |": (run, states) => {
    const row = (q, unit) => [q, Math.exp(-q / 2), 1 + (Math.exp(-q / 2) * (q - 1)) / 2, run.radii[unit]];
    return states(3, [0.25, 1, 4].map(row));
  },
  "The lattice of A is a knot": (run) => [isKnot(run), isFlat(run.b), near(run.b.mean_radius, 0.1, 1e-6)],
  "more than a third higher in the knot": (run) =>
    run.seeds(4).map((it) => isKnot(it) && it.mean_radius > (4 / 3) * it.b.mean_radius),
  "Now 100 kernels learn": (run) => [run.centers.length === 100, isKnot(run)],
  "has more than tripled": (run) => [
    run.mean_radius > 0.3 && isFlat(run),
    run.seeds(6).filter((it) => it.mean_radius > 0.3 && isFlat(it)).length >= 5,
  ],
  "back below 0.1": (run) => [run.mean_radius < 0.1, run.with("rho=0.1").mean_radius > run.mean_radius],
  "The kernels end tiny": (run) => run.seeds(5).map((it) => it.mean_radius < 0.06 && !isFlat(it)),
  "with a mean radius of at most": NO_CLAIM,
};
