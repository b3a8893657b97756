// Carries the user's marks from the run in which they were made to the runs beside it. Each run numbers its own points,
// and the numbers differ when the runs hold out different rows.

import { OWN_TABLE } from "../engine/constants.js";
import { type RunData, valueIn } from "../engine/run-data.js";
import type { Scene } from "../engine/types.js";
import { isHeldOut } from "./rows.js";
import type { Selection, ViewState, Zooms } from "./view.js";

const BUNDLED_FILES = Object.keys(import.meta.glob("../../data/*.csv"));
/** These keys change how the rows are used, but not which rows there are. */
const KEYS_OF_USE = ["holdout", "scale", "columns"];

/** Whether a row number means the same row in both runs. The seed changes generated rows, but not those of a file. */
function haveSameRows({ description: first }: RunData, { description: second }: RunData): boolean {
  if (first.data !== second.data) return false;
  const isFile = first.data === OWN_TABLE || BUNDLED_FILES.includes(`../../data/${first.data}.csv`);
  const ignored = isFile ? [...KEYS_OF_USE, "seed"] : KEYS_OF_USE;
  const keys = first.parameters.filter(({ key, section }) => section === "data" && !ignored.includes(key));
  return keys.every(({ key }) => valueIn(first.values, key) === valueIn(second.values, key));
}

const pointsByRow = new WeakMap<Scene, Map<number, number>>();

function pointOfRow({ scene }: RunData, row: number): number | undefined {
  if (!pointsByRow.has(scene))
    pointsByRow.set(scene, new Map(Array.from(scene.table_rows, (each, point) => [each, point])));
  return pointsByRow.get(scene)?.get(row);
}

/** Returns the point of `run` that is the same row as `point` of `origin`. The result can be a held-out point. */
function pointIn(run: RunData, point?: number, origin = run): number | undefined {
  if (point === undefined || origin.scene === run.scene) return point;
  return haveSameRows(origin, run) ? pointOfRow(run, origin.scene.table_rows[point]) : undefined;
}

const isDrawn = (run: RunData, point?: number): point is number => point !== undefined && !isHeldOut(run, point);

/** Returns those `points` of `origin` that `run` draws, with the point numbers of `run`. */
export function drawnPointsIn(run: RunData, points: number[], origin = run): number[] {
  if (origin.scene === run.scene) return points.filter((point) => isDrawn(run, point));
  if (!haveSameRows(origin, run)) return [];
  return points.map((point) => pointOfRow(run, origin.scene.table_rows[point])).filter((point) => isDrawn(run, point));
}

/** A selection can be large, and is needed for every frame. */
const selections = new WeakMap<Selection, WeakMap<Scene, Selection>>();

function selectionIn(run: RunData, selection?: Selection, origin = run): Selection | undefined {
  if (!selection?.points || origin.scene === run.scene) return selection;
  if (!haveSameRows(origin, run)) return undefined;
  const known = selections.get(selection) ?? new WeakMap<Scene, Selection>();
  selections.set(selection, known);
  if (!known.has(run.scene)) {
    const all = [...selection.points, ...(selection.heldOut ?? [])];
    known.set(run.scene, { points: new Set(drawnPointsIn(run, all, origin)) });
  }
  return known.get(run.scene);
}

export const zoomsIn = (run: RunData, { zooms, runZooms }: ViewState): Zooms => ({
  ...zooms,
  ...runZooms?.get(run.scene),
});

/** Returns the view state with the zooms and the point numbers of `run`. In a run on other data, no point is marked. */
export function viewStateIn(run: RunData, viewState: ViewState): ViewState {
  const { origins, focus, selection, chosenRow } = viewState;
  if (!origins) return viewState;
  const point = pointIn(run, focus?.point, origins.focus);
  const isFocusKept = point === focus?.point;
  return {
    ...viewState,
    origins: undefined,
    zooms: zoomsIn(run, viewState),
    focus: isFocusKept ? focus : { ...focus, point: isDrawn(run, point) ? point : undefined },
    selection: selectionIn(run, selection, origins.selection),
    chosenRow: pointIn(run, chosenRow, origins.chosenRow),
  };
}
