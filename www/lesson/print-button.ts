import type { ShownLesson } from "./show.js";

/** A browser does not wait for a page before printing it, so the handout is prepared once the page has settled. */
const HANDOUT_DELAY_MS = 5000;

/** Returns a button that prints the lesson once its handout is ready. `signal` aborts when the lesson is left. */
export function printButton(shown: ShownLesson, signal: AbortSignal): HTMLElement {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Print" });
  button.addEventListener("click", async () => {
    if (button.ariaBusy) return;
    Object.assign(button, { textContent: "Preparing…", ariaBusy: "true" });
    await shown.prepareHandout();
    Object.assign(button, { textContent: "Print", ariaBusy: null });
    if (!signal.aborted) print();
  });
  setTimeout(shown.prepareHandout, HANDOUT_DELAY_MS);
  return button;
}
