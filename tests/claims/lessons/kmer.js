import { mean, minIndex, sum } from "d3-array";
import { correlation, distance, middle, NO_CLAIM, near, nearest } from "../geometry.js";

const shares = ({ centers, radii, samples }) =>
  centers.map((center, unit) => mean(samples, (sample) => distance(sample, center) < radii[unit]));
const entropy = (list) => -sum(list, (share) => share * Math.log2(share));

export default {
  "20 times as dense": (_, states) => states(0, Math.exp(3)),
  "Only about 3 times": (run) => near(20 ** run.magnification, 3, 0.7),
  "the cube root of 20": (_, states) => states(1, Math.cbrt(20)),
  "thin out from left to right": ({ samples }) => mean(samples, ([x]) => x < 0.5) > 0.75,
  "The slope of its dots": (run, states) => states(1, run.magnification),
  "Four units with equal shares": (_, states) =>
    states(2, entropy([0.25, 0.25, 0.25, 0.25]), entropy([0.7, 0.1, 0.1, 0.1])),
  "if the large step is": NO_CLAIM,
  "| The unit is active |": (_, states) => {
    const row = (active) => [active, 0.008 * active, 0.001 * (90 - active), 0.001 * (90 - active) - 0.008 * active];
    return states(3, [18, 10, 2].map(row));
  },
  "Nine circles start with random radii": ({ radii }) => new Set(radii).size === 9,
  "about one ninth of the samples": (run) => [
    ...shares(run).map((share) => near(share, 1 / 9, 0.03)),
    minIndex(run.radii) === nearest(run.centers, middle(run.samples)),
  ],
  "the circles are small in the middle": ({ centers, radii }) =>
    correlation(
      centers.map((center) => distance(center, middle(centers))),
      radii,
    ) > 0.8,
  "about three times as many samples": (run) => {
    const single = run.with("overlap=1");
    return [near(mean(shares(run)) / mean(shares(single)), 3, 0.3), mean(run.radii) > 1.4 * mean(single.radii)];
  },
  "measures between 0.6 and 0.7": (run) => [near(run.magnification, 0.65, 0.05), near(run.b.magnification, 1, 0.1)],
  "Change the score": NO_CLAIM,
};
