// Exports a figure's phase diagram as a picture.

import type { DiagramFill } from "../engine/phase/fill.js";
import type { Figure } from "../ui/figure/figure.js";
import { fillOf } from "../ui/phase/diagram.js";
import type { Painter } from "../views/draw/painter.js";
import { LIGHT } from "../views/palette.js";
import { COLOR_BAR_HEIGHT, type DiagramDrawing, drawDiagram } from "../views/phase/diagram.js";
import { svgOf } from "./paper.js";
import { columnsFor, type Sheet, titled } from "./sheet.js";

const HANDOUT = { panelWidth: 560, mostColumns: 3, fontSize: 13 };
const PANEL_ASPECT = 1.15;
/** A panel needs this width for the numbers in its cells, as a multiple of the font size. */
const LEAST_PANEL_WIDTH = 20;

function requireFill(figure: Figure): DiagramFill {
  const fill = fillOf(figure);
  if (!fill) throw new Error("This figure shows no phase diagram.");
  return fill;
}

/** Lays out the diagram once it is no longer filling. The unfinished cells of a stopped diagram stay empty. */
export async function diagramSheet(
  figure: Figure,
  { title, viewState }: { title: string; viewState: DiagramDrawing["viewState"] },
  width: number,
): Promise<Sheet> {
  const fill = requireFill(figure);
  // The figure may move on while the diagram fills.
  const stepName = figure.player.runSet?.description.step_name ?? "step";
  await fill.rested();
  const { results } = fill;
  const count = results.diagram.panels.length;
  const { margin, top, paint: paintTitle } = titled(title, width, viewState);
  const inner = width - 2 * margin;
  const columns = columnsFor(count, inner, viewState.fontSize, LEAST_PANEL_WIDTH);
  const barHeight = viewState.bare || viewState.hidesLegend ? 0 : COLOR_BAR_HEIGHT * viewState.fontSize;
  const height = (Math.ceil(count / columns) * inner) / columns / PANEL_ASPECT + barHeight;
  const box = { x: margin, y: top, width: inner, height };
  const paint = (painter: Painter) => {
    paintTitle(painter);
    drawDiagram({ painter, box, results, stepName, viewState: { ...viewState, printed: true } });
  };
  return { width, height: Math.ceil(top + height + margin), offers: { legend: true, axes: true }, paint };
}

/** Fills the whole diagram, even if it is off screen, stopped or slow, and resolves to its SVG in the colors for paper. */
export async function finishedDiagramSvg(figure: Figure): Promise<Blob> {
  const fill = requireFill(figure);
  do {
    fill.resume();
    await fill.rested();
  } while (fill.state === "asking");
  if (fill.problem) throw new Error(fill.problem.message);
  const viewState = { palette: LIGHT, fontSize: HANDOUT.fontSize };
  const width = Math.min(fill.results.diagram.panels.length, HANDOUT.mostColumns) * HANDOUT.panelWidth;
  const title = figure.player.runSet?.runName ?? "";
  return svgOf(await diagramSheet(figure, { title, viewState }, width), viewState);
}
