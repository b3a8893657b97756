// The card that answers questions about rows. It shows the nearest rows of a chosen row, or else the results of a search
// and what sets the selection apart. Without any of those, there is no card.

import "./inquiry.css";
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { createRef, ref } from "lit/directives/ref.js";
import type { LiveRun } from "../../engine/playback/live-run.js";
import { counted, withCommas } from "../../engine/table/text.js";
import { iconButton } from "../../ui/controls/icons.js";
import type { Figure } from "../../ui/figure/figure.js";
import { neighborsOf } from "../../views/neighbors.js";
import { isHeldOut } from "../../views/rows.js";
import { selectedPoints } from "../../views/selection.js";
import type { Selection } from "../../views/view.js";
import { neighborList } from "./neighbor-list.js";
import { labelOfRow, rowButton, shortName } from "./row-list.js";
import { Search } from "./search.js";
import { contrastQuestion, differenceTable, labelTable } from "./selection-details.js";

const MOST_RESULTS = 8;

export class Inquiry {
  readonly search: Search;
  #card = createRef<HTMLElement>();
  /** The chosen row, the search or the selection that the card showed last. */
  #subject: unknown;

  constructor(private figure: Figure) {
    this.search = new Search(figure, {
      choose: (point) => this.choose(point, 0),
      focusResults: () => this.#card.value?.querySelector<HTMLElement>(".results button")?.focus(),
      zoomTo: (points) => this.#zoomTo(points),
    });
  }

  /** Chooses a row from a list, and zooms to the row and its neighbors. */
  choose = async (point: number, runIndex = this.#runIndex): Promise<void> => {
    const { figure } = this;
    figure.focused = runIndex;
    figure.setViewState({ chosenRow: point });
    // The button that was pressed has gone, so the focus needs a new place.
    this.#card.value?.querySelector("h2")?.focus({ preventScroll: true });
    const run = this.#run;
    await run?.answered({ kind: "neighbors", point }).catch(() => undefined);
    const neighbors = run && run === this.#run && neighborsOf(run, figure.viewState.chosenRow);
    if (neighbors) this.#zoomTo([neighbors.point, ...neighbors.points]);
  };

  card() {
    const { figure } = this;
    const { chosenRow, selection } = figure.viewState;
    const run = this.#run;
    if (!run) return nothing;
    if (chosenRow !== undefined) {
      const close = () => figure.setViewState({ chosenRow: undefined });
      return this.#frame(shortName(run, chosenRow), close, neighborList(figure, run, chosenRow, this.choose));
    }
    const details = selection && run.scene.is_table && run.scene.has_rows && this.#details(run, selection);
    const { found } = this.search;
    if (found) return this.#results(run, found.points, details || nothing);
    return details
      ? this.#frame("The selection", () => figure.setViewState({ selection: undefined }), details)
      : nothing;
  }

  /** Call this after each rendering. If `mayScroll` is set, a card with a new subject is scrolled into view. */
  rendered(mayScroll: boolean): void {
    const { chosenRow, selection } = this.figure.viewState;
    const subject = chosenRow ?? this.search.found ?? selection;
    if (subject === this.#subject) return;
    this.#subject = subject;
    const card = this.#card.value;
    if (!mayScroll || !card) return;
    const field = document.activeElement?.closest(".row-search");
    if (card.parentElement?.matches(".setup")) card.parentElement.scrollTop = 0;
    // On a phone, the field moves up to the picture, so that the results below it show above the keyboard.
    else if (field) field.scrollIntoView({ block: "start" });
    else if (chosenRow !== undefined) card.scrollIntoView({ block: "start" });
  }

  /** The run that the card is about. A search looks in the first run, and a click in the run that it lands on. */
  get #runIndex(): number {
    const { viewState, chosenIn, selectedIn } = this.figure;
    if (viewState.chosenRow !== undefined) return chosenIn;
    return this.search.found ? 0 : selectedIn;
  }

  get #run(): LiveRun | undefined {
    const { runs } = this.figure.player;
    return runs[this.#runIndex] ?? runs[0];
  }

  #zoomTo(points: number[]): void {
    this.figure.setViewState({ zoomTarget: { points, origin: this.#run } });
  }

  #frame(title: string, close: () => void, content: unknown) {
    const closeAndRefocus = () => {
      close();
      const next = this.#card.value?.querySelector("h2") ?? document.querySelector<HTMLElement>(".lab .large canvas");
      next?.focus({ preventScroll: true });
    };
    return html`<section class="card inquiry" aria-label="About the rows" ${ref(this.#card)}
      @keydown=${({ key }: KeyboardEvent) => key === "Escape" && closeAndRefocus()}>
      <header><h2 tabindex="-1" aria-live="polite">${title}</h2>${iconButton("close", "Close this card", closeAndRefocus)}</header>
      ${content}
    </section>`;
  }

  #results(run: LiveRun, points: number[], details: unknown) {
    const heldOut = points.filter((point) => isHeldOut(run, point)).length;
    const count = `Found ${counted(points.length, "row")}${heldOut ? `, with ${withCommas(heldOut)} held out` : ""}`;
    const line = (point: number) =>
      html`<li><span>${rowButton(run, point, this.choose)}</span><span class="label">${labelOfRow(run, point)}</span></li>`;
    const rest = points.length - MOST_RESULTS;
    const rows = run.scene.table_rows;
    const hasLeftOutRows = rows.some((row) => row >= rows.length);
    const content = html`<ul class="results">${points.slice(0, MOST_RESULTS).map(line)}</ul>
      ${rest > 0 ? html`<p class="help">and ${withCommas(rest)} more</p>` : nothing}
      ${hasLeftOutRows ? html`<p class="help">The search skips the rows that this run left out.</p>` : nothing}
      ${points.length > 1 ? details : nothing}`;
    return this.#frame(points.length ? count : "No row was found", () => this.search.clear(), content);
  }

  #details(live: LiveRun, selection: Selection) {
    const { figure } = this;
    const { viewState } = figure;
    const question = contrastQuestion(selection);
    figure.request(live, question);
    if (figure.player.moving && figure.awaits(live, question))
      return html`<p class="help">The selection is described when the run stops.</p>`;
    const run = figure.withoutOutdated(live);
    const labels = () => labelTable({ run, viewState }, selectedPoints(run, selection) ?? new Set());
    return html`${guard([selection, run.answers.winners, run.description, viewState.palette], labels)}
      ${differenceTable(run.answers.contrast?.differences, figure.awaits(live, question))}`;
  }
}
