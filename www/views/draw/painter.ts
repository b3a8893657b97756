// The drawing interface that views use. With different painters, the same view gives the live canvas, an SVG export or
// a thumbnail.

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Pen {
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  closePath(): void;
  rect(x: number, y: number, width: number, height: number): void;
  circle(x: number, y: number, radius: number): void;
  /** A filled circle. A painter may draw a tiny dot as a square, which looks the same and is faster. */
  dot(x: number, y: number, radius: number): void;
}

export interface Ink {
  fill?: string;
  stroke?: string;
  width?: number;
  alpha?: number;
  dashed?: boolean;
}

export interface Type {
  color: string;
  size: number;
  align?: "left" | "center" | "right";
  bold?: boolean;
  /** Rotates the text so that it reads from bottom to top. */
  upright?: boolean;
}

export interface Pixels {
  rgba: Uint8ClampedArray<ArrayBuffer>;
  width: number;
  height: number;
  /** Draws each pixel as a sharp square, without smoothing. */
  crisp?: boolean;
}

export interface Painter {
  path(ink: Ink, trace: (pen: Pen) => void): void;
  /** Draws a line of text that is vertically centered on `y`. */
  text(text: string, x: number, y: number, type: Type): void;
  image(pixels: Pixels, box: Box): void;
  clipped(box: Box, draw: () => void): void;
}

export const FONT = 'system-ui, -apple-system, "Segoe UI", Roboto, Inter, sans-serif';
/** Programs for figures do not know the font `system-ui`. These fonts are common, and have the same widths. */
export const PRINT_FONT = 'Arial, Helvetica, "Liberation Sans", sans-serif';
/** In a file, the baseline lies this far below the middle of a line, as a multiple of the font size. */
export const PRINT_BASELINE = 0.35;

const FIRST_IDEOGRAPH = "\u2e80";

/** The width of a letter as a multiple of the font size. It errs on the wide side, so that texts never touch. */
function letterWidth(letter: string): number {
  const isEastAsianOrEmoji = letter >= FIRST_IDEOGRAPH;
  if (isEastAsianOrEmoji) return 1.05;
  if ("mwMW@%…—".includes(letter)) return 0.98;
  if ("iljI .,:;'!|".includes(letter)) return 0.32;
  if ("frt-()".includes(letter)) return 0.41;
  if ("cksvxyz".includes(letter)) return 0.56;
  return letter === letter.toLowerCase() ? 0.63 : 0.75;
}

/** Estimates the width of a text instead of measuring it, so that every painter produces the same layout. */
export function textWidth(text: string, size: number): number {
  let width = 0;
  for (const letter of text) width += letterWidth(letter);
  return width * size;
}

/** Cuts a text that is wider than `width`, and ends it with an ellipsis. The first letter always stays. */
export function shortened(text: string, size: number, width: number): string {
  const [first = "", ...rest] = text;
  if (!rest.length || textWidth(text, size) <= width + 1e-9) return text;
  let kept = first;
  for (const letter of rest) {
    if (textWidth(`${kept}${letter}…`, size) > width) break;
    kept += letter;
  }
  return `${kept}…`;
}

/** Breaks a text into lines that fit `width`. A word that is too long for a line is broken between its letters. */
export function wrappedLines(text: string, size: number, width: number): string[] {
  const fits = (line: string) => textWidth(line.trim(), size) <= width + 1e-9;
  const pieces = text.split(/(?<=[\s_])/).flatMap((word) => (fits(word) ? word : [...word]));
  const lines = [""];
  for (const piece of pieces) {
    if (fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trim());
}

export function inset(box: Box, top: number, right = top, bottom = top, left = right): Box {
  const width = Math.max(1, box.width - left - right);
  const height = Math.max(1, box.height - top - bottom);
  return { x: box.x + left, y: box.y + top, width, height };
}

/** Returns the largest box with the given `aspect` (width divided by height) that fits centered in `box`. */
export function fitted(box: Box, aspect = 1): Box {
  const width = Math.min(box.width, box.height * aspect);
  const height = width / aspect;
  return { x: box.x + (box.width - width) / 2, y: box.y + (box.height - height) / 2, width, height };
}

/** Returns the number of columns that makes `count` tiles with the given `aspect` largest. */
export function bestColumns({ width, height }: Pick<Box, "width" | "height">, count: number, aspect = 1): number {
  const size = (columns: number) => Math.min(width / columns, (aspect * height) / Math.ceil(count / columns));
  let best = 1;
  for (let columns = 2; columns <= count; columns++) {
    if (size(columns) > size(best)) best = columns;
  }
  return best;
}

export function tiles(box: Box, count: number, columns: number, gap = 0): Box[] {
  const rows = Math.ceil(count / columns);
  const across = (box.width + gap) / columns;
  const down = (box.height + gap) / rows;
  return Array.from({ length: count }, (_, at) => ({
    x: box.x + (at % columns) * across,
    y: box.y + Math.floor(at / columns) * down,
    width: across - gap,
    height: down - gap,
  }));
}

/** Whether a position lies inside `box`, or within `margin` of it. */
export const reaches = (box: Box, x: number, y: number, margin = 0): boolean =>
  x >= box.x - margin && x <= box.x + box.width + margin && y >= box.y - margin && y <= box.y + box.height + margin;

export function fillBox(painter: Painter, box: Box, ink: Ink): void {
  painter.path(ink, (pen) => pen.rect(box.x, box.y, box.width, box.height));
}

/** Draws `count` items in batches that share an ink, with one path per batch. A path costs far more than a segment. */
export function inBatches(
  painter: Painter,
  count: number,
  batchOf: (item: number) => number,
  inkOf: (batch: number) => Ink,
  trace: (pen: Pen, item: number) => void,
): void {
  const batches: number[][] = [];
  for (let item = 0; item < count; item++) {
    const batch = batchOf(item);
    batches[batch] ??= [];
    batches[batch].push(item);
  }
  batches.forEach((items, batch) => {
    painter.path(inkOf(batch), (pen) => {
      for (const item of items) trace(pen, item);
    });
  });
}
