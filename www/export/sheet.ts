// Lays out a picture for export: a title, panels with their captions, and a legend. The width is given, and the picture
// grows as tall as its parts need.

import { max, range, sum } from "d3-array";
import type { RunData } from "../engine/run-data.js";
import { viewStateIn } from "../views/compared-points.js";
import { withLegend } from "../views/draw/legend.js";
import { type Box, fillBox, inset, type Painter, wrappedLines } from "../views/draw/painter.js";
import { sharedKeys, shareLegend } from "../views/shared-legend.js";
import type { Crop, Drawing, DrawnParts, View, ViewState } from "../views/view.js";

export interface Panel {
  view: View;
  run: RunData;
  /** All runs that the panel draws. */
  runs: RunData[];
  caption: string;
  /** The part of the picture to which the page has zoomed. */
  crop?: Crop;
}

/** A picture that is laid out and ready to be painted. */
export interface Sheet {
  width: number;
  height: number;
  /** The parts of the picture that can be switched on and off. */
  offers: { legend: boolean; axes: boolean; captions?: DrawnParts["captions"] };
  /** Paints the picture, without its background. */
  paint(painter: Painter): void;
}

export type Style = Pick<ViewState, "palette" | "fontSize">;

/** These lengths are multiples of the font size. */
const MARGIN = 0.5;
const GAP = 1.2;
const LINE = 1.3;
const TITLE_SIZE = 1.15;
const LEAST_PANEL_WIDTH = 13;
const LEAST_CHART_WIDTH = 26;
const LEAST_PANEL_HEIGHT = 11;
/** A panel is taller than it is wide only up to this height. */
const TALL_PANEL_HEIGHT = 52;

/** Bold letters are this much wider than regular letters. */
const BOLD_WIDTH = 1.05;

export const NO_PAINTER: Painter = { path() {}, text() {}, image() {}, clipped: (_, draw) => draw() };

/** Returns what a drawing consists of, without painting anything. */
function partsOf(draw: (drawing: Pick<Drawing, "painter" | "parts" | "isMeasuring">) => unknown): DrawnParts {
  const parts: DrawnParts = {};
  draw({ painter: NO_PAINTER, parts, isMeasuring: true });
  return parts;
}

/** Returns what a panel's view needs in order to draw, apart from a painter and a box. */
function lookingAt({ run, runs, crop }: Panel, viewState: ViewState): Omit<Drawing, "painter" | "box"> {
  return { run, runs, viewState: { ...viewStateIn(run, viewState), crop } };
}

function partsOfPanel(panel: Panel, viewState: ViewState, side: number): DrawnParts {
  const { view, run } = panel;
  if (!view.applies(run)) return { notice: "" };
  const looking = lookingAt(panel, viewState);
  const partsAt = (height: number) =>
    partsOf((probe) => view.draw({ ...probe, ...looking, box: { x: 0, y: 0, width: side, height } }));
  // What a view draws can depend on the room that its legend leaves.
  const parts = partsAt(side);
  return parts.legendHeight ? partsAt(side + parts.legendHeight) : parts;
}

/** Returns the words that a panel shows in place of a picture, such as "Computing…". */
export const noticeOf = (panel: Panel, viewState: ViewState): string | undefined =>
  partsOfPanel(panel, viewState, LEAST_PANEL_WIDTH * viewState.fontSize).notice;

/** Breaks a heading into centered, bold lines. */
function heading(text: string, size: number, width: number, { palette }: Style) {
  const lines = text ? wrappedLines(text, BOLD_WIDTH * size, width) : [];
  const type = { color: palette.tokens.ink, size, align: "center", bold: true } as const;
  return {
    height: lines.length && (LINE * lines.length + 0.3) * size,
    paint(painter: Painter, { x, y }: Pick<Box, "x" | "y">) {
      for (const [at, line] of lines.entries()) painter.text(line, x + width / 2, y + LINE * size * (at + 0.5), type);
    },
  };
}

/** Returns the margin of a sheet, and its title. `top` is where the rest of the picture starts. */
export function titled(title: string, width: number, style: Style) {
  const margin = MARGIN * style.fontSize;
  const lines = heading(title, TITLE_SIZE * style.fontSize, width - 2 * margin, style);
  return {
    margin,
    top: margin + lines.height,
    paint: (painter: Painter) => lines.paint(painter, { x: margin, y: margin }),
  };
}

