// Exports a figure's phase diagram as a picture.

import type { DiagramFill } from "../engine/phase/fill.js";
import type { Figure } from "../ui/figure/figure.js";
import { fillOf } from "../ui/phase/diagram.js";
import { CanvasPainter } from "../views/draw/canvas.js";
import { type Box, fillBox, inset, type Painter, shortened } from "../views/draw/painter.js";
import { SvgPainter } from "../views/draw/svg.js";
import { LIGHT, type Palette } from "../views/palette.js";
import { drawDiagram } from "../views/phase/diagram.js";
import { pngOf } from "./pictures.js";

const PANEL = { width: 560, height: 460 };
const MOST_COLUMNS = 3;
/** The room for the title and the color bar. */
const EXTRA_HEIGHT = 110;
const FONT_SIZE = 13;

function requireFill(figure: Figure): DiagramFill {
  const fill = fillOf(figure);
  if (!fill) throw new Error("This figure shows no phase diagram.");
  return fill;
}

function boxFor({ results }: DiagramFill): Box {
  const count = results.diagram.panels.length;
  const height = Math.ceil(count / MOST_COLUMNS) * PANEL.height + EXTRA_HEIGHT;
  return { x: 0, y: 0, width: Math.min(count, MOST_COLUMNS) * PANEL.width, height };
}

/** Returns a function that paints the diagram. It notes the figure's words now, because the figure may move on. */
function paintingOf({ player: { runSet } }: Figure, fill: DiagramFill, palette: Palette) {
  const { results } = fill;
  const title = `${runSet?.methodName} on ${runSet?.dataName}`;
  const stepName = runSet?.description.step_name ?? "step";
  return (painter: Painter, box: Box) => {
    const type = { color: palette.tokens.ink, size: 1.3 * FONT_SIZE, align: "center", bold: true } as const;
    fillBox(painter, box, { fill: palette.tokens.surface });
    painter.text(shortened(title, type.size, box.width), box.width / 2, 24, type);
    const viewState = { palette, fontSize: FONT_SIZE, printed: true };
    drawDiagram({ painter, box: inset(box, 44, 16, 8), results, stepName, viewState });
  };
}

/** Resolves to the diagram as SVG once it is no longer filling. The unfinished cells of a stopped diagram stay empty. */
async function svgAtRest(figure: Figure, palette: Palette): Promise<string> {
  const fill = requireFill(figure);
  const paint = paintingOf(figure, fill, palette);
  await fill.rested();
  const box = boxFor(fill);
  // A diagram has no pixel images to encode.
  const painter = new SvgPainter(() => "");
  paint(painter, box);
  return painter.document(box.width, box.height);
}

/** Fills the whole diagram, even if it is off screen, stopped or slow, and resolves to its SVG in the colors for paper. */
export async function finishedDiagramSvg(figure: Figure): Promise<string> {
  const fill = requireFill(figure);
  do {
    fill.resume();
    await fill.rested();
  } while (fill.state === "asking");
  if (fill.problem) throw new Error(fill.problem.message);
  return svgAtRest(figure, LIGHT);
}

export async function diagramPicture(figure: Figure, format: "png" | "svg"): Promise<Blob> {
  const { palette } = figure.viewState;
  if (format === "svg") return new Blob([await svgAtRest(figure, palette)], { type: "image/svg+xml" });
  const fill = requireFill(figure);
  const paint = paintingOf(figure, fill, palette);
  await fill.rested();
  const box = boxFor(fill);
  const canvas = document.createElement("canvas");
  paint(new CanvasPainter(canvas, box.width, box.height, 2), box);
  return pngOf(canvas);
}
