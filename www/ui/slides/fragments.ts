// Connects a story to reveal.js. Each stop after the first becomes a fragment of the slide.

import { stopCount } from "../../engine/host/stop-count.js";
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

  /** Adds the fragments early. A figure opens only once it is seen, but the slide show may step through it before that. */
  prepare(preset: string): void {
    if (this.areInUse) this.#fit(stopCount(preset));
  }

  /** Adds or removes fragments until there is one for each stop after the first. */
  #fit(stops: number): void {
    const marks = this.#marks;
    for (const mark of marks.slice(Math.max(stops - 1, 0))) mark.remove();
    // reveal.js has already made the fragments of earlier slides visible, so that going back arrives at their end.
    const className = `fragment ${MARK}${this.host.closest("section.past") ? " visible" : ""}`;
    for (let stop = marks.length + 1; stop < stops; stop++)
      this.host.append(Object.assign(document.createElement("span"), { className }));
  }

  /** Syncs the story and the slide show. Whichever of the two has moved, the other follows. */
  reconcile(): void {
    if (this.areInUse && this.story.stops.length) this.#fit(this.story.stops.length);
    const marks = this.#marks;
    if (!marks.length || !this.story.stops.length) return;
    const visible = marks.filter((mark) => mark.classList.contains("visible")).length;
    if (visible !== this.#shown) this.story.go(visible);
    this.#shown = this.story.index;
    for (const [at, mark] of marks.entries()) {
      if (mark.classList.contains("visible") !== at < this.#shown) mark.classList.toggle("visible");
    }
  }
}
