// Maps a scene's coordinates to pixels, with the same scale on all axes. A space is either flat with ticks, or a
// rotated view in 3-D.

import { ticks } from "d3-array";
import { brief } from "../../engine/table/text.js";
import type { Axis } from "../../engine/types.js";
import type { Camera, Drawing, Position } from "../view.js";
import { type Box, fillBox, fitted, inset, shortened, textWidth, wrappedLines } from "./painter.js";

export interface Space {
  plot: Box;
  /** The number of pixels per unit of length. */
  scale: number;
  /** Converts the x, y and z of each position to a pixel x, a pixel y and a depth from -1 (far) to 1 (near). */
  project(positions: ArrayLike<number>): Float32Array;
  /** Converts a pixel back to the scene's coordinates. Only a flat space can do that. */
  place?(at: Position): Position;
}

/** Half the side of the plotted square, relative to the longer axis. The core's density grid covers the same square. */
const MARGIN = 0.56;

const MOST_TRIPOD_LETTERS = 7;

const middleOf = ({ low, high }: Axis) => (low + high) / 2;
const lengthOf = ({ low, high }: Axis) => high - low;
const halfSideOf = (across: Axis, up: Axis) => MARGIN * Math.max(lengthOf(across), lengthOf(up)) || 1;

/** Returns the pixels per unit of length in a square plot, and the pixel of the origin. */
function scaleOf(plot: Box, across: Axis, up: Axis) {
  const scale = plot.width / (2 * halfSideOf(across, up));
  const x0 = plot.x + plot.width / 2 - scale * middleOf(across);
  const y0 = plot.y + plot.height / 2 + scale * middleOf(up);
  return { scale, x0, y0 };
}

function ticksOf(axis: Axis, half: number, count: number): { at: number; text: string }[] {
  if (!axis.factor) return [];
  const low = axis.offset + axis.factor * (middleOf(axis) - half);
  const high = axis.offset + axis.factor * (middleOf(axis) + half);
  return ticks(low, high, count).map((tick) => ({ at: (tick - axis.offset) / axis.factor, text: brief(tick) }));
}

/** Records that the view has axes, and returns whether they are drawn. */
function drawsAxes({ viewState, parts }: Drawing): boolean {
  if (parts) parts.hasAxes = true;
  return viewState.showsAxes ?? !viewState.bare;
}

/**
 * Draws two named axes without numbers, for a plane whose scale has no meaning, and returns the room inside them. Only
 * an export has these axes.
 */
export function withPlainAxes(drawing: Drawing, room: Box): Box {
  const { painter, viewState } = drawing;
  if (!drawsAxes(drawing) || !viewState.showsAxes) return room;
  const size = viewState.fontSize;
  const { muted } = viewState.palette.tokens;
  const plot = inset(room, 0, 0, 1.5 * size, 1.5 * size);
  const base = plot.y + plot.height;
  const type = { color: muted, size, align: "center" } as const;
  painter.path({ stroke: muted, width: 0.75 }, (pen) => {
    pen.moveTo(plot.x, plot.y);
    pen.lineTo(plot.x, base);
    pen.lineTo(plot.x + plot.width, base);
  });
  painter.text("Dimension 1", plot.x + plot.width / 2, base + 0.85 * size, type);
  painter.text("Dimension 2", plot.x - 0.85 * size, plot.y + plot.height / 2, { ...type, upright: true });
  return inset(plot, 2);
}

export function flatSpace(drawing: Drawing, room: Box, [across, up]: Axis[]): Space {
  const { painter, viewState } = drawing;
  const hasAxes = drawsAxes(drawing);
  const { tokens } = viewState.palette;
  const size = viewState.fontSize;
  const half = halfSideOf(across, up);
  const side = Math.min(room.width, room.height);
  // On the screen, panels that share a legend have no tick labels, because each panel would repeat the same numbers.
  const wantsNumbers = viewState.showsAxes ?? !viewState.sharesLegend;
  const numbered = hasAxes && wantsNumbers && side > 15 * size && (across.factor !== 0 || up.factor !== 0);
  const named = numbered && (across.name.length > 1 || up.name.length > 1);
  const tickCount = side > (viewState.printed ? 22 : 36) * size ? 5 : 3;
  const columns = numbered ? ticksOf(across, half, tickCount) : [];
  const rows = numbered ? ticksOf(up, half, tickCount) : [];
  const gutter = Math.max(0, ...rows.map(({ text }) => textWidth(text, size) + 6));
  const title = named ? 1.5 * size : 0;
  const plot = fitted(inset(room, 1, numbered ? 4 : 1, numbered ? 1.6 * size + title : 1, gutter + title + 1));
  const { scale, x0, y0 } = scaleOf(plot, across, up);

  const base = plot.y + plot.height;
  const type = { color: tokens.muted, size, align: "center" } as const;
  if (hasAxes) fillBox(painter, inset(plot, -0.5), { stroke: tokens.line });
  for (const { at, text } of columns) painter.text(text, x0 + scale * at, base + size, type);
  for (const { at, text } of rows) painter.text(text, plot.x - 5, y0 - scale * at, { ...type, align: "right" });
  if (named) {
    const xName = shortened(across.name, 0.9 * size, plot.width);
    const yName = shortened(up.name, 0.9 * size, plot.width);
    painter.text(xName, plot.x + plot.width / 2, base + 2.4 * size, type);
    painter.text(yName, plot.x - gutter - 0.8 * size, plot.y + plot.height / 2, { ...type, upright: true });
  }
  return squareSpace(plot, [across, up]);
}

