// The script of embed.html. It passes the URL's preset to the figure, and talks to a slide show around the frame.

import type { TopodrapeFigure } from "./element.js";

/** The reveal.js method to call for each key of a presentation clicker. */
const TURNS: Record<string, string> = { PageDown: "next", PageUp: "prev", ArrowRight: "right", ArrowLeft: "left" };

const figure = document.querySelector("topodrape-figure") as TopodrapeFigure;
let isInSlides = false;
let isSlideShowing = false;
let wasUsed = false;
let wasInterrupted = false;

function open(): void {
  figure.setAttribute("preset", location.hash.slice(1));
}

/**
 * The slide show does not know about a story's stops. So the frame takes the keyboard focus, and passes keys on to
 * the slide show after the last stop.
 */
function takeClickerForStory(): void {
  if (isSlideShowing && figure.stop > 0) focus();
}

function onSlideStart(): void {
  isSlideShowing = true;
  // A frame cannot detect that its slide is hidden, so the figure may have played unseen and has to start again.
  if (!isInSlides && !wasUsed) open();
  else if (wasInterrupted) figure.play();
  wasInterrupted = false;
  takeClickerForStory();
}

function onSlideStop(): void {
  isSlideShowing = false;
  wasInterrupted ||= figure.playing;
  if (figure.playing) figure.pause();
  if (document.hasFocus()) parent.focus();
}

addEventListener("message", ({ data }) => {
  if (data === "slide:start") onSlideStart();
  else if (data === "slide:stop") onSlideStop();
  else return;
  isInSlides = true;
});

// A click gives the frame the keyboard focus, so pass on to the slide show those keys that the figure did not use.
addEventListener("keydown", (event) => {
  if (!Object.hasOwn(TURNS, event.key) || event.defaultPrevented || parent === window) return;
  parent.postMessage(JSON.stringify({ method: TURNS[event.key] }), "*");
  const wouldMoveAControl = (event.composedPath()[0] as Element).matches("input, select");
  if (isInSlides || wouldMoveAControl) event.preventDefault();
});

addEventListener("pointerdown", () => {
  wasUsed = true;
});
figure.addEventListener("ready", takeClickerForStory);
addEventListener("hashchange", open);
open();
