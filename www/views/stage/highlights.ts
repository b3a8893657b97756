// The marks that are drawn on top of everything else: the selected units, and the unit or point in focus.

import type { RunData } from "../../engine/run-data.js";
import { nearest } from "../draw/space.js";
import { focusesChosenRow } from "../neighbors.js";
import { enclosed, selectedUnits } from "../selection.js";
import type { Drawing, Focus, Probe, ViewState } from "../view.js";
import { embeds } from "./layers.js";
import { link } from "./mesh.js";

export interface Marks {
  centers?: Float32Array;
  points?: Float32Array;
}

export function drawSelectedUnits({ painter, run, viewState }: Drawing, centers: Float32Array): void {
  const { accent, surface } = viewState.palette.tokens;
  painter.path({ fill: accent, stroke: surface, width: 1.5 }, (pen) => {
    for (const unit of selectedUnits(run, viewState.selection) ?? [])
      pen.circle(centers[3 * unit], centers[3 * unit + 1], 4.5);
  });
}

/** Returns the node that is being dragged in an embedding. Its links stay visible, to show what will pull it back. */
function heldIn(run: RunData, { dragged }: ViewState): Focus | undefined {
  if (!dragged || !embeds(run)) return undefined;
  return run.frame.centers ? { unit: dragged.unit } : { point: dragged.unit };
}

/** Highlights the unit or point in focus, and draws lines to its neighbors. A line's thickness shows its weight. */
export function drawFocus({ painter, run, viewState }: Drawing, marks: Marks, scale = 0): void {
  const { ink, surface, accent, radius } = viewState.palette.tokens;
  const { unit, point } = viewState.focus ?? heldIn(run, viewState) ?? {};
  const node = unit ?? point;
  const pixels = unit === undefined ? marks.points : marks.centers;
  if (node === undefined || !pixels || 3 * node >= pixels.length || focusesChosenRow(viewState)) return;
  const [x, y] = pixels.subarray(3 * node);
  const { edges, radii, centers } = run.frame;
  const { weights } = run.answers;
  if ((unit === undefined) === (centers === null)) {
    if (weights?.node === node) {
      const largest = Math.max(...weights.weights.map(Math.abs));
      weights.weights.forEach((weight, at) => {
        const share = Math.abs(weight) / largest || 0;
        const line = {
          stroke: weight < 0 ? viewState.palette.fold : accent,
          width: 0.8 + 3.5 * share,
          // Weak links fade, because among a hundred neighbors most have almost no weight.
          alpha: weights.forces ? 0.08 + 0.8 * Math.sqrt(share) : 1,
        };
        painter.path(line, (pen) => link(pen, pixels, node, weights.neighbors[at]));
      });
    } else if (edges) {
      painter.path({ stroke: ink, width: 2 }, (pen) => {
        for (let at = 0; at < edges.length; at++) {
          if (edges[at] === node) link(pen, pixels, node, edges[at ^ 1]);
        }
      });
    }
  }
  if (radii && unit !== undefined)
    painter.path({ stroke: radius, width: 2.5 }, (pen) => pen.circle(x, y, scale * radii[unit]));
  painter.path({ fill: ink, stroke: surface, width: 2 }, (pen) => pen.circle(x, y, 5.5));
}

export function probeOf({ centers, points }: Marks): Probe {
  return {
    pick(at) {
      const unit = nearest(centers, at, 8);
      const point = unit === undefined ? nearest(points, at, centers ? 4 : 14) : undefined;
      const either = point === undefined ? { unit: unit ?? nearest(centers, at, 22) } : { point };
      return (either.unit ?? either.point) === undefined ? undefined : either;
    },
    locate({ unit, point = 0 }) {
      const [x, y] = (unit === undefined ? points?.subarray(3 * point) : centers?.subarray(3 * unit)) ?? [];
      return x === undefined ? undefined : [x, y];
    },
    within(outline) {
      const inside = (pixels: Float32Array) =>
        enclosed(outline, pixels.length / 3, (item) => [pixels[3 * item], pixels[3 * item + 1]]);
      return points ? { points: inside(points) } : { units: inside(centers ?? new Float32Array()) };
    },
  };
}