/** Returns the flat space that fills the square `plot`. It draws no axes. */
export function squareSpace(plot: Box, [across, up]: Axis[]): Space {
  const { scale, x0, y0 } = scaleOf(plot, across, up);
  return {
    plot,
    scale,
    place: ([x, y]) => [(x - x0) / scale, (y0 - y) / scale],
    project(positions) {
      const pixels = new Float32Array(positions.length);
      for (let at = 0; at < positions.length; at += 3) {
        pixels[at] = x0 + scale * positions[at];
        pixels[at + 1] = y0 - scale * positions[at + 1];
      }
      return pixels;
    },
  };
}

/** Returns a space that fits the bounds of the axes into `room`, whatever their proportions. It draws no axes. */
export function fittedSpace(room: Box, [across, up]: Axis[]): Space {
  const scale = Math.min(room.width / lengthOf(across), room.height / lengthOf(up), 1e30) / 1.06;
  const x0 = room.x + room.width / 2;
  const y0 = room.y + room.height / 2;
  const project = (positions: ArrayLike<number>) => {
    const pixels = new Float32Array(positions.length);
    for (let at = 0; at < positions.length; at += 3) {
      pixels[at] = x0 + scale * (positions[at] - middleOf(across));
      pixels[at + 1] = y0 - scale * (positions[at + 1] - middleOf(up));
    }
    return pixels;
  };
  return { plot: room, scale, project };
}

const reachCache = new WeakMap<Float32Array, number>();

/**
 * Returns the zoom at which `points` fill a rotated view from any angle. Points rarely reach the corners of their
 * bounding box, so fitting the box would waste space.
 */
export function fillingZoom(points: Float32Array, axes: Axis[]): number {
  if (!reachCache.has(points)) {
    const [x, y, z] = axes.map(middleOf);
    let reach = 0;
    for (let at = 0; at < points.length; at += 3)
      reach = Math.max(reach, Math.hypot(points[at] - x, points[at + 1] - y, points[at + 2] - z));
    reachCache.set(points, reach);
  }
  const corner = Math.hypot(...axes.map(lengthOf)) / 2;
  return (1.04 * corner) / (reachCache.get(points) || corner);
}

/** Returns an orthographic 3-D view of the bounding box, with the second axis pointing up. */
export function turnedSpace(room: Box, axes: Axis[], { yaw, pitch }: Camera, zoom = 1.12): Space {
  const radius = Math.hypot(...axes.map(lengthOf)) / 2 || 1;
  const scale = (zoom * Math.min(room.width, room.height)) / (2 * radius);
  const [cx, cy, cz] = axes.map(middleOf);
  const cosYaw = Math.cos(yaw);
  const sinYaw = Math.sin(yaw);
  const cosPitch = Math.cos(pitch);
  const sinPitch = Math.sin(pitch);
  return {
    plot: room,
    scale,
    project(positions) {
      const pixels = new Float32Array(positions.length);
      for (let at = 0; at < positions.length; at += 3) {
        const x = positions[at] - cx;
        const y = positions[at + 1] - cy;
        const z = positions[at + 2] - cz;
        const toward = x * sinYaw + z * cosYaw;
        pixels[at] = room.x + room.width / 2 + scale * (x * cosYaw - z * sinYaw);
        pixels[at + 1] = room.y + room.height / 2 - scale * (y * cosPitch - toward * sinPitch);
        pixels[at + 2] = (y * sinPitch + toward * cosPitch) / radius;
      }
      return pixels;
    },
  };
}

/**
 * Draws three short axes in a corner to show the rotation. `toward` is -1 if the third axis points away from the
 * viewer.
 */
export function drawTripod(drawing: Drawing, room: Box, axes: Axis[], toward = 1): void {
  const { painter, viewState } = drawing;
  if (!drawsAxes(drawing)) return;
  const size = viewState.fontSize;
  const corner = { x: room.x + size, y: room.y + room.height - 6 * size, width: 5 * size, height: 5 * size };
  const unit = axes.map((axis) => ({ ...axis, low: -1, high: 1 }));
  const tips = turnedSpace(corner, unit, viewState.camera).project([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, toward]);
  // Long names do not fit beside the short axes, so an exported picture numbers the axes and lists their names.
  const listsNames = viewState.printed && axes.some(({ name }) => name.length > MOST_TRIPOD_LETTERS);
  const list = listsNames ? axes.flatMap(({ name }, at) => wrappedLines(`${at + 1}: ${name}`, size, room.width)) : [];
  for (const [at, line] of list.entries())
    painter.text(line, room.x, room.y + (0.6 + 1.2 * at) * size, { color: viewState.palette.tokens.muted, size });
  axes.forEach(({ name }, axis) => {
    const x = tips[3 * axis + 3] - tips[0];
    const y = tips[3 * axis + 4] - tips[1];
    painter.path({ stroke: viewState.palette.tokens.muted }, (pen) => {
      pen.moveTo(tips[0], tips[1]);
      pen.lineTo(tips[0] + x, tips[1] + y);
    });
    const type = { color: viewState.palette.tokens.muted, size, align: "center" } as const;
    const label = listsNames ? String(axis + 1) : shortened(name, size, 7 * size);
    painter.text(label, Math.max(tips[0] + 1.45 * x, room.x + textWidth(label, size) / 2), tips[1] + 1.45 * y, type);
  });
}

/** Returns the index of the position nearest to `[x, y]`, or undefined if none lies within `reach` pixels. */
export function nearest(pixels: Float32Array | undefined, [x, y]: Position, reach: number): number | undefined {
  let best = undefined as number | undefined;
  let least = reach * reach;
  for (let at = 0; pixels && at < pixels.length; at += 3) {
    const distance = (pixels[at] - x) ** 2 + (pixels[at + 1] - y) ** 2;
    if (distance < least) {
      best = at / 3;
      least = distance;
    }
  }
  return best;
}
