// The script of embed.html: it gives the figure its link's preset, and talks to a slide show around the frame.

import type { TopodrapeFigure } from "./element.js";

/** The calls of reveal.js that a clicker's keys stand for. */
const TURNS: Record<string, string> = { PageDown: "next", PageUp: "prev", ArrowRight: "right", ArrowLeft: "left" };

const figure = document.querySelector("topodrape-figure") as TopodrapeFigure;
let isInSlides = false;
let wasUsed = false;
let wasInterrupted = false;

function open(): void {
  figure.setAttribute("preset", location.hash.slice(1));
}

function onSlideStart(): void {
  // A frame cannot tell that its slide is transparent, so it may have played unseen.
  if (!isInSlides && !wasUsed) open();
  else if (wasInterrupted) figure.play();
  wasInterrupted = false;
  // The slide show cannot know of the stops, so the frame takes the clicker, and hands it back after the last.
  if (new URLSearchParams(location.hash.slice(1)).has("stops")) focus();
}

function onSlideStop(): void {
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

// After a click the frame has the keyboard. The keys that the figure uses do not get this far.
addEventListener("keydown", (event) => {
  if (!Object.hasOwn(TURNS, event.key) || event.defaultPrevented || parent === window) return;
  parent.postMessage(JSON.stringify({ method: TURNS[event.key] }), "*");
  const wouldMoveAControl = (event.composedPath()[0] as Element).matches("input, select");
  if (isInSlides || wouldMoveAControl) event.preventDefault();
});

addEventListener("pointerdown", () => {
  wasUsed = true;
});
addEventListener("hashchange", open);
open();
