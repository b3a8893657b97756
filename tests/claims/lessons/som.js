import { min } from "d3-array";
import { distance, gaussian, isFlat, isKnot, near, nearest, spread } from "../geometry.js";

export default {
  "as a grid with no crossed lines": (run) => run.seeds(10).map((it) => isFlat(it) && spread(it.centers) > 0.3),
  "Red marks the places": isKnot,
  "No fold is left": isFlat,
  "Five units form a chain": (run) => run.centers.map(([, height]) => near(height, 0.2, 1e-6)),
  "has moved halfway to the cross": (run) => distance(run.centers[2], [0.5, 0.5]) < 1e-6,
  "| Unit at |": (run, states) => {
    const row = (r) => [run.at(0).centers[2 - r], r, gaussian(r, 1), gaussian(r, 1) / 2, run.centers[2 - r]];
    return states(3, [0, 1, 2].map(row));
  },
  "Check the second row": (run, states) => states(3, gaussian(1, 1) / 2, run.centers[1]),
  "A hundred units start at random": (run) => [run.centers.length === 100, isKnot(run)],
  "They are already in order": (run) => run.seeds(5).map((it) => isFlat(it) && spread(it.centers) < 0.2),
  "The width has shrunk to": (run, states) => [states(1, 5 * Math.exp(-2.3)), isFlat(run), spread(run.centers) > 0.35],
  "Without cooling, the lattice stays small": (run) => spread(run.centers) < 0.2,
  "stranded in the hole": (run) =>
    run.seeds(3).map(({ centers, samples }) => {
      const hole = min(samples, (sample) => distance(sample, [0.5, 0.5]));
      const winners = new Set(samples.map((sample) => nearest(centers, sample)));
      return centers.filter((center, unit) => distance(center, [0.5, 0.5]) < hole && !winners.has(unit)).length >= 2;
    }),
  "it stays far from the edges": (run) => [isFlat(run), run.centers.flat().every((value) => near(value, 0.5, 0.35))],
};
