import { mean } from "d3-array";
import { column, distance, gaussian, middle, NO_CLAIM, near, parts, spread } from "../geometry.js";

const sizeRatio = (points) => spread(parts(points, 2)[0]) / spread(parts(points, 2)[1]);

function gapRatio({ embedding }) {
  const [first, second, third] = parts(embedding, 3).map(middle);
  return distance(second, third) / distance(first, second);
}

/** Returns the mean distance to the nearest point over that to the tenth nearest. Small clumps make it low. */
function spacing({ embedding }) {
  const sorted = embedding.map((point) => Float64Array.from(embedding, (other) => distance(point, other)).sort());
  return mean(column(sorted, 1)) / mean(column(sorted, 10));
}

export default {
  "will be about equally wide": (run) => run.seeds(2).map((it) => near(sizeRatio(it.embedding), 1, 0.35)),
  "so we can see the truth": (run) => near(sizeRatio(run.samples), 10, 2),
  "The second panel is the embedding": NO_CLAIM,
  "is three times as large": (run) => near(sizeRatio(run.samples), 1 / 3, 1e-3),
  "the two triangles have about the same size": (run) => near(sizeRatio(run.embedding), 1, 0.25),
  "| From | To |": (_, states) => {
    const share = (length) => gaussian(length, 1) / (gaussian(1, 1) + gaussian(2, 1));
    return [
      states(
        3,
        [1, 2, 1, 2].map((length) => gaussian(length, 1)),
      ),
      states(2, [1, 2, 1, 2].map(share)),
    ];
  },
  "in which the digits overlap": (run) => run.trustworthiness < 0.85,
  "The digits have gathered in clusters": (run) => run.trustworthiness > 0.99,
  "that gap is less than twice as long": (run) => [near(gapRatio(run), 4, 0.2), gapRatio(run.b) < 2],
  "they fall into many small clumps": (run) => spacing(run) < spacing(run.b) / 1.5,
  "more than a third of the neighbors are false": (run) =>
    [run, run.b].map((it) => mean(it.ask("faults").false_neighbors) > 10 / 3),
  "into many small pieces": (run) => spacing(run) < spacing(run.with("perplexity=30")) / 2,
};
