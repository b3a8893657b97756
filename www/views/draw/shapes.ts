// The shapes that tell labels apart once the colors have run out. The first labels are dots of every color, the next
// labels are triangles of every color, and so on.

import type { Pen } from "./painter.js";

/** The corners of a shape that looks about as large as a circle of radius 1. */
type Outline = [x: number, y: number][];

/** Returns `count` corners clockwise around the center. `turn` is the direction of the first corner, from the top. */
function corners(count: number, turn: number, radiusOf: (corner: number) => number): Outline {
  return Array.from({ length: count }, (_, corner) => {
    const heading = 2 * Math.PI * (turn + corner / count);
    return [radiusOf(corner) * Math.sin(heading), -radiusOf(corner) * Math.cos(heading)];
  });
}

const polygon = (count: number, turn: number, radius: number) => corners(count, turn, () => radius);

/** Returns a cross with four arms, the first of which points in the direction `turn`. */
function cross(turn: number): Outline {
  const tips = polygon(4, turn, 1.3);
  const sides = polygon(4, turn + 1 / 4, 0.33);
  return tips.flatMap(([x, y], arm) => {
    const [dx, dy] = sides[arm];
    const [nextDx, nextDy] = sides[(arm + 3) % 4];
    return [
      [x - dx, y - dy],
      [x + dx, y + dy],
      [dx + nextDx, dy + nextDy],
    ];
  });
}

/** Cuts a hole into an outline, by going around a smaller copy of it in the opposite direction. */
function hollow(outline: Outline, share: number): Outline {
  const closed = [...outline, outline[0]];
  const inner: Outline = closed.map(([x, y]) => [share * x, share * y]);
  return [...closed, ...inner.reverse()];
}

/** Shape 0 is the dot, which a pen draws by itself. */
const OUTLINES: (Outline | undefined)[] = [
  undefined,
  polygon(3, 0, 1.4),
  cross(0),
  polygon(4, 1 / 8, 1.25),
  hollow(polygon(12, 0, 1.15), 0.6),
  cross(1 / 8),
  polygon(3, 1 / 2, 1.4),
  hollow(polygon(4, 1 / 8, 1.45), 0.6),
  corners(4, 0, (corner) => (corner % 2 ? 0.85 : 1.45)),
  hollow(polygon(3, 0, 1.55), 0.5),
];

export const SHAPE_COUNT = OUTLINES.length;

/** No shape reaches farther from its center than this multiple of its radius. */
const SHAPE_REACH = 1.55;

/** Returns the shape of the label with index `at`, when the labels take turns with `colors`. */
export const shapeAt = (colors: string[], at: number): number => Math.floor(at / colors.length) % SHAPE_COUNT;

/** Traces a shape, to be filled. A path must not mix dots with other shapes, because a canvas fills each dot at once. */
export function traceShape(pen: Pen, shape: number, x: number, y: number, radius: number): void {
  const outline = OUTLINES[shape];
  if (!outline) {
    pen.dot(x, y, radius);
    return;
  }
  outline.forEach(([dx, dy], at) => {
    pen[at ? "lineTo" : "moveTo"](x + radius * dx, y + radius * dy);
  });
  pen.closePath();
}

/** Returns a CSS `clip-path` that cuts the shape out of a square element. */
export function clipPathOf(shape: number): string {
  const percent = (offset: number) => `${(50 + (50 * offset) / SHAPE_REACH).toFixed(1)}%`;
  const points = OUTLINES[shape]?.map((corner) => corner.map(percent).join(" "));
  return points ? `polygon(${points.join()})` : "none";
}
