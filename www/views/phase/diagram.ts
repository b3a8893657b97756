// Draws a phase diagram: a grid of cells for each compared method, and one color bar for all of them.

import { least, range } from "d3-array";
import type { Cell, DiagramResults, Tally } from "../../engine/phase/results.js";
import { runLetter } from "../../engine/run-data.js";
import { brief, counted } from "../../engine/table/text.js";
import type { DiagramAxis } from "../../engine/types.js";
import {
  type Box,
  bestColumns,
  fillBox,
  fitted,
  inset,
  type Painter,
  shortened,
  type Type,
  textWidth,
  tiles,
} from "../draw/painter.js";
import { inkOn } from "../palette.js";
import type { ViewState } from "../view.js";

export interface DiagramDrawing {
  painter: Painter;
  box: Box;
  results: DiagramResults;
  /** The word for one step of the method, such as "sample". */
  stepName: string;
  viewState: Pick<ViewState, "palette" | "fontSize" | "bare" | "printed" | "hidesLegend" | "showsAxes">;
}

export interface PlacedCell extends Cell {
  box: Box;
}

/** A cell may be this much wider than it is high, or higher than it is wide. */
const MOST_STRETCH = 1.5;
const BAR_SHADES = 50;
/** The height of the color bar with its words, as a multiple of the font size. */
export const COLOR_BAR_HEIGHT = 4.6;

const percent = (share: number) => `${Math.round(100 * share)}%`;

export const panelName = ({ diagram: { panels } }: DiagramResults, panel: number): string =>
  panels.length > 1 ? `${runLetter(panel)} · ${panels[panel]}` : "";

/** Returns the place of each cell. The first value of the vertical axis is at the bottom. */
export function drawDiagram(drawing: DiagramDrawing): PlacedCell[] {
  const { box, results, viewState } = drawing;
  const { panels, x, y } = results.diagram;
  const size = viewState.fontSize;
  const hasAxes = viewState.showsAxes ?? !viewState.bare;
  const hasBar = !viewState.bare && !viewState.hidesLegend;
  const topMargin = panels.length > 1 ? 2 * size : 4;
  const margins = {
    top: viewState.bare ? 0 : topMargin,
    bottom: hasAxes ? 3.6 * size : 0,
    left: hasAxes ? 2.6 * size + widestLabel(y, size) : 0,
    bar: hasBar ? COLOR_BAR_HEIGHT * size : 0,
  };
  const room = inset(box, 0, 2, margins.bar, 0);
  const places = tiles(room, panels.length, bestColumns(room, panels.length), size);
  const plots = places.map((place) => {
    const free = inset(place, margins.top, 0, margins.bottom, margins.left);
    const square = x.values.length / y.values.length;
    return fitted(free, Math.min(Math.max(free.width / free.height, square / MOST_STRETCH), square * MOST_STRETCH));
  });
  for (const [panel, plot] of plots.entries()) {
    if (hasAxes) drawAxes(drawing, plot);
    if (!viewState.bare) drawPanelName(drawing, plot, panel);
  }
  if (hasBar) {
    const bottom = Math.max(...plots.map((plot) => plot.y + plot.height)) + margins.bottom;
    drawColorBar(drawing, { ...box, y: bottom, height: margins.bar });
  }
  return plots.flatMap((plot, panel) => drawCells(drawing, plot, panel));
}

const widestLabel = ({ values }: DiagramAxis, size: number) =>
  Math.max(...values.map((value) => textWidth(brief(value), size)));

