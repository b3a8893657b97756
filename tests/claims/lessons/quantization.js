import { max, mean, min } from "d3-array";
import { distance, falls, near, nearest, parts, squaredDistance } from "../geometry.js";

export default {
  "three equal slices": (run) =>
    run.seeds(3).flatMap(({ centers, samples }) => {
      const share = (unit) => mean(samples, (sample) => nearest(centers, sample) === unit);
      return centers.map((_, unit) => near(share(unit), 1 / 3, 0.05));
    }),
  "a little more than halfway to the rim": ({ centers, samples }) => {
    const rim = max(samples, (sample) => distance(sample, [0.5, 0.5]));
    return centers.map((center) => near(distance(center, [0.5, 0.5]) / rim, 0.56, 0.05));
  },
  "The three units start on random": ({ centers, samples }) =>
    centers.map((center) => distance(center, samples[nearest(samples, center)]) < 1e-6),
  "The units have stopped moving": (run) => run.frame.finished && run.step < 300,
  "Unit 1 starts on A": ({ centers, assignments }) => [`${centers}` === "1,1,2,4", `${assignments}` === "0,0,1,1,1,1"],
  "C now belongs to unit 1": (run, states) => [states(2, run.centers), run.assignments[2] === 0],
  "The new means are": (run, states) => [states(2, run.centers), `${run.at(9).centers}` === `${run.centers}`],
  "| Round |": (run, states) => {
    const samples = parts([1, 1, 3, 1, 2, 4, 7, 4, 9, 4, 8, 7], 6);
    const row = ({ centers, distortion }) => [
      samples.map((sample) => min(centers, (center) => squaredDistance(sample, center))),
      distortion,
    ];
    return states(2, row(run.at(0)), row(run));
  },
  "their cells are very unequal": (run) => {
    const sizes = run.centers.map((_, unit) => run.ask("winners").units.filter((it) => it === unit).length);
    return max(sizes) > 3 * min(sizes);
  },
  "The curve of the distortion only falls": (run, states) => [
    falls([0, 1, 2, 3, 5, 8, 20, run.step].map((step) => run.at(step).distortion)),
    states(3, run.distortion),
    near(run.with("units=48").distortion / run.distortion, 0.25, 0.03),
  ],
  "run B starts with one unit": (run) => [run.centers.length === 6, run.b.centers.length === 1],
  "one clump holds two units": (run) => {
    const unitsAt = (clump) => run.centers.filter((center) => distance(center, clump) < 0.06).length;
    const counts = run.b.centers.map(unitsAt).sort();
    const stuck = run.seeds(5).filter((it) => it.b.distortion < it.distortion / 5);
    return [`${counts}` === "0,0,1,1,1,2", run.b.distortion < run.distortion / 5, stuck.length >= 3];
  },
  "Four units give a distortion": (run, states) => states(2, run.distortion),
};
