// The script of embed.html. It passes the URL's preset to the figure, and talks to a slide show around the frame.

import type { TopodrapeFigure } from "./element.js";

/** The keys that turn a slide in reveal.js, each with its direction. */
const TURNS = new Map([
  ...["PageDown", "ArrowRight", "ArrowDown", " ", "n"].map((key) => [key, 1] as const),
  ...["PageUp", "ArrowLeft", "ArrowUp", "p"].map((key) => [key, -1] as const),
]);
/** The keys of a clicker. They go to the page around the frame even if it has not shown itself to be a slide show. */
const CLICKER_KEYS = ["PageDown", "PageUp", "ArrowRight", "ArrowLeft"];

const figure = document.querySelector("topodrape-figure") as TopodrapeFigure;
let isInSlides = false;
let isSlideShowing = false;
let wasUsed = false;

function open(): void {
  figure.setAttribute("preset", location.hash.slice(1));
}

function callSlideShow(method: string, ...args: unknown[]): void {
  if (parent !== window) parent.postMessage(JSON.stringify({ method, args }), "*");
}

/**
 * The slide show does not know about a story's stops. So the frame takes the keyboard focus, and passes keys on to
 * the slide show after the last stop.
 */
function takeClickerForStory(): void {
  if (figure.stop === 0) return;
  if (isSlideShowing) focus();
  // If the deck opened on this slide, `slide:start` was sent before the frame had loaded. This call repeats it.
  else if (!isInSlides) callSlideShow("startEmbeddedContent");
}

function onSlideStart(): void {
  isSlideShowing = true;
  figure.removeAttribute("data-unseen");
  // A frame cannot detect that its slide is hidden, so the figure may have played unseen and has to start again.
  if (!isInSlides && !wasUsed) open();
  takeClickerForStory();
}

function onSlideStop(): void {
  isSlideShowing = false;
  // An unseen figure rests, and later goes on to wherever it was heading.
  figure.setAttribute("data-unseen", "");
  if (document.hasFocus()) parent.focus();
}

/** A click or a story gives the frame the keyboard focus, so the slide show needs the keys that the figure did not use. */
function onKey(event: KeyboardEvent): void {
  const { key, keyCode, shiftKey, altKey, ctrlKey, metaKey } = event;
  if (event.defaultPrevented || altKey || ctrlKey || metaKey || parent === window) return;
  if (!isInSlides && !CLICKER_KEYS.includes(key)) return;
  const turn = TURNS.get(key);
  const isBackward = shiftKey && key === " ";
  // The slide show interprets the key itself, because the effect depends on its navigation mode.
  const passOn = () => (isBackward ? callSlideShow("prev") : callSlideShow("triggerKey", keyCode));
  if (turn && figure.stop > 0) figure.goToStop(figure.stop + (isBackward ? -1 : turn)).catch(passOn);
  else passOn();
  const wouldMoveAControl = (event.composedPath()[0] as Element).matches("input, select");
  if (turn && (isInSlides || wouldMoveAControl)) event.preventDefault();
}

addEventListener("message", ({ data }) => {
  if (data === "slide:start") onSlideStart();
  else if (data === "slide:stop") onSlideStop();
  else return;
  isInSlides = true;
});
addEventListener("keydown", onKey);
addEventListener("pointerdown", () => {
  wasUsed = true;
});
figure.addEventListener("ready", takeClickerForStory);
addEventListener("hashchange", open);
open();
