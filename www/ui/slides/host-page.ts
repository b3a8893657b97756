// How a figure gets on with the page around it, which may be a slide show.

/** reveal.js keeps nearby slides and coming fragments in the viewport, and only makes them transparent. */
const UNSEEN = "[hidden], .reveal .fragment:not(.visible)";
const CONTROL_KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"];
const BUTTON_KEYS = [" ", "Enter"];
const PAGE_KEYS = ["PageUp", "PageDown"];

/** Reports whether `element` can be seen, whenever that may have changed. */
export function watchVisibility(element: Element, signal: AbortSignal, report: (isSeen: boolean) => void): void {
  let isInViewport = false;
  const check = () => report(isInViewport && !document.hidden && !element.closest(UNSEEN));
  const viewport = new IntersectionObserver((entries) => {
    isInViewport = entries[entries.length - 1].isIntersecting;
    check();
  });
  viewport.observe(element);
  // A figure can be moved without being told, so this watches the whole page.
  const attributes = new MutationObserver(check);
  attributes.observe(document, { subtree: true, attributeFilter: ["hidden", "class"] });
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

/** A slide show turns on any key that reaches it, used or not. A clicker's keys must still reach it. */
export function keepOwnKeys(root: ShadowRoot): void {
  root.addEventListener("keydown", (event) => {
    if (isOwnKey(event as KeyboardEvent)) event.stopPropagation();
  });
}
