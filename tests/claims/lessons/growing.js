import { mean, range } from "d3-array";
import { distance, middle, nearest } from "../geometry.js";

const isLoop = ({ centers, edges }) => {
  const around = range(centers.length).sort((a, b) => angleOf(centers[a]) - angleOf(centers[b]));
  const areNext = ([a, b]) => [1, centers.length - 1].includes(Math.abs(around.indexOf(a) - around.indexOf(b)));
  return edges.length === centers.length && edges.every(areNext);
};
const angleOf = ([x, y]) => Math.atan2(y - 0.5, x - 0.5);

export default {
  "The links will form a single loop": (run) => run.seeds(5).map(isLoop),
  "starts with two linked units": (run) => [run.centers.length === 2, run.edges.length === 1],
  "Eight units are joined by eight links": (run) => [run.centers.length === 8, run.edges.length === 8],
  "After 99 samples": (run, states) => states(1, run.centers),
  "appears at the midpoint": ({ centers, edges }, states) => [
    distance(centers[2], middle(centers.slice(0, 2))) < 1e-6,
    states(1, centers[2]),
    edges.length === 2 && edges.every((edge) => edge.includes(2)),
  ],
  "there are six units": (run) => run.centers.length === 6,
  "With ten units": (run) => run.centers.length === 10,
  "the links follow the trunk and the arms": ({ centers, edges, samples }) => {
    const midpoints = edges.map((ends) => middle(ends.map((unit) => centers[unit])));
    const isOnData = (place) => distance(place, samples[nearest(samples, place)]) < 0.03;
    return [centers.length === 60, mean(midpoints, isOnData) > 0.95];
  },
  "Both have covered the patch": (run) => [run, run.b].map((it) => it.centers.length === 20 && it.dead_units === 0),
  "A has left most of its units behind": (run) =>
    run.seeds(3).map((it) => it.dead_units > 10 && it.b.dead_units <= 1 && it.b.distortion < it.distortion / 5),
  "it leaves most of them behind": (run) => run.dead_units > 10,
};
