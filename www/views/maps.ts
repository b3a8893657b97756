// The views that draw the lattice as a flat grid: U-matrix, density, hits, labels and component planes.

import { MOST_PLANES } from "../engine/constants.js";
import type { RunData } from "../engine/run-data.js";
import { counted, rounded, withCommas } from "../engine/table/text.js";
import type { Lattice, Question } from "../engine/types.js";
import { highest } from "./draw/field.js";
import { fillCells, type Grid, gridIn, linked, shadeCells } from "./draw/grid.js";
import type { Key } from "./draw/key.js";
import { drawNotice, withLegend } from "./draw/legend.js";
import { bestColumns, inset, tiles, wrappedLines } from "./draw/painter.js";
import { shortenedApart } from "./draw/titles.js";
import { classKeys, drawLabelMarks, labelsNeedShapes } from "./label-marks.js";
import { classColor, inkOn } from "./palette.js";
import { type Drawing, type Looking, unitCount, type View } from "./view.js";

const onLattice = (need: Question) => ({ applies: (run: RunData) => run.frame.lattice !== null, needs: () => [need] });

export function gridWith(drawing: Drawing, keys: Key[], mostRows?: number): Grid {
  return gridIn(inset(withLegend(drawing, keys, mostRows), 2), drawing.run.frame.lattice as Lattice);
}

function shadedGrid(drawing: Drawing, values: Float32Array): Grid {
  const top = highest(values);
  const grid = gridWith(drawing, [{ label: "", ramp: drawing.viewState.palette.level, low: "0", high: rounded(top) }]);
  shadeCells(drawing, grid, (unit) => values[unit] / top);
  return grid;
}

/** Writes a text in each cell, if the cells are large enough for it to be read. */
export function writeCells(
  { painter, viewState }: Drawing,
  grid: Grid,
  cell: (unit: number) => [text: string, ground: string] | undefined,
) {
  const size = Math.min(viewState.fontSize, 0.62 * grid.size);
  for (let unit = 0; size >= 8 && unit < grid.count; unit++) {
    const [text, ground] = cell(unit) ?? [];
    if (!text || !ground) continue;
    const letters = [...text].slice(0, Math.max(1, Math.floor(grid.size / (0.58 * size)))).join("");
    if (viewState.printed && letters !== text) continue;
    painter.text(letters, ...grid.center(unit), { color: inkOn(ground), size, align: "center" });
  }
}

export const umatrix: View = {
  id: "umatrix",
  ...onLattice({ kind: "umatrix" }),
  draw(drawing) {
    const values = drawing.run.answers.umatrix?.values;
    return values ? linked(drawing, shadedGrid(drawing, values)) : drawNotice(drawing, "Computing…");
  },
  describe: ({ answers }) =>
    `Each unit's mean distance to its neighbors, at most ${rounded(highest(answers.umatrix?.values))}.`,
};

/** In many dimensions, densities differ by so many orders of magnitude that only their logarithms can be compared. */
const isLogarithmic = ({ scene }: RunData) => scene.features.length > 3;

/** Returns the density at each unit, scaled to the range from 0 to 1. */
export function heightShares(run: RunData): Float32Array {
  const logs = run.answers.heights?.values ?? new Float32Array();
  const depth = highest(logs.map((log) => -log)) || 1;
  return logs.map(isLogarithmic(run) ? (log) => 1 + log / depth : Math.exp);
}

export function heightsKey({ run, viewState }: Looking): Key {
  const ramp = viewState.palette.level;
  return isLogarithmic(run)
    ? { label: "Log density", ramp, low: "low", high: "high" }
    : { label: "", ramp, low: "0", high: "peak" };
}

export const heights: View = {
  id: "heights",
  ...onLattice({ kind: "heights" }),
  draw(drawing) {
    if (!drawing.run.answers.heights) return drawNotice(drawing, "Computing…");
    const shares = heightShares(drawing.run);
    const grid = gridWith(drawing, [heightsKey(drawing)]);
    shadeCells(drawing, grid, (unit) => shares[unit]);
    return linked(drawing, grid);
  },
  describe: () => "The estimated density at each unit, as a share of the highest.",
};

export function hitsOf(run: RunData): Float32Array {
  const counts = new Float32Array(unitCount(run));
  for (const unit of run.answers.winners?.units ?? []) counts[unit]++;
  return counts;
}