function drawCells({ painter, results, viewState }: DiagramDrawing, plot: Box, panel: number): PlacedCell[] {
  const { palette, fontSize, bare, printed } = viewState;
  const { x, y, seeds } = results.diagram;
  const width = plot.width / x.values.length;
  const height = plot.height / y.values.length;
  const cells = results.cells
    .filter((cell) => cell.panel === panel)
    .map((cell) => {
      const box = { x: plot.x + cell.x * width, y: plot.y + plot.height - (cell.y + 1) * height, width, height };
      return { ...cell, box, tally: results.tally(cell) };
    });
  const complete = cells.filter(({ tally }) => tally.isComplete);
  const colorOf = ({ passes, errors }: Tally) =>
    errors === seeds ? palette.tokens.line : palette.level(passes / seeds);
  const size = Math.min(fontSize, width / 2.7, height / 1.3);
  for (const cell of cells) {
    const face = inset(cell.box, 0.5);
    const { passes, errors, isComplete } = cell.tally;
    if (!isComplete) {
      fillBox(painter, face, { fill: palette.tokens.faint });
      // On the screen, a waiting cell takes a pale tint of the nearest finished cell, so that the pattern shows early.
      const nearest = least(complete, (other) => Math.hypot(other.x - cell.x, other.y - cell.y));
      if (nearest && !printed) fillBox(painter, face, { fill: colorOf(nearest.tally), alpha: 0.25 });
      continue;
    }
    const fill = colorOf(cell.tally);
    fillBox(painter, face, { fill });
    if (bare || size < 7) continue;
    const type: Type = { color: inkOn(fill), size, align: "center" };
    painter.text(errors === seeds ? "error" : percent(passes / seeds), face.x + width / 2, face.y + height / 2, type);
  }
  return cells.map(({ x, y, box }) => ({ panel, x, y, box }));
}

function drawAxes({ painter, results, viewState }: DiagramDrawing, plot: Box): void {
  const { x, y } = results.diagram;
  const { fontSize: size, palette } = viewState;
  const tick: Type = { color: palette.tokens.muted, size, align: "center" };
  const title: Type = { ...tick, color: palette.tokens.ink };
  const middle = plot.x + plot.width / 2;
  const bottom = plot.y + plot.height;
  const width = plot.width / x.values.length;
  const height = plot.height / y.values.length;
  // Where the labels would touch, only every second or third value gets one.
  const acrossStride = Math.ceil((widestLabel(x, size) + 2) / width);
  const upStride = Math.ceil(size / height);
  for (const at of range(0, x.values.length, acrossStride))
    painter.text(brief(x.values[at]), plot.x + (at + 0.5) * width, bottom + size, tick);
  for (const at of range(0, y.values.length, upStride))
    painter.text(brief(y.values[at]), plot.x - size / 2, bottom - (at + 0.5) * height, { ...tick, align: "right" });
  painter.text(x.label, middle, bottom + 2.5 * size, title);
  const left = plot.x - widestLabel(y, size) - 1.7 * size;
  painter.text(y.label, left, plot.y + plot.height / 2, { ...title, upright: true });
}

function drawPanelName({ painter, results, viewState }: DiagramDrawing, plot: Box, panel: number): void {
  const size = viewState.fontSize;
  const type: Type = { color: viewState.palette.tokens.ink, size, align: "center", bold: true };
  const name = panelName(results, panel);
  if (name) painter.text(shortened(name, size, plot.width), plot.x + plot.width / 2, plot.y - size, type);
}

function drawColorBar({ painter, results, stepName, viewState }: DiagramDrawing, box: Box): void {
  const { seeds, goal_in_words, step } = results.diagram;
  const { fontSize: size, palette } = viewState;
  const type: Type = { color: palette.tokens.muted, size, align: "center" };
  const middle = box.x + box.width / 2;
  const width = Math.min(box.width - 4 * size, 24 * size);
  const bar = { x: middle - width / 2, y: box.y + 1.9 * size, width, height: 0.9 * size };
  const caption = `Share of ${counted(seeds, "seed")} with ${goal_in_words}${step ? ` after ${counted(step, stepName)}` : ""}`;
  const captionSize = Math.max(0.75 * size, Math.min(size, box.width / textWidth(caption, 1)));
  const captionType = { ...type, size: captionSize, color: palette.tokens.ink, bold: true };
  painter.text(shortened(caption, captionSize, box.width + 1), middle, box.y + 0.9 * size, captionType);
  // Each shade reaches to the end of the bar and is covered by the next one, so that no seams show.
  for (const shade of range(BAR_SHADES)) {
    const rest = inset(bar, 0, 0, 0, (shade * width) / BAR_SHADES);
    fillBox(painter, rest, { fill: palette.level(shade / (BAR_SHADES - 1)) });
  }
  for (const share of [0, 0.25, 0.5, 0.75, 1])
    painter.text(percent(share), bar.x + share * width, bar.y + bar.height + 0.9 * size, type);
}
