// Runs in a browser. Draws a run's first view at 60 frames a second on a simulated clock, and measures its flashes.

import { coreData } from "../../www/engine/host/core-data.ts";
import { runToEnd, withFloatArrays } from "../../www/engine/host/jobs.ts";
import { automaticSpeed } from "../../www/engine/playback/pace.ts";
import { settingOf } from "../../www/engine/run-data.ts";
import * as core from "../../www/engine/wasm/topodrape.js";
import { MovingPicture } from "../../www/ui/canvas/moving-picture.ts";
import { CanvasPainter } from "../../www/views/draw/canvas.ts";
import { arranged, chosenViews, figureViews } from "../../www/views/index.ts";
import { DARK, LIGHT } from "../../www/views/palette.ts";
import { cameraOf } from "../../www/views/view.ts";
import { FlashMeasure, GENERAL, RED } from "./measure.js";

const RATE = 60;
/** The size of the lab's large view in a window of 1440 × 900 pixels. */
const BOX = { x: 0, y: 0, width: 800, height: 700 };
const TABLES = import.meta.glob("../../data/*.csv", { query: "?raw", import: "default", eager: true });

/** Yields the run at each frame, at the pace of playback on a computer that always keeps up. */
function* played(preset, seconds) {
  const text = TABLES[`../../data/${core.data_of(preset)}.csv`];
  const run = runToEnd(coreData(text && { kind: "text", text }).open(preset));
  const constant = { label: "", description: run.describe(), scene: withFloatArrays(runToEnd(run.scene())) };
  let position = 0;
  for (let at = 0; at < seconds * RATE; at++) {
    while (!run.advance(Math.floor(position)));
    const data = { ...constant, frame: withFloatArrays(run.frame()), answers: {} };
    const [{ view }] = arranged([data], chosenViews([data], figureViews)).large;
    for (const question of view.needs?.(data) ?? [])
      data.answers[question.kind] = withFloatArrays(runToEnd(run.ask(question)));
    yield { run: data, view };
    if (data.frame.finished) break;
    const span = { end: data.frame.end, even: data.scene.moves };
    position += (Number(settingOf(data, "speed")) || automaticSpeed(span, position)) / RATE;
  }
  run.free();
}

/** Returns the shares of both kinds of flash, and how many pictures were shown in a second. */
function film({ preset, theme, seconds, isGuarded = true }) {
  const palette = theme === "dark" ? DARK : LIGHT;
  const { surface } = palette.tokens;
  const { width, height } = BOX;
  const [drawn, shown, screen] = [0, 1, 2].map(() => new OffscreenCanvas(width, height));
  const [, , context] = [drawn, shown, screen].map((it) => it.getContext("2d", { willReadFrequently: true }));
  const measures = [GENERAL, RED].map((kind) => new FlashMeasure(width, height, RATE, kind));
  const callbacks = [];
  let frames = 0;
  const time = { now: () => (1000 * frames) / RATE, requestFrame: (callback) => callbacks.push(callback) };
  const moving = new MovingPicture(shown, time);
  let pictures = 0;
  for (const { run, view } of played(preset, seconds)) {
    const bare = settingOf(run, "legend") === "no";
    const viewState = { palette, fontSize: 13, camera: cameraOf(run), paused: false, bare };
    const painter = new CanvasPainter(isGuarded ? drawn : shown, width, height, 1);
    const parts = {};
    view.draw({ painter, box: BOX, run, runs: [run], viewState, parts });
    if (parts.mayFlash) throw new Error("The panel draws this view only five times a second.");
    for (const callback of callbacks.splice(0)) callback();
    const picture = drawn.transferToImageBitmap();
    if (isGuarded) moving.offer(picture, 1, surface);
    else picture.close();
    // A picture that was left out is closed, and then has no width.
    if (picture.width || !isGuarded) pictures++;
    context.fillStyle = surface;
    context.fillRect(0, 0, width, height);
    context.drawImage(shown, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    for (const measure of measures) measure.add(data);
    frames++;
  }
  const [general, red] = measures.map(({ sameSecond, sameMoment }) => ({ sameSecond, sameMoment }));
  return { general, red, picturesPerSecond: (RATE * pictures) / frames };
}

Object.assign(globalThis, { film, loadCore: (url) => core.default({ module_or_path: url }) });
