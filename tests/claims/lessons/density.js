import { max, mean, min, range, sum } from "d3-array";
import { gaussian, hillsOf, NO_CLAIM, near, radiusFollowsSparseness } from "../geometry.js";

const UNITS = [0.2, 0.4, 0.8];
const HEIGHT = 1 / (3 * 2 * Math.PI * 0.1 ** 2);
const highest = (run) => max(run.ask("density").estimate);

export default {
  "two hills, and the left one will be higher": (run) => {
    const [left, right, ...others] = hillsOf(run).sort((a, b) => a.column - b.column);
    return [left.height > right.height, others.length === 0];
  },
  "The units lie at": (run, states) => states(1, run.centers),
  "The shading shows the height": (run) => near(highest(run), 2 * gaussian(0.1, 0.1) * HEIGHT, 0.05),
  "each activity is multiplied by": (_, states) => states(2, HEIGHT),
  "| Place |": (_, states) =>
    [0.3, 0.6, 0.8].flatMap((place) => {
      const activities = UNITS.map((unit) => gaussian(place - unit, 0.1));
      return [states(3, place, activities), states(2, place, HEIGHT * sum(activities))];
    }),
  "one corner of each quarter": ({ samples }) => {
    const isInCorner = (sample) => sample.every((value) => (value + 1) % 1 < 0.5);
    return mean(samples, isInCorner) > 0.65;
  },
  "smaller where the samples are dense": (run) => [run.radii.length === 256, radiusFollowsSparseness(run) > 0.5],
  "The mean of their mounds": NO_CLAIM,
  "The true peaks are higher": (run) => max(run.ask("truth").values) > 1.5 * highest(run),
  "too low on the peaks": (run, states) => {
    const { values } = run.ask("truth");
    const { estimate, side } = run.ask("density");
    const peaks = range(values.length).filter((at) => values[at] > 2);
    const beyondCliffs = range(values.length).filter((at) => at % side < side - 1 && values[at + 1] > values[at] + 0.5);
    const error = (at) => estimate[at] - values[at];
    return [mean(peaks, error) < -0.5, mean(beyondCliffs, error) > 0.1, states(3, run.mse)];
  },
  "a field of separate spikes": (run) => hillsOf(run).length > 50,
  "melted into low hills": (run) => highest(run) < max(run.ask("truth").values) / 5,
  "more than twice the error of LDE": (run) => [run.mse > 2 * 0.0335, run.mse < 1.01 * min(run.ask("radius").scores)],
  "Choose the common radius by eye": NO_CLAIM,
};
