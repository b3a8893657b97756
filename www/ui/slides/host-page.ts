// Helps a figure cooperate with the page around it, which may be a slide show.

import { isInPrintView } from "./layout.js";

/**
 * Matches hidden ancestors. reveal.js keeps nearby slides and later fragments in the viewport, and only makes them
 * transparent. Its print and scroll views show slides that are still marked as hidden. embed.ts sets `data-unseen`.
 */
const UNSEEN = "[hidden]:not(.pdf-page > *, .scroll-page-content > *), .reveal .fragment:not(.visible), [data-unseen]";
const CONTROL_KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"];
const BUTTON_KEYS = [" ", "Enter"];
const PAGE_KEYS = ["PageUp", "PageDown"];

/** Reports whether `element` is visible, each time that may have changed. */
export function watchVisibility(element: Element, signal: AbortSignal, report: (isSeen: boolean) => void): void {
  let isInViewport = false;
  const isShown = () => isInPrintView(element) || (isInViewport && !document.hidden);
  const check = () => report(isShown() && !element.closest(UNSEEN));
  const viewport = new IntersectionObserver((entries) => {
    isInViewport = entries[entries.length - 1].isIntersecting;
    check();
  });
  viewport.observe(element);
  // A figure can be moved to other ancestors without notice, so this observes the whole document.
  const attributes = new MutationObserver(check);
  attributes.observe(document, { subtree: true, attributeFilter: ["hidden", "class", "data-unseen"] });
  document.addEventListener("visibilitychange", check, { signal });
  signal.addEventListener("abort", () => {
    viewport.disconnect();
    attributes.disconnect();
  });
}

function isOwnKey({ key, target, defaultPrevented }: KeyboardEvent): boolean {
  const matches = (selector: string) => (target as Element).matches(selector);
  if (PAGE_KEYS.includes(key)) return false;
  if (defaultPrevented || matches("select, textarea, input:not([type=range])")) return true;
  return (matches("input") && CONTROL_KEYS.includes(key)) || (matches("button") && BUTTON_KEYS.includes(key));
}

/**
 * Stops the keys that the figure uses from reaching the page, because a slide show reacts to every key that it
 * receives. The keys of a clicker still get through.
 */
export function keepOwnKeys(root: ShadowRoot): void {
  root.addEventListener("keydown", (event) => {
    if (isOwnKey(event as KeyboardEvent)) event.stopPropagation();
  });
}