/** Returns the number of columns for `count` panels. The panels stay wide enough for their labels. */
export function columnsFor(count: number, width: number, fontSize: number, leastWidth: number): number {
  const usual = count <= 3 ? count : Math.ceil(Math.sqrt(count));
  const fitting = Math.floor((width / fontSize + GAP) / (leastWidth + GAP));
  return Math.max(1, Math.min(usual, fitting));
}

/** Square plots shrink well, but charts and tables have lines of text that need their width. */
const isChart = ({ view, run }: Panel) => (view.aspect?.(run) ?? 1) !== 1;

/** Returns the legend that all panels share, or undefined if each panel draws its own. */
function commonLegend(panels: Panel[], viewState: ViewState, width: number) {
  const tiles = panels.map(({ view }, runIndex) => ({ view, runIndex }));
  if (!shareLegend(tiles)) return undefined;
  const runs = panels.map(({ run }) => run);
  const keys = sharedKeys(tiles, runs, viewState);
  const draw = (target: Pick<Drawing, "painter" | "parts">, box: Box) =>
    withLegend({ ...target, box, run: runs[0], runs, viewState }, keys);
  return { draw, parts: partsOf((probe) => draw(probe, { x: 0, y: 0, width, height: width })) };
}

export interface SheetOptions {
  width: number;
  title: string;
  viewState: ViewState;
  columns?: number;
  /** Leaves a panel blank if it has only words such as "Computing…" to show. */
  hidesNotices?: boolean;
}

export function sheetOf(panels: Panel[], options: SheetOptions): Sheet {
  const { width, viewState } = options;
  const { fontSize } = viewState;
  const title = titled(options.title, width, viewState);
  const inner = width - 2 * title.margin;
  const gap = GAP * fontSize;
  const leastWidth = panels.some(isChart) ? LEAST_CHART_WIDTH : LEAST_PANEL_WIDTH;
  const columns = options.columns ?? columnsFor(panels.length, inner, fontSize, leastWidth);
  const panelWidth = (inner + gap) / columns - gap;
  const legend = commonLegend(panels, viewState, inner);
  const panelState = { ...viewState, sharesLegend: legend !== undefined };
  const measured = panels.map((panel) => {
    const parts = partsOfPanel(panel, panelState, panelWidth);
    const aspect = panel.crop?.aspect ?? parts.aspect ?? panel.view.aspect?.(panel.run) ?? 1;
    const plotHeight = Math.min(panelWidth / aspect, Math.max(panelWidth, TALL_PANEL_HEIGHT * fontSize));
    const height = Math.max(plotHeight, LEAST_PANEL_HEIGHT * fontSize) + (parts.legendHeight ?? 0);
    return { ...panel, parts, height, heading: heading(panel.caption, fontSize, panelWidth, viewState) };
  });
  const rows = range(0, panels.length, columns).map((first) => {
    const members = measured.slice(first, first + columns);
    const captionHeight = max(members, (it) => it.heading.height) ?? 0;
    return { members, captionHeight, height: captionHeight + (max(members, (it) => it.height) ?? 0) };
  });
  const panelsHeight = sum(rows, (row) => row.height + gap) - gap;
  const legendHeight = legend?.parts.legendHeight ? legend.parts.legendHeight + gap / 2 : 0;
  const height = Math.ceil(title.top + panelsHeight + legendHeight + title.margin);
  const allParts = [...measured.map(({ parts }) => parts), legend?.parts ?? {}];

  const paint = (painter: Painter) => {
    title.paint(painter);
    let y = title.top;
    for (const row of rows) {
      for (const [column, panel] of row.members.entries()) {
        const { view, run, parts, heading } = panel;
        const place = { x: title.margin + column * (panelWidth + gap), y, width: panelWidth, height: row.height };
        const isBlank = !view.applies(run) || (options.hidesNotices && parts.notice !== undefined);
        heading.paint(painter, place);
        const box = inset(place, row.captionHeight, 0, 0);
        if (!isBlank) view.draw({ ...lookingAt(panel, panelState), painter, box });
      }
      y += row.height + gap;
    }
    legend?.draw({ painter }, inset({ x: 0, y: 0, width, height }, title.margin));
  };
  const offers = {
    legend: allParts.some((it) => it.hasLegend),
    axes: allParts.some((it) => it.hasAxes),
    captions: allParts.find((it) => it.captions)?.captions,
  };
  return { width, height, offers, paint };
}

/** Paints a sheet on its background. A film gives the `height` of its tallest frame. */
export function paintSheet(painter: Painter, sheet: Sheet, { palette }: Style, height = sheet.height): void {
  fillBox(painter, { x: 0, y: 0, width: sheet.width, height }, { fill: palette.tokens.surface });
  sheet.paint(painter);
}
