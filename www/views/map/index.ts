// The map view has one cell per unit, and each cell shows the unit's content.

import { CELL_LABELS } from "../../engine/constants.js";
import { type RunData, settingOf } from "../../engine/run-data.js";
import type { Question } from "../../engine/types.js";
import { gridIn, linked, shelfIn } from "../draw/grid.js";
import type { Key } from "../draw/key.js";
import { drawNotice, withLegend } from "../draw/legend.js";
import { type Box, inset, reaches } from "../draw/painter.js";
import { cropOf, zoomedRoom } from "../draw/zoom.js";
import { describeRun } from "../stage/index.js";
import { type Drawing, type Looking, type Probe, pointCount, unitCount, type View } from "../view.js";
import { drawBorders, hasBorders } from "./borders.js";
import type { CellKind } from "./cell-kind.js";
import * as fills from "./fills.js";
import { angle, bars, curve, labels } from "./glyphs.js";
import { image } from "./images.js";
import { drawNamesOverCells, names } from "./names.js";
import { otherColumn } from "./other-column.js";

export const CELL_KINDS: CellKind[] = [
  fills.color,
  image,
  angle,
  bars,
  curve,
  names,
  labels,
  otherColumn,
  fills.column,
  fills.umatrix,
  fills.hits,
  fills.density,
  fills.groups,
];

const MOST_NAMES_PER_CELL = 3;
/** A zoom to some rows leaves at least this many cells across the panel. */
const FRAMED_CELLS = 7;
const MOST_USUAL_BARS = 16;
/** With more units than this, the profiles in the cells are too small to read. */
const MOST_PROFILES = 900;

function usualKind(run: RunData): CellKind {
  const { scene, description } = run;
  if (description.look === "cortex") return angle;
  if ((description.look === "image" || scene.is_picture) && image.applies(run)) return image;
  if (fills.holdsColors(run)) return fills.color;
  if (names.applies(run) && pointCount(run) <= MOST_NAMES_PER_CELL * unitCount(run)) return names;
  if (labels.applies(run)) return labels;
  if (unitCount(run) > MOST_PROFILES && fills.umatrix.applies(run)) return fills.umatrix;
  return scene.features.length <= MOST_USUAL_BARS ? bars : curve;
}

export function cellKindOf(run: RunData): CellKind {
  return CELL_KINDS.find((kind) => kind.id === settingOf(run, "cell") && kind.applies(run)) ?? usualKind(run);
}

const isReady = (run: RunData) =>
  cellKindOf(run)
    .needs(run)
    .every(({ kind }) => run.answers[kind] !== undefined);

/**
 * Borders use the text color, which no label has. Image cells are drawn in that color, so their borders use the accent.
 */
const borderColor = ({ run, viewState: { palette } }: Looking) =>
  palette.tokens[cellKindOf(run) === image ? "accent" : "ink"];

function keys(looking: Looking): Key[] {
  const { run, viewState } = looking;
  const kind = cellKindOf(run);
  const showsKind = isReady(run) && !(viewState.sharesLegend && kind.hasOwnLegend);
  const showsBorders = hasBorders(run) && run.answers.groups?.count !== 1;
  const border: Key = { label: "Border between groups", mark: "line", color: borderColor(looking) };
  return [...(showsKind ? kind.keys(looking) : []), ...(showsBorders ? [border] : [])];
}

/** Draws the keys that the panel does not share with its neighbors, and returns the room that is left. */
function withOwnLegend(drawing: Drawing): Box {
  const { run, viewState } = drawing;
  const kind = cellKindOf(run);
  if (!viewState.sharesLegend || !kind.hasOwnLegend) return withLegend(drawing, keys(drawing), 3);
  return withLegend({ ...drawing, viewState: { ...viewState, sharesLegend: false } }, kind.keys(drawing), 3);
}

function needs(run: RunData): Question[] {
  const questions = cellKindOf(run).needs(run);
  if (hasBorders(run)) questions.push({ kind: "groups" });
  if (run.scene.names.length) questions.push({ kind: "winners" }, { kind: "typical" });
  return questions;
}

export const map: View = {
  id: "map",
  applies: (run) => unitCount(run) > 0,
  needs,
  aspect: () => 1,
  keys,
  draw(drawing) {
    const { painter, run } = drawing;
    if (!isReady(run)) return drawNotice(drawing, "Computing…");
    const room = inset(withOwnLegend(drawing), 2);
    const whole = zoomedRoom(drawing, "map", room);
    const { lattice } = run.frame;
    const grid = lattice && lattice.rows > 1 ? gridIn(whole, lattice) : shelfIn(whole, unitCount(run));
    const all = Array.from({ length: grid.count }, (_, unit) => unit);
    const units = all.filter((unit) => reaches(room, ...grid.center(unit), Math.max(...grid.pitch)));
    let probe: Probe | undefined;
    painter.clipped(inset(room, -2), () => {
      cellKindOf(run).draw(drawing, { grid, units });
      if (hasBorders(run)) drawBorders(drawing, grid, borderColor(drawing));
      probe = linked(drawing, grid);
      if (cellKindOf(run) !== names) drawNamesOverCells(drawing, grid, room);
    });
    const mostFramingScale = Math.max(grid.cols / FRAMED_CELLS, 1);
    return { ...probe, zooms: true, cropAt: (zoom) => cropOf(drawing.box, room, zoom), mostFramingScale };
  },
  describe: (run) => `${describeRun(run)} The cells show: ${CELL_LABELS[cellKindOf(run).id]}.`,
};
