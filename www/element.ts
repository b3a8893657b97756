// The <topodrape-figure> element, a live figure for any web page. It defines no globals and never changes the URL.

import { html, nothing, render } from "lit";
import elementStyles from "./element.css?inline";
import { abortable } from "./engine/host/abortable.js";
import type { Player } from "./engine/playback/player.js";
import { loaded, notLoaded } from "./engine/problem.js";
import { matrixOf, type Rows } from "./engine/table/rows.js";
import { carriedTable, type Table } from "./engine/table/table.js";
import type { Outcome } from "./engine/types.js";
import { announceNewMessages } from "./ui/announce.js";
import { PauseButton } from "./ui/controls/pause-button.js";
import { playBar } from "./ui/controls/play-bar.js";
import { switchesFor } from "./ui/controls/view-switches.js";
import { define } from "./ui/define.js";
import { exerciseCard } from "./ui/figure/exercise.js";
import figureStyles from "./ui/figure/figure.css?inline";
import { Figure, type FigureEvent, figureOfElement, tableOfElement, tokenStyle } from "./ui/figure/figure.js";
import { stageMessage } from "./ui/figure/message.js";
import { figureCaption, figureTitle, storyBar } from "./ui/figure/story-bar.js";
import { keepFocus } from "./ui/keep-focus.js";
import { Fragments } from "./ui/slides/fragments.js";
import "./ui/figure/rule.js";
import { namedSliders, sliders } from "./ui/controls/sliders.js";
import { tileBox } from "./ui/figure/tiles.js";
import { phaseDiagram } from "./ui/phase/diagram.js";
import phaseStyles from "./ui/phase/phase.css?inline";
import { wayBackToDiagram } from "./ui/phase/playing.js";
import { keepOwnKeys, watchVisibility } from "./ui/slides/host-page.js";
import { fitIntoSlide, isInPrintView } from "./ui/slides/layout.js";
import { watchSymbols } from "./ui/text/symbol-pointing.js";
import { arranged, chosenViews, figureViews, RULE } from "./views/index.js";

const USUAL_CONTROLS = ["play", "timeline"];
const EVENTS: Partial<Record<FigureEvent, string>> = { open: "ready", finish: "finish", change: "change" };

const sheet = new CSSStyleSheet();
sheet.replaceSync(figureStyles + phaseStyles + elementStyles);

export class TopodrapeFigure extends HTMLElement {
  static observedAttributes = ["preset", "src"];

  #figure = new Figure();
  #root = this.attachShadow({ mode: "open" });
  #fragments = new Fragments(this, this.#figure.story);
  #pauseButton = new PauseButton(this.#figure);
  #isSeen = false;
  #rows?: { given: Rows; table: Table };
  #lastStep = 0;
  /**
   * The result of opening the `preset` attribute. Opening starts when the figure is first seen or a method is called.
   */
  #opening?: Promise<boolean>;
  #attached?: AbortController;

