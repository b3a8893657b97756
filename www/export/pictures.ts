// Exports still pictures, film strips and GIFs of a run. They are drawn by the same views as the page.

import { applyPalette, GIFEncoder, quantize } from "gifenc/dist/gifenc.esm.js";
import { yieldToEventLoop } from "../engine/host/jobs.js";
import type { LiveRun } from "../engine/playback/live-run.js";
import { stepAt } from "../engine/playback/pace.js";
import { Player } from "../engine/playback/player.js";
import { browserEnvironment } from "../engine/playback/player-environment.js";
import { withCommas } from "../engine/table/text.js";
import { CanvasPainter, filled } from "../views/draw/canvas.js";
import { withLegend } from "../views/draw/legend.js";
import { type Box, bestColumns, fillBox, inset, type Painter, shortened, tiles } from "../views/draw/painter.js";
import { SvgPainter } from "../views/draw/svg.js";
import { captionOf, type Tile } from "../views/index.js";
import { sharedKeys, shareLegend } from "../views/shared-legend.js";
import type { ViewState } from "../views/view.js";

export interface Picture {
  tiles: Tile[];
  viewState: ViewState;
  title?: string;
}

/** Receives the progress of an export. The callback throws to cancel the export. */
type Progress = (fraction: number) => void;

const STRIP = { frames: 6, side: 340 };
const FILM = { frames: 60, side: 480, frameMs: 80, lastFrameMs: 2000 };
const STILL_SIDE = 720;
const MARGIN = 12;
const TITLE_HEIGHT = 32;

/** Returns the box for a picture. One tile is `side` wide, and several tiles together are at most twice that wide. */
function boxFor({ tiles }: Picture, side: number): Box {
  const columns = tiles.length <= 3 ? tiles.length : Math.ceil(Math.sqrt(tiles.length));
  const each = Math.min(side, Math.floor((2 * side) / columns));
  return { x: 0, y: 0, width: columns * each, height: Math.ceil(tiles.length / columns) * each + 2 * TITLE_HEIGHT };
}

async function answerAll(picture: Picture, runs: LiveRun[]): Promise<void> {
  for (const { view, runIndex } of picture.tiles) {
    for (const run of view.overlays ? runs : [runs[runIndex]]) {
      for (const question of view.needs?.(run) ?? []) await run.refresh(question, false);
    }
  }
}

/** Draws all tiles of a picture. If `withStep` is set, each caption includes the run's current step. */
function paint(painter: Painter, box: Box, picture: Picture, runs: LiveRun[], withStep: boolean): void {
  const sharesLegend = shareLegend(picture.tiles);
  const viewState = { ...picture.viewState, focus: undefined, dragged: undefined, paused: true, printed: true };
  const { fontSize, palette } = viewState;
  const write = (text: string, { x, y, width }: Box, size: number) => {
    const type = { color: palette.tokens.ink, size, align: "center", bold: true } as const;
    painter.text(shortened(text, size, width), x + width / 2, y + 0.7 * size, type);
  };
  fillBox(painter, box, { fill: palette.tokens.surface });
  let room = inset(box, MARGIN);
  if (picture.title) {
    write(picture.title, room, 1.3 * fontSize);
    room = inset(room, TITLE_HEIGHT, 0, 0);
  }
  if (sharesLegend)
    room = withLegend(
      { painter, box: room, run: runs[0], runs, viewState },
      sharedKeys(picture.tiles, runs, viewState),
    );
  // The gap between rows is wide, so that a caption is closer to its own panel than to the panel above.
  const places = tiles(room, picture.tiles.length, bestColumns(box, picture.tiles.length), 2 * MARGIN);
  const isMixed = picture.tiles.some(({ view }) => view !== picture.tiles[0].view);
  picture.tiles.forEach((tile, at) => {
    const { view, runIndex } = tile;
    const run = runs[runIndex];
    const step = withStep && `${run.description.step_name} ${withCommas(run.frame.step)}`;
    const caption = [captionOf(runs, tile, isMixed), step].filter(Boolean).join(", ");
    if (caption) write(caption, places[at], fontSize);
    const box = inset(places[at], caption ? 1.6 * fontSize : 0, 0, 0);
    if (view.applies(run))
      view.draw({ painter, box, run, runs: view.overlays ? runs : [run], viewState: { ...viewState, sharesLegend } });
  });
}

