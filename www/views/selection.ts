// Converts a selection between units and points. Selecting a unit selects its rows, and selecting a row selects its
// unit.

import type { RunData } from "../engine/run-data.js";
import type { Position, Selection } from "./view.js";

const winnersOf = ({ scene, answers }: RunData) => (scene.moves ? undefined : answers.winners?.units);

export function selectedPoints(run: RunData, selection?: Selection): Set<number> | undefined {
  const winners = winnersOf(run);
  if (!selection?.units || !winners) return selection?.points;
  return new Set([...winners.keys()].filter((point) => selection.units.has(winners[point])));
}

export function selectedUnits(run: RunData, selection?: Selection): Set<number> | undefined {
  const winners = winnersOf(run);
  if (!selection?.points || !winners) return selection?.units;
  return new Set([...selection.points].map((point) => winners[point]));
}

/** Whether a position lies inside a polygon, by the even-odd rule. */
function encloses(outline: Position[], [x, y]: Position): boolean {
  let isInside = false;
  outline.forEach(([x0, y0], at) => {
    const [x1, y1] = outline[(at + 1) % outline.length];
    if (y0 > y !== y1 > y && x < x0 + ((x1 - x0) * (y - y0)) / (y1 - y0)) isInside = !isInside;
  });
  return isInside;
}

/** Returns the indices, below `count`, of the items that lie inside `outline`. */
export function enclosed(outline: Position[], count: number, placeOf: (item: number) => Position): Set<number> {
  const all = Array.from({ length: count }, (_, item) => item);
  return new Set(all.filter((item) => encloses(outline, placeOf(item))));
}