  constructor() {
    super();
    this.#figure.player.replaysAsTuned = true;
    this.#figure.player.keepsAuthoredEdits = true;
    figureOfElement.set(this, this.#figure);
    this.#root.addEventListener("keydown", (event) => {
      if (!this.#fragments.areInUse && !this.#figure.isLocked) this.#figure.story.takeKey(event as KeyboardEvent);
    });
    keepOwnKeys(this.#root);
    keepFocus(this.#root);
    announceNewMessages(this.#root);
    watchSymbols(this.#root, (symbol) => this.#figure.pointAtSymbol(symbol));
    // A script may have set `rows` before this class was defined. That value would hide the setter.
    const early = Object.getOwnPropertyDescriptor(this, "rows");
    Reflect.deleteProperty(this, "rows");
    if (early) this.rows = early.value;
  }

  /** The preset of the current run, with every value and edit spelled out. Setting this property opens another run. */
  get preset(): string {
    return this.#figure.player.runSet?.description.preset ?? this.getAttribute("preset") ?? "";
  }

  set preset(preset: string) {
    this.setAttribute("preset", preset);
  }

  /** Numbers to learn from, in place of the data that the preset or `src` names. Setting them opens a new run. */
  get rows(): Rows | undefined {
    return this.#rows?.given;
  }

  set rows(rows: Rows | null | undefined) {
    this.#rows = rows ? { given: rows, table: carriedTable(matrixOf(rows)) } : undefined;
    this.attributeChangedCallback();
  }

  get step(): number {
    return this.#figure.player.longestRun?.frame.step ?? 0;
  }

  get playing(): boolean {
    return this.#figure.player.playing;
  }

  /** The number of the story's current stop, starting at 1. It is 0 if there is no story. */
  get stop(): number {
    const { story } = this.#figure;
    return story.stops.length ? story.index + 1 : 0;
  }

  /** Starts playing toward a stop of the story. Stops are numbered from 1. */
  async goToStop(stop: number): Promise<void> {
    const { story } = this.#figure;
    await this.#withPlayer(() => {
      if (!story.stops[stop - 1]) throw new RangeError(`There is no stop ${stop}.`);
      return story.go(stop - 1);
    });
  }

  async play(): Promise<void> {
    await this.#withPlayer((player) => player.play());
  }

  async pause(): Promise<void> {
    await this.#withPlayer((player) => player.pause());
  }

  /** Goes forward or back to a step, and pauses there. `Infinity` means the end of the run. */
  async seek(step: number): Promise<void> {
    if (!(step >= 0)) throw new RangeError("step must be a number, 0 or more.");
    await this.#withPlayer((player) => player.seek(step));
  }

  /** Starts the run again with the current settings. */
  async reset(): Promise<void> {
    await this.#withPlayer((player) => player.reset());
  }

  /** Returns the current result of the first run, in the form that the CLI prints. */
  async result(): Promise<Outcome> {
    return this.#withPlayer(({ runs: [{ handle }] }) => handle.host.outcome(handle.id));
  }

  connectedCallback(): void {
    if (this.#attached) return;
    this.#attached = new AbortController();
    const { signal } = this.#attached;
    watchVisibility(this, signal, (isSeen) => {
      this.#isSeen = isSeen;
      this.#wake();
    });
    fitIntoSlide(this, signal);
    signal.addEventListener(
      "abort",
      this.#figure.listen((event) => this.#onEvent(event)),
    );
    const takePageKey = (event: KeyboardEvent) => this.hasAttribute("page-keys") && this.#figure.story.takeKey(event);
    document.addEventListener("keydown", takePageKey, { signal });
    this.#root.adoptedStyleSheets = [sheet];
    this.#fragments.prepare(this.getAttribute("preset") ?? "");
    this.#wake();
    this.#render();
  }

  disconnectedCallback(): void {
    // Cleanup is deferred, because a figure that is only being moved in the page is reconnected before this runs.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#attached?.abort(new Error("The figure was removed."));
      this.#figure.player.close();
      this.#attached = undefined;
      this.#opening = undefined;
      this.#isSeen = false;
      render(nothing, this.#root);
    });
  }

  attributeChangedCallback(): void {
    this.#opening = undefined;
    this.#fragments.prepare(this.getAttribute("preset") ?? "");
    this.#wake();
  }

  #wake(): void {
    this.#figure.player.awake = this.#isSeen;
    if (!this.#isSeen) return;
    if (isInPrintView(this) && !this.#figure.isForPrint) this.#prepareForPrint();
    this.#open().then(() => this.#fragments.reconcile());
  }

  /** Paper cannot play, so a story jumps to its stop, and a run that would play by itself jumps to its end. */
  async #prepareForPrint(): Promise<void> {
    const { player } = this.#figure;
    this.#figure.isForPrint = true;
    player.mayAutoplay = false;
    await this.#open();
    if (player.value("autoplay") === "yes" && !player.value("at") && !this.stop) await player.seek(Infinity);
  }

  #open(): Promise<boolean> {
    const preset = this.getAttribute("preset") ?? "";
    const source = this.getAttribute("src");
    const hasTable = source || this.#rows || tableOfElement.has(this);
    this.#opening ??= hasTable ? this.#openOnTable(preset, source) : this.#figure.player.open(preset);
    return this.#opening;
  }

  async #openOnTable(preset: string, source: string | null): Promise<boolean> {
    const { player } = this.#figure;
    const rows = this.#rows;
    const isWanted = () =>
      this.isConnected &&
      rows === this.#rows &&
      source === this.getAttribute("src") &&
      preset === (this.getAttribute("preset") ?? "");
    try {
      const table = rows?.table ?? tableOfElement.get(this) ?? (await fetchTable(source ?? ""));
      const host = await player.host();
      const onTable = await host.onOwnTable(preset);
      return isWanted() && (await player.open(onTable, { table }));
    } catch (thrown) {
      if (isWanted()) player.refuse(thrown, undefined, () => this.attributeChangedCallback());
      return false;
    }
  }

