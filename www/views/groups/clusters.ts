// Shows the groups on the lattice. If they come from hill-climbing, arrows show the way from each unit to its peak.

import type { RunData } from "../../engine/run-data.js";
import { counted } from "../../engine/table/text.js";
import { fillCells, type Grid, linked } from "../draw/grid.js";
import { remark } from "../draw/key.js";
import { drawNotice } from "../draw/legend.js";
import { gridWith, writeCells } from "../maps.js";
import { groupColor } from "../palette.js";
import { climbs, numbersGroups } from "../stage/layers.js";
import type { Drawing, View } from "../view.js";

type Climb = NonNullable<RunData["answers"]["climb"]>;

function drawArrows({ painter }: Drawing, grid: Grid, { pointers }: Climb): void {
  painter.path({ stroke: "#000", width: Math.min(1.2, grid.size / 10), alpha: 0.55 }, (pen) => {
    pointers.forEach((higher, unit) => {
      if (higher === unit || grid.size < 5) return;
      const [x, y] = grid.center(unit);
      const [toX, toY] = grid.center(higher);
      const heading = Math.atan2(toY - y, toX - x);
      const away = (turn: number, length: number) =>
        [x + length * grid.size * Math.cos(heading + turn), y + length * grid.size * Math.sin(heading + turn)] as const;
      pen.moveTo(...away(Math.PI, 0.32));
      pen.lineTo(...away(0, 0.32));
      pen.moveTo(...away(1.2, 0.2));
      pen.lineTo(...away(0, 0.32));
      pen.lineTo(...away(-1.2, 0.2));
    });
  });
}

function drawTops({ painter, run, viewState }: Drawing, grid: Grid, { tops, labels }: Climb): void {
  const radius = Math.max(0.4 * grid.size, Math.min(0.62 * viewState.fontSize, 60 / tops.length));
  const type = { color: "#000", size: Math.min(viewState.fontSize, 1.5 * radius), align: "center" } as const;
  for (const top of tops) {
    painter.path({ fill: "#fff", stroke: "#000" }, (pen) => pen.circle(...grid.center(top), radius));
    if (radius > 5 && numbersGroups(run)) painter.text(String(labels[top] + 1), ...grid.center(top), type);
  }
}

function drawClimb(drawing: Drawing, climb: Climb): Grid {
  const { groups, tokens } = drawing.viewState.palette;
  const label = `${counted(climb.tops.length, "peak")}, k = ${climb.k}`;
  const grid = gridWith(drawing, [{ label, mark: "ring", color: tokens.ink }]);
  fillCells(drawing, grid, groups, (unit) => climb.labels[unit] % groups.length);
  drawArrows(drawing, grid, climb);
  drawTops(drawing, grid, climb);
  return grid;
}

function drawGroups(drawing: Drawing, labels: Float32Array, count: number): Grid {
  const { palette } = drawing.viewState;
  const grid = gridWith(drawing, [remark(counted(count, "group"))]);
  fillCells(drawing, grid, palette.groups, (unit) => labels[unit] % palette.groups.length);
  const hasRoom = count > 1 && 7 * String(count).length < grid.size;
  if (hasRoom && numbersGroups(drawing.run))
    writeCells(drawing, grid, (unit) => [String(labels[unit] + 1), groupColor(palette, labels[unit])]);
  return grid;
}

export const clusters: View = {
  id: "clusters",
  applies: ({ frame }) => frame.lattice !== null,
  needs: (run) => [{ kind: climbs(run) ? "climb" : "groups" }],
  draw(drawing) {
    const { climb, groups } = drawing.run.answers;
    if (climbs(drawing.run) && climb) return linked(drawing, drawClimb(drawing, climb));
    if (!climbs(drawing.run) && groups) return linked(drawing, drawGroups(drawing, groups.labels, groups.count));
    return drawNotice(drawing, "Computing…");
  },
  describe: (run) =>
    climbs(run)
      ? `Hill-climbing finds ${counted(run.answers.climb?.tops.length ?? 0, "cluster")} on the lattice.`
      : `The lattice is divided into ${counted(run.answers.groups?.count ?? 0, "group")}.`,
};
