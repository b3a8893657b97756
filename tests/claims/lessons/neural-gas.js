import { distance, inSquare, moves, near, nearest } from "../geometry.js";

export default {
  "About half of them will": (run) => run.seeds(5).map((it) => near(it.centers.filter(inSquare).length, 8, 2)),
  "The gray dots show": (run) => !run.centers.some(inSquare),
  "Each unit with a ring": (run) => run.dead_units === moves(run).filter((length) => length === 0).length,
  "Four units lie at": (run, states) => states(1, run.centers),
  "The cross is the sample": (run) => nearest(run.at(0).centers, [0.5, 0.5]) === 0,
  "| Unit at |": (run, states) => {
    const row = (center, rank) => [center, distance(center, [0.5, 0.5]), rank, Math.exp(-rank) / 2, moves(run)[rank]];
    return states(3, run.at(0).centers.map(row));
  },
  "the same huddle as before": (run) => !run.centers.some(inSquare),
  "every unit is inside the square": (run) => run.seeds(5).map((it) => it.centers.every(inSquare)),
  "no unit is dead": (run) => run.seeds(5).map((it) => it.dead_units === 0 && it.distortion < 0.012),
  "several units stay dead": (run) => run.seeds(5).map((it) => it.dead_units >= 3),
  "all 16 units work there": (run) => run.dead_units === 0,
  "the other 15 are dead": (run) => run.seeds(3).map((it) => it.dead_units === 15),
  "leaves most of its 40 units outside": (run) => run.centers.filter(inSquare).length < 20,
};