  /** Calls `work` once the preset is open. The promise rejects if the figure is removed in the meantime. */
  async #withPlayer<T>(work: (player: Player) => T | Promise<T>): Promise<T> {
    if (!this.isConnected || !this.#attached) throw new Error("Add the figure to a page first.");
    const { signal } = this.#attached;
    const { player } = this.#figure;
    let opening: Promise<boolean>;
    // The attribute may change while a preset is opening, so wait until the latest one has opened.
    do {
      opening = this.#open();
      await opening;
      signal.throwIfAborted();
    } while (opening !== this.#opening);
    if (!player.runSet) throw new Error(player.problem?.message ?? "The figure's run did not open.");
    return abortable(Promise.resolve(work(player)), signal);
  }

  #onEvent(event: FigureEvent): void {
    if (event === "answer" || event === "pick") return;
    this.#render();
    if (event === "change") this.#fragments.reconcile();
    const { problem, runs } = this.#figure.player;
    const fault =
      event === "problem" ? problem : event === "finish" && runs.find(({ frame }) => frame.failure)?.frame.failure;
    const name = event === "frame" && this.step !== this.#lastStep ? "step" : EVENTS[event];
    this.#lastStep = this.step;
    if (fault) this.dispatchEvent(new CustomEvent("error", { detail: { message: fault.message } }));
    else if (name) this.dispatchEvent(new CustomEvent(name, { detail: { step: this.step } }));
  }

  #render(): void {
    const figure = this.#figure;
    const { runs } = figure.player;
    const ids = runs.length ? chosenViews(runs, figureViews) : [];
    const { large, small } = arranged(runs, ids);
    const controls = String(figure.player.value("controls")).split(",");
    const shows = (control: string) =>
      controls.includes(control) || (controls.includes("auto") && USUAL_CONTROLS.includes(control));
    // The figure's height on a narrow page, as a percentage of its width.
    const stacked = (large.length === 2 ? 68 : 92) + (small.length || ids.includes(RULE) ? 62 : 0);
    const runViews = () => html`${shows("layers") ? switchesFor(figure, [...ids, "stage"]) : nothing}
        <div class="views ${figure.isLocked ? "locked" : ""}" part="views">
          ${large.length ? tileBox(figure, large, true) : html`<slot name="poster"></slot>`}
          ${small.length ? tileBox(figure, small, false) : nothing}
          ${ids.includes(RULE) ? html`<topodrape-rule tabindex="0" role="note" .figure=${figure}></topodrape-rule>` : nothing}
          ${shows("play") ? nothing : this.#pauseButton.render()} ${stageMessage(figure)}
        </div>
        ${storyBar(figure)} ${figure.isLocked ? nothing : playBar(figure, shows)}`;
    const content = html`<div class="isolated">
      <div class="topodrape" style="${tokenStyle(figure.viewState.palette)}--stacked:${stacked}" tabindex="-1" part="frame">
        ${figureTitle(figure)}
        ${wayBackToDiagram(figure)}${phaseDiagram(figure) ?? runViews()} ${figureCaption(figure)}
        ${figure.isLocked ? nothing : sliders(figure, namedSliders(figure))} ${exerciseCard(figure, { restoresAnswer: true })}
      </div>
    </div>`;
    render(content, this.#root);
  }
}

async function fetchTable(address: string): Promise<Table> {
  const response = await loaded("The figure's table", fetch(address));
  if (!response.ok) throw notLoaded("The figure's table");
  return carriedTable({ kind: "text", text: await response.text() });
}

define("topodrape-figure", TopodrapeFigure);

declare global {
  interface HTMLElementTagNameMap {
    "topodrape-figure": TopodrapeFigure;
  }
}
