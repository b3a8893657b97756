// The search field above the stage. The rows that it finds become the selection.

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { RunData } from "../../engine/run-data.js";
import { targetValue } from "../../ui/controls/play-bar.js";
import type { Figure } from "../../ui/figure/figure.js";
import { isHeldOut } from "../../views/rows.js";
import type { Selection } from "../../views/view.js";
import { matchingRows } from "./matching.js";

/** The search waits this long for the next letter. */
const TYPING_MS = 200;

interface Found {
  run: RunData;
  points: number[];
  /** The selection that the search made. The search ends when the user makes another selection. */
  selection?: Selection;
}

export interface SearchActions {
  choose(point: number): void;
  focusResults(): void;
  zoomTo(points: number[]): void;
}

export class Search {
  found?: Found;
  #text = "";
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    private figure: Figure,
    private actions: SearchActions,
  ) {
    figure.listen(() => {
      const { found } = this;
      if (found && (found.selection !== figure.viewState.selection || found.run !== figure.player.runs[0])) {
        this.found = undefined;
        this.#text = "";
      }
    });
  }

  field() {
    const scene = this.figure.player.runs[0]?.scene;
    if (!scene?.is_table) return nothing;
    const subjects = [scene.names.length > 0 && "name", scene.classes.length > 0 && "label"].filter(Boolean);
    if (!subjects.length) return nothing;
    const label = `Find a ${subjects.join(" or ")}`;
    return html`<input type="search" class="row-search" aria-label=${label} placeholder=${label} autocomplete="off"
      spellcheck="false" .value=${live(this.#text)} @input=${(event: Event) => this.#type(targetValue(event))}
      @keydown=${(event: KeyboardEvent) => this.#key(event)} />`;
  }

  clear(): void {
    this.#text = "";
    this.#search();
  }

  #type(text: string): void {
    this.#text = text;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#search(), TYPING_MS);
  }

  #key(event: KeyboardEvent): void {
    if (event.isComposing || !this.#text || !["Enter", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    this.#search();
    const points = this.found?.points ?? [];
    if (event.key === "Enter" && points.length === 1) this.actions.choose(points[0]);
    else this.actions.focusResults();
  }

  #search(): void {
    clearTimeout(this.#timer);
    const { figure } = this;
    const [run] = figure.player.runs;
    if (!run) return;
    const points = matchingRows(run, this.#text);
    const drawn = points.filter((point) => !isHeldOut(run, point));
    const heldOut = points.filter((point) => isHeldOut(run, point));
    const selection = drawn.length ? { points: new Set(drawn), heldOut } : undefined;
    this.found = this.#text.trim() ? { run, points, selection } : undefined;
    figure.focused = 0;
    figure.setViewState({ selection, chosenRow: undefined });
    this.actions.zoomTo(points);
  }
}
