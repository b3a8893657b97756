import { quantile } from "d3-array";
import type { Drawing } from "../view.js";
import { type Key, NO_MARK, remark } from "./key.js";
import { type Box, fillBox, inset, shortened, textWidth, wrappedLines } from "./painter.js";
import { traceShape } from "./shapes.js";

/**
 * These lengths are multiples of the font size. A color bar reserves room for its numbers, so that the layout does not
 * shift when they change.
 */
const MARK = 1.4;
const BAR = 5;
const GAP = 1.2;
const LINE = 1.6;
const COLUMN_GAP = 0.7;
const COLUMN_LINE = 1.25;
const NUMBER = "0.000";
const MOST_ROWS = 4;
const MANY_KEYS = 20;

const room = (text: string, size: number) => textWidth(text.length > NUMBER.length ? text : text && NUMBER, size);

function widthOf(key: Key, size: number): number {
  const label = textWidth(key.label, size);
  return "ramp" in key
    ? label + textWidth(key.low, size) + room(key.high, size) + (BAR + 1.3) * size
    : label + MARK * size;
}

function drawKey({ painter, viewState }: Drawing, key: Key, x: number, y: number, width: number): void {
  const size = viewState.fontSize;
  const type = { color: viewState.palette.tokens.muted, size };
  if ("ramp" in key) {
    const start = x + textWidth(key.label + key.low, size) + (key.label ? 0.9 : 0.3) * size;
    const length = Math.max(size, Math.min(BAR * size, x + width - start - textWidth(key.high, size) - 0.4 * size));
    painter.text(key.label, x, y, type);
    painter.text(key.low, start - 0.3 * size, y, { ...type, align: "right" });
    painter.text(key.high, start + length + 0.3 * size, y, type);
    const bar = { x: start, y: y - 0.35 * size, width: length, height: 0.7 * size };
    for (let at = 0; at < 24; at++)
      fillBox(painter, inset(bar, 0, 0, 0, (length * at) / 24), { fill: key.ramp(at / 23) });
    fillBox(painter, bar, { stroke: viewState.palette.tokens.line });
    return;
  }
  painter.text(shortened(key.label, size, width - MARK * size + 1), x + MARK * size, y, type);
  if ("sheet" in key) {
    for (let at = 0; at < 16; at++) {
      const col = at % 4;
      const row = at >> 2;
      const side = size / 4;
      const cell = { x: x + col * side, y: y + (1 - row) * side, width: side + 0.3, height: side + 0.3 };
      fillBox(painter, cell, { fill: key.sheet(col / 3, row / 3) });
    }
    return;
  }
  const middle = x + size / 2;
  const half = 0.42 * size;
  const { color } = key;
  if (color === NO_MARK) return;
  if (key.mark === "dot")
    painter.path({ fill: color }, (pen) => traceShape(pen, key.shape ?? 0, middle, y, 0.28 * size));
  else if (key.mark === "ring") painter.path({ stroke: color }, (pen) => pen.circle(middle, y, half));
  else if (key.mark === "fill")
    fillBox(painter, { x, y: y - half, width: size, height: 2 * half }, { fill: color, alpha: 0.35 });
  else {
    painter.path({ stroke: color, width: 2 }, (pen) => {
      pen.moveTo(x, y);
      pen.lineTo(x + size, y);
      if (key.mark === "line") return;
      pen.moveTo(middle, y - size / 2);
      pen.lineTo(middle, y + size / 2);
    });
  }
}

function wrapped(keys: Key[], size: number, widest: number): { keys: Key[]; width: number }[] {
  const rows: ReturnType<typeof wrapped> = [];
  for (const key of keys) {
    const row = rows.at(-1);
    const width = Math.min(widthOf(key, size), widest);
    if (row && row.width + GAP * size + width <= widest) {
      row.keys.push(key);
      row.width += GAP * size + width;
    } else rows.push({ keys: [key], width });
  }
  return rows;
}

/**
 * Draws a printed legend in aligned columns, and returns its height. A label that is too long for its column continues
 * on further lines.
 */
