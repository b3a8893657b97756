// Draws a flat lattice from its positions alone. The stage and the recording of the home page's first run share this code.

import type { Lattice } from "../../engine/types.js";
import { inBatches, type Painter, type Pen } from "../draw/painter.js";
import type { Palette } from "../palette.js";
import type { ViewState } from "../view.js";

interface Mesh {
  /** The x, y and depth of each unit, in pixels. */
  centers: Float32Array;
  edges: ArrayLike<number>;
  folded: ArrayLike<number>;
}

export interface Coloring {
  colors: string[];
  colorOf(unit: number): number;
}

interface Look extends Coloring {
  isNeutral: boolean;
  /** The side of the plot, in pixels. */
  side: number;
}

const STEPS = 10;
/** With more links than this, lines are thinner than a pixel, which browsers draw much faster. */
const MOST_THICK_LINKS = 4000;

const latticeColors = new WeakMap<Palette, Record<"sheet" | "line", string[]>>();

function colorsOf(palette: Palette, { rows, cols }: Lattice): string[] {
  const each = (color: (at: number) => string) => Array.from({ length: STEPS * STEPS }, (_, at) => color(at));
  const colors = latticeColors.get(palette) ?? {
    sheet: each((at) => palette.lattice((at % STEPS) / (STEPS - 1), Math.floor(at / STEPS) / (STEPS - 1))),
    line: each((at) => palette.chain(at / (STEPS * STEPS - 1))),
  };
  latticeColors.set(palette, colors);
  return rows > 1 && cols > 1 ? colors.sheet : colors.line;
}

/** Colors each unit by its position on the lattice. */
export function latticeColoring(palette: Palette, lattice: Lattice): Coloring {
  const { rows, cols, shape } = lattice;
  const wraps = shape === "ring" || shape === "torus";
  const level = (at: number, count: number, levels: number) =>
    Math.round((levels - 1) * (wraps ? 1 - Math.abs((2 * at) / count - 1) : at / Math.max(count - 1, 1)));
  const colorOf = (unit: number) =>
    rows > 1 && cols > 1
      ? level(Math.floor(unit / cols), rows, STEPS) * STEPS + level(unit % cols, cols, STEPS)
      : level(unit, rows * cols, STEPS * STEPS);
  return { colors: colorsOf(palette, lattice), colorOf };
}

export function link(pen: Pen, pixels: Float32Array, from: number, to: number): void {
  pen.moveTo(pixels[3 * from], pixels[3 * from + 1]);
  pen.lineTo(pixels[3 * to], pixels[3 * to + 1]);
}

export function drawMesh(
  painter: Painter,
  { centers, edges, folded }: Mesh,
  { colors, colorOf, isNeutral, side }: Look,
  viewState: Pick<ViewState, "palette" | "paused">,
): void {
  // Limit the total area of folded triangles. Each costs its whole area to fill, and a random start has thousands that
  // span the stage.
  let area = 2 * side * side;
  for (let at = 0; at < folded.length && area > 0; at += 3) {
    const a = 3 * folded[at];
    const b = 3 * folded[at + 1];
    const c = 3 * folded[at + 2];
    const across = Math.max(centers[a], centers[b], centers[c]) - Math.min(centers[a], centers[b], centers[c]);
    area -= (across * across) / 3 + 400;
    painter.path({ fill: viewState.palette.fold, alpha: folded.length > 180 ? 0.07 : 0.25 }, (pen) => {
      link(pen, centers, folded[at], folded[at + 1]);
      pen.lineTo(centers[c], centers[c + 1]);
    });
  }
  let length = 0;
  for (let at = 0; at < edges.length; at += 2) {
    length +=
      Math.abs(centers[3 * edges[at]] - centers[3 * edges[at + 1]]) +
      Math.abs(centers[3 * edges[at] + 1] - centers[3 * edges[at + 1] + 1]);
  }
  // The more of the stage the lines cover, the thinner they are. Once the cover is solid, more lines only cost time.
  const cover = length / (side * side);
  const isDense = cover > 0.16 || edges.length / 2 > MOST_THICK_LINKS;
  const width = isDense ? 0.8 : Math.min(side / 400 + 0.5, 2.4, 0.22 / cover) * (isNeutral ? 0.8 : 1);
  // While a tangled lattice moves, it gets half as many lines. That is not noticeable, and it raises the frame rate.
  const stride = Math.ceil(cover / (viewState.paused ? 0.8 : 0.4)) | 1;
  inBatches(
    painter,
    Math.ceil(edges.length / 2 / stride),
    (edge) => colorOf(edges[2 * edge * stride]),
    (batch) => ({ stroke: colors[batch], width }),
    (pen, edge) => link(pen, centers, edges[2 * edge * stride], edges[2 * edge * stride + 1]),
  );
}
