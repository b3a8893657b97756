// Shows which eye each unit prefers in the model of the visual cortex.

import { fillCells, linked } from "../draw/grid.js";
import { drawNotice } from "../draw/legend.js";
import { gridWith } from "../maps.js";
import { levelsOf, mixed } from "../palette.js";
import type { View } from "../view.js";
import { centerOf } from "./cell-kind.js";

const EYE = 4;
const ramp = (share: number) => mixed("#14161c", "#f4f5f8", share);

export const eyes: View = {
  id: "eyes",
  applies: ({ description, frame }) => description.look === "cortex" && frame.lattice !== null,
  needs: () => [{ kind: "codebook" }],
  aspect: () => 1,
  draw(drawing) {
    const { run } = drawing;
    if (!run.answers.codebook) return drawNotice(drawing, "Computing…");
    const grid = gridWith(drawing, [{ label: "Preferred eye", ramp, low: "left", high: "right" }]);
    const colors = levelsOf(ramp);
    const middle = (colors.length - 1) / 2;
    const preference = (unit: number) => centerOf(run, unit)[EYE] / run.scene.ranges[2 * EYE + 1] || 0;
    fillCells(drawing, grid, colors, (unit) => Math.round(middle * (1 + Math.min(Math.max(preference(unit), -1), 1))));
    return linked(drawing, grid);
  },
  describe: () => "The eye that each unit prefers, from black to white.",
};
