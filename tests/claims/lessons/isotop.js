import { pairs, sum } from "d3-array";
import { distance, falls, gaussian, NO_CLAIM, namedLinks, spread } from "../geometry.js";

export default {
  "with the walls around the bottom": (run) =>
    run.seeds(3).map((it) => spread(it.embedding) > 1 && it.continuity > 0.99),
  "Drag the box": NO_CLAIM,
  "The box has opened out": (run) => run.trustworthiness > 0.99,
  "This is the U from the lesson": (run) => namedLinks(run) === "AB AC BC CD DE EF FG FH GH",
  "have already parted": (run) => [spread(run.at(6).embedding) === 0, new Set(run.embedding.map(String)).size === 8],
  "After 320 draws": ({ embedding, step }) => [
    step === 6 + 320,
    falls(embedding.map((point) => distance(point, embedding[7]))),
    distance(embedding[0], embedding[7]) > 0.9 * sum(pairs(embedding, distance)),
  ],
  "| Graph distance from A |": (_, states) =>
    states(
      3,
      [0, 1, 2, 4, 7].map((steps) => [steps, gaussian(steps, 2), gaussian(steps, 2) / 2]),
    ),
  "less than a quarter as many short circuits": (run) => [
    run.centers.length === run.b.centers.length,
    run.b.redLinks < run.redLinks / 4,
  ],
  "has the higher trustworthiness": (run) =>
    run.b.ask("quality", { full: false }).trustworthiness > run.ask("quality", { full: false }).trustworthiness,
  "the box lies open": (run) => run.trustworthiness > 0.99,
  "falls below 0.93": (run) => run.trustworthiness < 0.93,
  "The walls of this box lie on top": (run) => run.trustworthiness < 0.93,
};
