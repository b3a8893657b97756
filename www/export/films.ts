// Exports a whole run as a film strip or an animated GIF. Both leave out the steps at which there is no picture yet.

import { range } from "d3-array";
import { applyPalette, GIFEncoder, quantize } from "gifenc/dist/gifenc.esm.js";
import { yieldToEventLoop } from "../engine/host/jobs.js";
import { stepAt } from "../engine/playback/pace.js";
import { Player } from "../engine/playback/player.js";
import { browserEnvironment } from "../engine/playback/player-environment.js";
import { SAFE_INTERVAL_MS } from "../ui/canvas/flash-guard.js";
import { CanvasPainter } from "../views/draw/canvas.js";
import { type Picture, panelsOf, printedState, stepInWords } from "./pictures.js";
import { pngOf } from "./png.js";
import { noticeOf, type Panel, paintSheet, sheetOf } from "./sheet.js";

/** Receives the progress of an export. The callback throws to cancel the export. */
type Progress = (fraction: number) => void;

interface Sampling {
  frames: number;
  /** Whether a frame is left out while any of its panels waits for a picture. Otherwise such a panel stays blank. */
  needsEveryPanel: boolean;
}

const STRIP = { frames: 6, needsEveryPanel: true, side: 340 };
const FILM = { frames: 60, needsEveryPanel: false, side: 480, frameMs: SAFE_INTERVAL_MS, lastFrameMs: 2000 };

/**
 * Replays the run in a separate player, and returns the panels of several steps. The steps are evenly spaced on
 * the timeline, from the first step that has a picture to the end.
 */
async function framesOf(source: Player, picture: Picture, sampling: Sampling, progress: Progress): Promise<Panel[][]> {
  const { frames: count, needsEveryPanel } = sampling;
  const player = new Player(browserEnvironment());
  const viewState = printedState(picture);
  const hasPicture = (panel: Panel) => noticeOf(panel, viewState) === undefined;
  const isWaiting = (panel: Panel) => !hasPicture(panel) && !panel.run.frame.finished && !panel.run.frame.failure;
  const frames: Panel[][] = [];
  /** Adds the frame at a share of the timeline, if that frame has a picture. */
  const addFrame = async (share: number) => {
    progress(share);
    // A run that stopped on convergence is shorter than its scheduled length, so use the step at which it ended.
    const span = source.finished ? { ...source.span, end: source.step } : player.span;
    await player.seek(share === 1 ? Infinity : stepAt(span, share));
    const panels = await panelsOf(picture, player.runs);
    const captionOf = ({ caption, run }: Panel) => [caption, stepInWords(run)].filter(Boolean).join(", ");
    const isShown = panels.some(hasPicture) && !(needsEveryPanel && panels.some(isWaiting));
    if (isShown) frames.push(panels.map((panel) => ({ ...panel, caption: captionOf(panel) })));
  };
  try {
    const preset = await source.presetWith("at=&autoplay=no");
    const opened = await player.open(preset ?? "", { table: source.runSet?.table });
    if (!opened) throw player.problem;
    let start = 0;
    for (let at = 0; at < FILM.frames && !frames.length; at++) {
      start = at / (FILM.frames - 1);
      await addFrame(start);
    }
    if (!frames.length) throw new Error("This view has no picture at any step of the run.");
    for (let left = count - 2; left >= 0 && start < 1; left--) await addFrame(1 - ((1 - start) * left) / (count - 1));
    return frames;
  } finally {
    player.close();
  }
}

export async function filmStrip(player: Player, picture: Picture, progress: Progress): Promise<Blob> {
  const replayed = await framesOf(player, picture, STRIP, progress);
  // A short run can reach the same step twice.
  const frames = [...new Map(replayed.map((panels) => [panels.map(({ caption }) => caption).join(), panels])).values()];
  const count = picture.tiles.length;
  // The frames of a single view fill two rows of three. With several views, each view gets one row.
  const columns = Math.min(frames.length, count === 1 ? STRIP.frames / 2 : STRIP.frames);
  const panels = range(count).flatMap((tile) => frames.map((frame) => frame[tile]));
  const viewState = printedState(picture);
  const { title } = picture;
  const sheet = sheetOf(panels, { width: columns * STRIP.side, columns, title, viewState, hidesNotices: true });
  const canvas = document.createElement("canvas");
  paintSheet(new CanvasPainter(canvas, sheet.width, sheet.height, count > 4 ? 1 : 2), sheet, viewState);
  return pngOf(canvas);
}

export async function animatedGif(player: Player, picture: Picture, progress: Progress): Promise<Blob> {
  const frames = await framesOf(player, picture, FILM, (fraction) => progress(fraction / 2));
  const viewState = printedState(picture);
  const width = Math.min(picture.tiles.length, 2) * FILM.side;
  const sheets = frames.map((panels) =>
    sheetOf(panels, { width, title: picture.title, viewState, hidesNotices: true }),
  );
  const height = Math.max(...sheets.map((sheet) => sheet.height));
  const canvas = document.createElement("canvas");
  const gif = GIFEncoder();
  const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  for (const [at, sheet] of sheets.entries()) {
    progress((1 + at / sheets.length) / 2);
    paintSheet(new CanvasPainter(canvas, width, height, 1), sheet, viewState, height);
    const { data } = context.getImageData(0, 0, width, height);
    await yieldToEventLoop();
    const palette = quantize(data, 256);
    await yieldToEventLoop();
    const delay = at === sheets.length - 1 ? FILM.lastFrameMs : FILM.frameMs;
    gif.writeFrame(applyPalette(data, palette), width, height, { palette, delay });
  }
  gif.finish();
  return new Blob([gif.bytes()], { type: "image/gif" });
}
