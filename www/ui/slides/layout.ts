// Fits a figure into the layout of reveal.js.

/** Whether the element is in reveal.js's print view, which puts every slide on a page of its own. */
export const isInPrintView = (element: Element): boolean => element.closest(".reveal .pdf-page") !== null;

/** Centers the element's slide again. reveal.js measured the slide before the figure opened and grew. */
function recenter(element: Element): void {
  const slide = element.closest("section");
  const page = element.closest(".pdf-page");
  // reveal.js lays out its slides when the window is resized, except in the print view.
  if (!slide || !page) return void dispatchEvent(new Event("resize"));
  const centered = Math.max((page.clientHeight - slide.scrollHeight) / 2, 0);
  slide.style.top = `${Math.min(slide.offsetTop, centered)}px`;
}

/** Keeps the whole figure on its slide, and keeps a finger on the figure from turning the slide. */
export function fitIntoSlide(element: Element, signal: AbortSignal): void {
  if (!element.closest(".reveal")) return;
  element.toggleAttribute("data-prevent-swipe", true);
  let height = 0;
  const sizes = new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.height === 0 || contentRect.height === height) return;
    height = contentRect.height;
    recenter(element);
  });
  sizes.observe(element);
  signal.addEventListener("abort", () => sizes.disconnect());
}