function drawColumns(drawing: Drawing, keys: Key[]): number {
  const { box, viewState } = drawing;
  const size = viewState.fontSize;
  const gap = COLUMN_GAP * size;
  const widths = keys.map((key) => widthOf(key, size));
  // A few long labels must not widen all the columns of a long legend.
  const usual = keys.length > MANY_KEYS ? (quantile(widths, 0.9) as number) : Math.max(...widths);
  const words = keys.flatMap(({ label }) => label.split(" "));
  const wanted = Math.max(usual, ...words.map((word) => widthOf(remark(word), size)));
  const mostColumns = Math.max(1, Math.floor((box.width + gap) / (wanted + gap)));
  const width = Math.min(Math.max(...widths), (box.width + gap) / mostColumns - gap);
  const entries = keys.map((key) =>
    wrappedLines(key.label, size, width - MARK * size).map((label, at) => (at ? remark(label) : { ...key, label })),
  );
  const columns: Key[][] = [[]];
  const linesPerColumn = Math.ceil(entries.flat().length / mostColumns);
  for (const lines of entries) {
    if (columns[columns.length - 1].length >= linesPerColumn) columns.push([]);
    columns[columns.length - 1].push(...lines);
  }
  const line = COLUMN_LINE * size;
  const height = (Math.max(...columns.map(({ length }) => length)) + 0.3) * line;
  const left = box.x + (box.width + gap - columns.length * (width + gap)) / 2;
  const top = box.y + box.height - height;
  for (const [across, column] of columns.entries()) {
    for (const [down, key] of column.entries())
      drawKey(drawing, key, left + across * (width + gap), top + (down + 0.8) * line, width);
  }
  return height;
}

/** Returns the space above a legend of the given height. */
function roomAbove({ box, viewState, parts }: Drawing, height: number): Box {
  const taken = height + 0.2 * viewState.fontSize;
  if (parts) parts.legendHeight = taken;
  return inset(box, 0, 0, taken, 0);
}

/**
 * Draws `keys` in centered rows along the bottom of the drawing's box, and returns the space that remains above them.
 */
export function withLegend(drawing: Drawing, keys: Key[], mostRows = MOST_ROWS): Box {
  const { box, viewState } = drawing;
  const size = viewState.fontSize;
  if (viewState.sharesLegend || !keys.length) return box;
  if (drawing.parts) drawing.parts.hasLegend = true;
  if (viewState.bare || viewState.hidesLegend) return box;
  let rows = wrapped(keys, size, box.width);
  const isLong = rows.length > 1 || widthOf(keys[0], size) > box.width;
  if (viewState.printed && isLong && !keys.some((key) => "ramp" in key))
    return roomAbove(drawing, drawColumns(drawing, keys));
  let hidden = 0;
  while (rows.length > mostRows && hidden < keys.length && !viewState.printed) {
    hidden++;
    const rest = remark(`and ${hidden} more`);
    rows = wrapped([...keys.slice(0, keys.length - hidden), rest], size, box.width);
  }
  const height = rows.length * LINE * size;
  const top = box.y + box.height - height;
  rows.forEach((row, at) => {
    let x = box.x + (box.width - row.width) / 2;
    for (const key of row.keys) {
      const place = {
        x,
        y: top + at * LINE * size,
        width: Math.min(widthOf(key, size), box.width),
        height: LINE * size,
      };
      const standsForRest = hidden > 0 && row === rows.at(-1) && key === row.keys.at(-1);
      if (standsForRest && drawing.onLongLegend) drawing.onLongLegend({ keys, hidden, box: place });
      else drawKey(drawing, key, x, place.y + 0.55 * place.height, place.width);
      x += widthOf(key, size) + GAP * size;
    }
  });
  return roomAbove(drawing, height);
}

/** Draws a line of text instead of a picture. A notice that ends in an ellipsis says that the view is waiting. */
export function drawNotice({ painter, box, viewState, parts, hasFailed }: Drawing, notice: string): undefined {
  const text = hasFailed && notice.endsWith("…") ? "Could not be computed" : notice;
  if (parts) parts.notice = text;
  const type = { color: viewState.palette.tokens.muted, size: viewState.fontSize, align: "center" } as const;
  painter.text(shortened(text, viewState.fontSize, box.width), box.x + box.width / 2, box.y + box.height / 2, type);
}
