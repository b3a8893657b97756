import { mean } from "d3-array";
import { isKnot, NO_CLAIM, preference, radiusFollowsSparseness, roughness } from "../geometry.js";

export default {
  "The gray dots show": NO_CLAIM,
  "so the lattice is a knot": isKnot,
  "That pulls the knot open": (run) => run.folded_share < 0.1,
  "the lattice spreads into the shape": (run) => run.quantization_error < run.at(400).quantization_error / 4,
  "These samples come in three clumps": (run) => run.at(30000).groups_found === 3,
  "The circles are smaller where": (run) => radiusFollowsSparseness(run) > 0.5,
  "Imagine a small mound": NO_CLAIM,
  "high over the clumps": (run) => {
    const { estimate } = run.ask("density");
    return Math.exp(run.held_out_log_likelihood) > 2 * mean(estimate);
  },
  "The colors run along the roll": NO_CLAIM,
  "its lines are red": (run) => run.redLinks > 0,
  "The colors break wherever": (run) => run.redLinks > 0,
  "starts with a random color": (run) => roughness(run) > 0.9,
  "Neighboring tiles now have similar colors": (run) => roughness(run) < 0.15,
  "the tiles are in no order": (run) => roughness(run) > 0.9,
  "has gathered on neighboring tiles": (run) => [run.purity > 0.9, run.topographic_error < 0.1],
  "the units have almost no preference": (run) => preference(run) < 0.1,
  "all the colors meet": (run) => [run.positive_pinwheels > 5, preference(run) > 1],
};
