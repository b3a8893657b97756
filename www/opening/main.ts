// Shows the recording in place of the home page's first figure, until the live run can continue from the same step.
// index.html loads this script ahead of the site's script, so it must stay small.

import type { TopodrapeFigure } from "../element.js";
import { nextFrame, Playback } from "./playback.js";
import { type Recording, unpacked } from "./recording.js";

/** A tangle is drawn with more lines at rest than in motion. A moving picture takes up to this many frames to appear. */
const FRAMES_TO_MOVE = 3;

/** Waits until the figure has drawn its current step, unless the reader has left the home page. */
async function drawn(figure: TopodrapeFigure): Promise<void> {
  while (figure.clientWidth && !figure.shadowRoot?.querySelector("canvas[width]")) await nextFrame();
  await nextFrame();
}

/** Continues the live run from the step at which the recording ends. Rejects if the run does not open. */
async function catchUp(figure: TopodrapeFigure, playback: Playback): Promise<void> {
  await customElements.whenDefined(figure.localName);
  // This call waits for the core.
  await figure.pause();
  await figure.seek(await playback.end());
  await drawn(figure);
  if (playback.isPaused) return;
  await figure.play();
  for (let frame = 0; frame < FRAMES_TO_MOVE; frame++) await nextFrame();
}

export async function playUntilLive(recording: Recording): Promise<void> {
  if (document.readyState === "loading")
    await new Promise((resolve) => document.addEventListener("readystatechange", resolve, { once: true }));
  const figure = document.querySelector(".opening topodrape-figure") as TopodrapeFigure;
  if (figure.playing || figure.step) return;

  const playback = new Playback(unpacked(recording));
  figure.after(playback.root);
  figure.inert = true;
  // If the run does not open, the figure itself says why.
  const isLive = await catchUp(figure, playback).then(
    () => true,
    () => false,
  );
  const hadFocus = playback.root.contains(document.activeElement);
  playback.remove();
  figure.inert = false;
  if (hadFocus)
    figure.shadowRoot?.querySelector<HTMLElement>(".play, .pause, .message button")?.focus({ preventScroll: true });
  // The reader may have pressed the recording's button in the last few frames.
  if (isLive) await (playback.isPaused ? figure.pause() : figure.play());
}
