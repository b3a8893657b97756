import { readFileSync } from "node:fs";
import { max, min } from "d3-array";
import { column, correlation, distance, NO_CLAIM, nearest, roughness, squaredDistance } from "../geometry.js";

const rowsOf = (table) =>
  readFileSync(`data/${table}.csv`, "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(","));
const traitsOf = (name) =>
  rowsOf("animals")
    .find((row) => row[0] === name)
    .slice(1, -1)
    .map(Number);
const tileOf = (run, name) => run.assignments[run.scene.names.indexOf(name)];

export default {
  "With the fox, because": (run) =>
    run
      .seeds(5)
      .map((it) => ["fox", "lion", "dove"].filter((name) => tileOf(it, name) === tileOf(it, "cat")).join() === "fox"),
  "the fox is the animal nearest to the cat": ({ scene }) => {
    const others = scene.names.filter((name) => name !== "cat");
    return others[nearest(others.map(traitsOf), traitsOf("cat"))] === "fox";
  },
  "The nine units start at random": NO_CLAIM,
  "The birds have gathered on one side": ({ assignments }) => {
    const seats = assignments.map((unit) => [unit % 3, Math.floor(unit / 3)]);
    return min(seats.slice(0, 7), (bird) => min(seats.slice(7), (other) => distance(bird, other))) > 1;
  },
  "| The cat and the |": (_, states) =>
    states(
      0,
      ["fox", "lion", "dove"].map((name) => squaredDistance(traitsOf("cat"), traitsOf(name))),
    ),
  "Its first two wines differ": (_, states) => {
    const [first, second] = rowsOf("wine");
    const differences = [12, 0].map((at) => first[at] - second[at]);
    return states(
      2,
      rowsOf("wine").length,
      differences,
      differences.map((it) => it ** 2),
    );
  },
  "Neighboring tiles look alike": (run) => roughness(run) < 0.5,
  "A few tiles win none": (run) => run.dead_units > 0 && run.dead_units < 12,
  "more than twice the smallest": (run) => max(run.ask("umatrix").values) > 2 * min(run.ask("umatrix").values),
  "the sixth column, the total phenols": (run) => run.scene.features[5] === "total_phenols",
  "has nearly the same pattern": ({ centers, scene }) => [
    scene.features[6] === "flavanoids",
    correlation(column(centers, 5), column(centers, 6)) > 0.9,
  ],
  "More than 95% of the wines": (run) => run.seeds(3).map((it) => it.purity > 0.95),
  "With a cooling of 2": (run, states) => states(0, 2, run.quantization_error, 100 * run.topographic_error),
  "more than five times as high": (run, states) => [
    states(0, run.quantization_error),
    run.topographic_error > 5 * run.with("cooling=2").topographic_error,
  ],
  "many tiles mix wines": (run) => run.purity < 0.85,
};