export function pngOf(canvas: HTMLCanvasElement): Promise<Blob> {
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The picture is too large.")))),
  );
}

export async function still(player: Player, picture: Picture, format: "png" | "svg"): Promise<Blob> {
  const box = boxFor(picture, STILL_SIDE);
  const canvas = document.createElement("canvas");
  await answerAll(picture, player.runs);
  const painter =
    format === "svg"
      ? new SvgPainter((pixels) => filled(canvas, pixels).toDataURL())
      : new CanvasPainter(canvas, box.width, box.height, 2);
  paint(painter, box, picture, player.runs, false);
  return painter instanceof SvgPainter
    ? new Blob([painter.document(box.width, box.height)], { type: "image/svg+xml" })
    : pngOf(canvas);
}

/** Replays the run in a separate player, and yields it at `count` steps that are evenly spaced on the timeline. */
async function* replayed(
  source: Player,
  picture: Picture,
  count: number,
  progress: Progress,
): AsyncGenerator<[number, LiveRun[]]> {
  const player = new Player(browserEnvironment());
  try {
    const preset = await source.presetWith("at=&autoplay=no");
    const opened = await player.open(preset ?? "", { table: source.runSet?.table });
    if (!opened) throw player.problem;
    // A run that stopped on convergence is shorter than its scheduled length, so use the step at which it ended.
    const span = source.finished ? { ...source.span, end: source.step } : undefined;
    for (let at = 0; at < count; at++) {
      progress(at / count);
      await player.seek(at === count - 1 ? Infinity : stepAt(span ?? player.span, at / (count - 1)));
      await answerAll(picture, player.runs);
      yield [at, player.runs];
    }
  } finally {
    player.close();
  }
}

export async function filmStrip(player: Player, picture: Picture, progress: Progress): Promise<Blob> {
  const count = picture.tiles.length;
  const canvas = document.createElement("canvas");
  // The frames of a single view fill two rows of three. With several views, each view gets one row.
  const columns = count === 1 ? STRIP.frames / 2 : STRIP.frames;
  const sheet = { x: 0, y: 0, width: columns * STRIP.side, height: ((count * STRIP.frames) / columns) * STRIP.side };
  const page = inset(sheet, 0, 0, -2 * TITLE_HEIGHT);
  const painter = new CanvasPainter(canvas, page.width, page.height, count > 4 ? 1 : 2);
  paint(painter, page, { ...picture, tiles: [] }, player.runs, false);
  const places = tiles({ ...sheet, y: 1.5 * TITLE_HEIGHT }, count * STRIP.frames, columns);
  for await (const [at, runs] of replayed(player, picture, STRIP.frames, progress)) {
    picture.tiles.forEach((tile, row) => {
      paint(painter, places[row * STRIP.frames + at], { ...picture, title: undefined, tiles: [tile] }, runs, true);
    });
  }
  return pngOf(canvas);
}

export async function animatedGif(player: Player, picture: Picture, progress: Progress): Promise<Blob> {
  const box = boxFor(picture, FILM.side);
  const canvas = document.createElement("canvas");
  const gif = GIFEncoder();
  const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  for await (const [at, runs] of replayed(player, picture, FILM.frames, progress)) {
    paint(new CanvasPainter(canvas, box.width, box.height, 1), box, picture, runs, true);
    const { data } = context.getImageData(0, 0, box.width, box.height);
    await yieldToEventLoop();
    const palette = quantize(data, 256);
    await yieldToEventLoop();
    const delay = at === FILM.frames - 1 ? FILM.lastFrameMs : FILM.frameMs;
    gif.writeFrame(applyPalette(data, palette), box.width, box.height, { palette, delay });
  }
  gif.finish();
  return new Blob([gif.bytes()], { type: "image/gif" });
}