export const hits: View = {
  id: "hits",
  applies: ({ frame, scene }) => frame.lattice !== null && scene.has_rows,
  needs: () => [{ kind: "winners" }],
  draw(drawing) {
    if (!drawing.run.answers.winners) return drawNotice(drawing, "Computing…");
    const counts = hitsOf(drawing.run);
    const grid = shadedGrid(drawing, counts);
    const top = highest(counts);
    const fits = 7 * String(top).length < grid.size;
    writeCells(drawing, grid, (unit) =>
      fits && counts[unit] ? [String(counts[unit]), drawing.viewState.palette.level(counts[unit] / top)] : undefined,
    );
    return linked(drawing, grid);
  },
  describe: (run) => `The number of points nearest to each unit, at most ${withCommas(highest(hitsOf(run)))}.`,
};

/** Draws the mark of each unit's label in the unit's cell. */
function markedGrid(drawing: Drawing, labels: Float32Array): Grid {
  const { classes, tokens } = drawing.viewState.palette;
  const grid = gridWith(drawing, classKeys(drawing.run.scene.class_names, classes), 3);
  const marks = Array.from(labels, (label, unit) => ({ label, at: grid.center(unit), radius: 0.3 * grid.size }));
  const labeled = marks.filter(({ label }) => label >= 0);
  fillCells(drawing, grid, [tokens.faint], () => 0);
  drawLabelMarks(drawing.painter, classes, labeled);
  return grid;
}

export const labels: View = {
  id: "labels",
  applies: ({ frame, scene }) => frame.lattice !== null && scene.class_names.length > 0,
  needs: () => [{ kind: "labels" }],
  draw(drawing) {
    const { run, viewState } = drawing;
    const majority = run.answers.labels?.classes;
    if (!majority) return drawNotice(drawing, "Computing…");
    const { classes, tokens } = viewState.palette;
    if (labelsNeedShapes(drawing)) return linked(drawing, markedGrid(drawing, majority));
    const spelled =
      run.scene.class_names.every((name) => name.length === 1) &&
      drawing.box.width > 13 * (run.frame.lattice?.cols ?? 0);
    const grid = gridWith(drawing, spelled ? [] : classKeys(run.scene.class_names, classes), 3);
    fillCells(drawing, grid, [tokens.faint, ...classes], (unit) => (majority[unit] % classes.length) + 1);
    writeCells(drawing, grid, (unit) => {
      const label = majority[unit];
      return label < 0 ? undefined : [run.scene.class_names[label], classColor(viewState.palette, label)];
    });
    return linked(drawing, grid);
  },
  describe: ({ scene }) => `Each unit's most common label, out of ${withCommas(scene.class_names.length)}.`,
};

const planeCount = ({ scene }: RunData) => Math.min(scene.features.length, MOST_PLANES);

export const planes: View = {
  id: "planes",
  ...onLattice({ kind: "planes" }),
  aspect(run) {
    const columns = Math.min(planeCount(run), planeCount(run) > 30 ? 5 : 3) - Number(planeCount(run) === 4);
    return columns / (1.25 * Math.ceil(planeCount(run) / columns));
  },
  draw(drawing) {
    const { painter, run, viewState, box } = drawing;
    const found = run.answers.planes?.planes;
    if (!found) return drawNotice(drawing, "Computing…");
    const boxes = tiles(box, found.length, bestColumns(box, found.length, 0.8), 6);
    const size = Math.min(viewState.fontSize, boxes[0].width / 7);
    const names = shortenedApart(run.scene.features.slice(0, found.length), 0.9 * size, boxes[0].width);
    // An exported picture has no tooltips, so it shows each name in full, on as many lines as that takes.
    const titles = names.map((name, at) =>
      viewState.printed ? wrappedLines(run.scene.features[at], size, boxes[0].width) : [name],
    );
    const titleHeight = (0.2 + 1.1 * Math.max(...titles.map(({ length }) => length))) * size;
    const grids = found.map(({ low, high, shares }, at) => {
      const tile = {
        ...drawing,
        box: inset(boxes[at], viewState.bare ? 0 : titleHeight, 0, 0, 0),
        viewState: { ...viewState, fontSize: 0.9 * size },
      };
      for (const [line, text] of viewState.bare ? [] : titles[at].entries())
        painter.text(text, boxes[at].x + boxes[at].width / 2, boxes[at].y + (0.6 + 1.1 * line) * size, {
          color: viewState.palette.tokens.ink,
          size,
          align: "center",
        });
      const digits = Math.min(12, 2 + Math.max(0, Math.ceil(Math.log10(Math.abs(high) / (high - low || 1)))));
      const grid = gridWith(tile, [
        {
          label: "",
          ramp: viewState.palette.level,
          low: rounded(Math.abs(low) < (high - low) / 1e3 ? 0 : low, digits),
          high: rounded(high, digits),
        },
      ]);
      shadeCells(drawing, grid, (unit) => shares[unit]);
      return grid;
    });
    return linked(drawing, ...grids);
  },
  describe: (run) => `The first ${counted(planeCount(run), "column")} over the lattice, each in its own units.`,
};
