// Plots the pull of a typed rule against the distance on the lattice.

import { extent, max } from "d3-array";
import { rounded } from "../engine/table/text.js";
import { drawChart } from "./draw/chart.js";
import type { View } from "./view.js";

const column = (pairs: Float32Array, first: number) => pairs.filter((_, at) => at % 2 === first);

export const pull: View = {
  id: "pull",
  applies: ({ description, scene }) => description.formulas.length > 0 && scene.has_rows,
  aspect: () => 1.8,
  draw(drawing) {
    const xs = column(drawing.run.frame.pulls, 0);
    const ys = column(drawing.run.frame.pulls, 1);
    drawChart(drawing, drawing.box, {
      series: [{ xs, ys, color: drawing.viewState.palette.tokens.accent, marks: "dots" }],
      xLabel: "lattice distance r (a dot is a unit)",
      yLabel: "Pull of a sample on the middle unit",
      xRange: [0, max(xs) || 1],
    });
    return undefined;
  },
  describe({ frame }) {
    const [low = 0, high = 0] = extent(column(frame.pulls, 1));
    return `The pull runs from ${rounded(low, 2)} to ${rounded(high, 2)} across the lattice.`;
  },
};
