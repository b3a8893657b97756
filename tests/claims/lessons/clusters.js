import { mean, minIndex, range, sort } from "d3-array";
import { NO_CLAIM } from "../geometry.js";

const tops = (run) => run.ask("climb").tops.length;

export default {
  "Several will": (run) => run.seeds(3).map((it) => tops(it) >= 3),
  "This is the cloud, seen": NO_CLAIM,
  "Each numbered circle is a top": (run) => tops(run) === new Set(run.ask("climb").labels).size,
  "| Height | 5 | 9 | 4 | 1 | 6 | 5 | 7 |\n| Is it a top when $k$ is 2? | no | yes | no | no | yes | no | yes |\n| Is it a top when $k$ is 4? | no | yes | no | no | no | no | yes |":
    () => {
      const heights = [5, 9, 4, 1, 6, 5, 7];
      const seenBy = (unit, k) => sort(range(7), (other) => Math.abs(other - unit)).slice(1, k + 1);
      const topsAt = (k) => range(7).filter((unit) => seenBy(unit, k).every((other) => heights[other] < heights[unit]));
      return [`${topsAt(2)}` === "1,4,6", `${topsAt(4)}` === "1,6"];
    },
  "Its middle unit lies in the gap": (run) => minIndex(run.ask("heights").values) === 4,
  "there are three clusters": (run) => tops(run) === 3,
  "the two clusters match the two clumps": (run) => {
    const { labels } = run.ask("climb");
    return [tops(run) === 2, new Set(labels.slice(0, 4)).size === 1, new Set(labels.slice(5)).size === 1];
  },
  "with its four peaks": NO_CLAIM,
  "five tops": (run) => tops(run) === 5,
  "the arrows lead to four tops": (run) => {
    const { plateau, k } = run.ask("climb");
    return [k === 25, plateau[0] <= k && k <= plateau[1], ...run.seeds(3).map((it) => tops(it) === 4)];
  },
  "only the highest top is left": (run) => tops(run) === 1,
  "a single group is left": (run) => run.seeds(3).map((it) => it.groups_found === 1),
  "only two groups are found": ({ groups_found, clusters, assignments }) => {
    const groupOf = (row) => clusters[assignments[row]];
    return [groups_found === 2, mean(range(150), (row) => (groupOf(row) === groupOf(0)) === row < 50) > 0.99];
  },
  "farthest apart along the border": (run) => {
    const { values } = run.ask("umatrix");
    const border = new Set(run.edges.filter(([a, b]) => run.clusters[a] !== run.clusters[b]).flat());
    return mean(border, (unit) => values[unit]) > 1.4 * mean(values);
  },
  "reports only three groups": (run) => run.groups_found === 3,
};
