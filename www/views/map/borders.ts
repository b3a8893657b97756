// Draws the borders between cells that belong to different groups.

import { type RunData, settingOf } from "../../engine/run-data.js";
import type { Grid } from "../draw/grid.js";
import type { Pen } from "../draw/painter.js";
import type { Drawing } from "../view.js";

export const canHaveBorders = ({ frame: { lattice }, scene }: RunData): boolean =>
  lattice !== null && lattice.rows > 1 && !scene.moves;

export function hasBorders(run: RunData): boolean {
  const chosen = settingOf(run, "borders");
  const isUsual = run.scene.is_table && !run.scene.is_picture;
  return canHaveBorders(run) && (chosen === "auto" ? isUsual : chosen === "yes");
}

export function drawBorders({ painter, run, viewState }: Drawing, grid: Grid, color: string): void {
  const labels = run.answers.groups?.labels;
  const { edges, lattice } = run.frame;
  if (!edges || labels?.length !== grid.count) return;
  const [across, down] = grid.pitch;
  const width = Math.min(Math.max(grid.size / 14, 1.5), 3.5);
  const trace = (pen: Pen) => {
    for (let at = 0; at < edges.length; at += 2) {
      if (labels[edges[at]] === labels[edges[at + 1]]) continue;
      const [x0, y0] = grid.center(edges[at]);
      const [x1, y1] = grid.center(edges[at + 1]);
      const apart = Math.hypot((x1 - x0) / across, (y1 - y0) / down);
      const wraps = apart > 1.5;
      if (wraps) continue;
      const squareSide = y0 === y1 ? down : across;
      const side = lattice?.shape === "hexagonal" ? across / Math.sqrt(3) : squareSide;
      const reach = (side + width / 2) / 2 / Math.hypot(x1 - x0, y1 - y0);
      pen.moveTo((x0 + x1) / 2 - reach * (y1 - y0), (y0 + y1) / 2 + reach * (x1 - x0));
      pen.lineTo((x0 + x1) / 2 + reach * (y1 - y0), (y0 + y1) / 2 - reach * (x1 - x0));
    }
  };
  // A wider line in the background color goes underneath, so that the border stands out from any cell color.
  painter.path({ stroke: viewState.palette.tokens.surface, width: width + 2 }, trace);
  painter.path({ stroke: color, width }, trace);
}
