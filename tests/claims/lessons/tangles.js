import { sum } from "d3-array";
import { column, distance, falls, gaussian, isFlat, isKnot, NO_CLAIM, near, roughness } from "../geometry.js";

const across = (run) => column(run.centers, 0);

export default {
  "leave the twist in place": (run) => run.seeds(10).map((it) => it.folded_share > 0.4),
  "One half of this lattice is turned over": (run) => near(run.folded_share, 0.5, 0.1),
  "Nearly half of the triangles": (run) => run.folded_share > 0.4,
  "The first coordinates of units 1, 2 and 3": (run, states) => states(1, across(run)),
  "still to the left of unit 3": (run) => across(run)[1] < across(run)[2],
  "The kink is gone": (run) => falls(across(run)),
  "the sample $\\sample{\\mathbf v}$ has the first coordinate": (run) => near(across(run)[0], 0.6 + 0.8 * 0.3, 1e-6),
  "| Width $": (run, states) => {
    const after = (width) => [0.6, 0.2, 0.3].map((x, r) => x + 0.8 * gaussian(r, width) * (0.9 - x));
    const row = (width) => [width, gaussian(1, width), gaussian(2, width), after(width)];
    return [states(3, row(0.5), row(1)), distance(after(1), across(run)) < 1e-6];
  },
  "the lattice is still a knot": (run) => [isKnot(run), run.quantization_error < 0.06],
  "small patches are in order": (run) => [isKnot(run), roughness(run) < roughness(run.with("width=0.5"))],
  "give a flat lattice": (run) => run.seeds(10).map(isFlat),
  "The first ends flat, and the second ends twisted": (run) => [isFlat(run), isKnot(run.b)],
  "no seed ends flat": (run) => {
    const rates = [0.03, 0.1, 0.3];
    const flat = (width) => (rate) => run.with(`width=${width}&rate=${rate}`).seeds(10).filter(isFlat).length;
    const [narrowest, narrow, border, wide] = [0.5, 1, 2, 5].map((width) => rates.map(flat(width)));
    return [sum(narrowest) + sum(narrow) === 0, sum(wide) === 30, border[0] < border[1] && border[1] < border[2]];
  },
  "at least nine of ten seeds": NO_CLAIM,
};
