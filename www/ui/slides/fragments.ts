// Connects a story to reveal.js. Each stop after the first becomes a fragment of the slide.

import type { Story } from "../figure/story.js";

const MARK = "topodrape-stop";

export class Fragments {
  /** The number of fragments that were visible when the story and the slide show were last in sync. */
  #shown = 0;

  constructor(
    private host: HTMLElement,
    private story: Story,
  ) {}

  get #marks(): Element[] {
    return [...this.host.querySelectorAll(`:scope > .${MARK}`)];
  }

  get areInUse(): boolean {
    return this.host.closest(".reveal") !== null;
  }

  /** A slide must have its fragments before its figure opens, so they are counted from the preset's text. */
  prepare(preset: string): void {
    if (!this.areInUse) return;
    const lines = (new URLSearchParams(preset).get("stops") ?? "").split("\n").filter((line) => line.trim());
    const marks = this.#marks;
    for (const mark of marks.slice(Math.max(lines.length - 1, 0))) mark.remove();
    for (let stop = marks.length + 1; stop < lines.length; stop++)
      this.host.append(Object.assign(document.createElement("span"), { className: `fragment ${MARK}` }));
  }

  /** Syncs the story and the slide show. Whichever of the two has moved, the other follows. */
  reconcile(): void {
    const marks = this.#marks;
    if (!marks.length || marks.length !== this.story.stops.length - 1) return;
    const visible = marks.filter((mark) => mark.classList.contains("visible")).length;
    if (visible !== this.#shown) this.story.go(visible);
    this.#shown = this.story.index;
    for (const [at, mark] of marks.entries()) {
      if (mark.classList.contains("visible") !== at < this.#shown) mark.classList.toggle("visible");
    }
  }
}
