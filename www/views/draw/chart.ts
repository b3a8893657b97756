// A small line chart with labeled axes.

import { nice, ticks } from "d3-array";
import { brief } from "../../engine/table/text.js";
import type { Drawing } from "../view.js";
import { type Box, inset, shortened, textWidth, wrappedLines } from "./painter.js";

export interface Series {
  xs: ArrayLike<number>;
  ys: ArrayLike<number>;
  color: string;
  /** Draws marks instead of a line. A `cloud` consists of many faint dots. */
  marks?: "dots" | "cloud" | "bars";
  dashed?: boolean;
}

export interface Chart {
  series: Series[];
  xLabel: string;
  yLabel: string;
  /** The current value, which is shown to the right of `yLabel`. */
  reading?: string;
  xRange: [number, number];
  yRange?: [number, number];
  logX?: boolean;
  /** `marker` is an x position to mark with a vertical line, and `band` is a range of x to shade. */
  marker?: number;
  band?: [number, number];
}

function extent(series: Series[]): [number, number] {
  const values = series.flatMap(({ ys }) => Array.from(ys)).filter(Number.isFinite);
  const low = Math.min(...values);
  const high = Math.max(...values);
  if (!values.length || (low === 0 && high === 0)) return [0, 1];
  if (low >= 0 && low < 0.6 * high) return [0, high];
  return high > low ? [low, high] : [Math.min(0, low), Math.max(0, high)];
}

function logTicks(low: number, high: number, most: number): number[] {
  const first = Math.ceil(Math.log10(low) - 1e-9);
  const last = Math.floor(Math.log10(high) + 1e-9);
  const stride = Math.ceil((last - first + 1) / most);
  const powers = Array.from({ length: last - first + 1 }, (_, at) => Number(`1e${last - at}`));
  return powers.length > 1 ? powers.filter((_, at) => at % stride === 0) : ticks(low, high, 2);
}

/** Draws the chart in `box`, and returns a function that converts a pixel column back to an x value. */
export function drawChart({ painter, viewState }: Drawing, box: Box, chart: Chart): (column: number) => number {
  const { tokens } = viewState.palette;
  const size = viewState.fontSize;
  const small = { color: tokens.muted, size: 0.92 * size };
  const yCount = box.height > 16 * size ? 4 : 2;
  const [bottom, top] = chart.yRange ?? nice(...extent(chart.series), yCount);
  const yTicks = ticks(bottom, top, yCount);
  const gutter = textWidth("0".repeat(Math.max(4, ...yTicks.map((tick) => brief(tick).length))), small.size) + 4;
  const reading = chart.reading ?? "";
  const titleWidth = box.width - textWidth(reading, size) - size;
  const title = viewState.printed
    ? wrappedLines(chart.yLabel, 0.9 * size, titleWidth)
    : [shortened(chart.yLabel, 0.9 * size, titleWidth)];
  const plot = inset(box, (0.9 + 1.2 * title.length) * size, 0.9 * size, 2.5 * size, gutter);

  const [left, right] = chart.xRange;
  const warp = chart.logX ? (x: number) => Math.log(Math.max(x, left)) : (x: number) => x;
  const span = warp(right) - warp(left) || 1;
  const xOf = (x: number) => plot.x + (plot.width * (warp(x) - warp(left))) / span;
  const yOf = (y: number) =>
    plot.y + plot.height * (1 - (Math.min(Math.max(y, bottom), top) - bottom) / (top - bottom));
  const rule = (ink: { stroke: string; dashed?: boolean }, x0: number, y0: number, x1: number, y1: number) =>
    painter.path(ink, (pen) => {
      pen.moveTo(x0, y0);
      pen.lineTo(x1, y1);
    });

  for (const [at, line] of title.entries())
    painter.text(line, box.x, box.y + (0.7 + 1.2 * at) * size, { color: tokens.muted, size });
  painter.text(reading, box.x + box.width, box.y + 0.7 * size, { color: tokens.ink, size, align: "right", bold: true });
  if (chart.band) {
    const [from, to] = chart.band.map(xOf);
    painter.path({ fill: tokens.accent, alpha: 0.14 }, (pen) => pen.rect(from, plot.y, to - from, plot.height));
  }
  for (const tick of yTicks) {
    const y = Math.round(yOf(tick)) + 0.5;
    rule({ stroke: tick === bottom ? tokens.line : tokens.faint }, plot.x, y, plot.x + plot.width, y);
    painter.text(brief(tick), plot.x - 4, y, { ...small, align: "right" });
  }
  const base = plot.y + plot.height;
  const xCount = Math.max(2, Math.floor(plot.width / (3.4 * size)));
  for (const tick of chart.logX
    ? logTicks(left, right, xCount)
    : ticks(left, right, Math.min(xCount - 0.5, right - left))) {
    rule({ stroke: tokens.line }, xOf(tick), base, xOf(tick), base + 3);
    painter.text(brief(tick), xOf(tick), base + 0.85 * size, { ...small, align: "center" });
  }
  painter.text(chart.xLabel, plot.x + plot.width / 2, base + 1.9 * size, { ...small, align: "center" });
  if (chart.marker !== undefined)
    rule({ stroke: tokens.muted, dashed: true }, xOf(chart.marker), plot.y, xOf(chart.marker), base);
  const barWidth = Math.min(0.6 * (xOf(left + 1) - xOf(left)), 3 * size);
  for (const { xs, ys, color, marks = xs.length === 1 ? "dots" : undefined, dashed } of chart.series) {
    const fill = marks === "cloud" ? { fill: color, alpha: 0.3 } : { fill: color };
    painter.path(marks ? fill : { stroke: color, width: size / 7, dashed }, (pen) => {
      for (let at = 0; at < xs.length; at++) {
        const x = xOf(xs[at]);
        const y = yOf(ys[at]);
        if (marks === "dots") pen.circle(x, y, size / 5);
        else if (marks === "cloud") pen.dot(x, y, size / 12);
        else if (marks === "bars") pen.rect(x - barWidth / 2, y, barWidth, base - y);
        else pen[at ? "lineTo" : "moveTo"](x, y);
      }
    });
  }
  return (column) => {
    const x = warp(left) + span * Math.min(Math.max((column - plot.x) / plot.width, 0), 1);
    return chart.logX ? Math.exp(x) : x;
  };
}
