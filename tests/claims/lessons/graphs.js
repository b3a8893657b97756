import { max, mean, min } from "d3-array";
import { distance, middle, NO_CLAIM, namedLinks, parts, squaredDistance } from "../geometry.js";

const NODES = parts([0, 0, 1, 0, 0, 1, 4, 0, 7, 0, 7, 4], 6);
const linkCount = ({ edges, frame }) => edges.length - frame.bridges;

export default {
  "some links will jump from one turn": (run) => run.seeds(2).map((it) => it.redLinks > 0),
  "The samples lie on the Swiss roll": NO_CLAIM,
  "More than ten links are short circuits": (run) => run.redLinks > 10,
  "the link from B to D joins": (run) => namedLinks(run) === "AB AC BC BD DE DF EF",
  "only the tight group is linked": (run, states) => [
    // The key epsilon is a multiple of the root mean square distance from the middle.
    states(1, 0.5 * Math.sqrt(mean(NODES, (node) => squaredDistance(node, middle(NODES))))),
    namedLinks(run) === "AB AC BC",
    run.frame.bridges === 3,
  ],
  "each group is linked within itself": (run) => namedLinks(run) === "AB AC BC DE DF EF",
  "| Pair |": (_, states) => {
    const spacing = (node) => min(NODES.toSpliced(node, 1), (other) => distance(NODES[node], other));
    const row = (ends) => [distance(...ends.map((node) => NODES[node])), max(ends, spacing), min(ends, spacing)];
    return states(0, parts([0, 1, 1, 3, 3, 5], 3).map(row));
  },
  "keep the embedding from unrolling": (run) => [run.redLinks > 10, run.trustworthiness < 0.96],
  "without a single short circuit": (run) => [run.redLinks === 0, run.trustworthiness > 0.99],
  "The data rule makes 16 links": (run) => linkCount(run) === 16,
  "removes two of those links": (run) => linkCount(run) === 14,
  "even the data rule makes more than ten": (run) => run.seeds(3).map((it) => it.redLinks > 10),
  "makes many short circuits": (run) => run.redLinks > 50,
};
