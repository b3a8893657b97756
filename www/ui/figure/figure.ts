import type { LiveRun } from "../../engine/playback/live-run.js";
import { Player, type PlayerEvent } from "../../engine/playback/player.js";
import { browserEnvironment } from "../../engine/playback/player-environment.js";
import type { RunData } from "../../engine/run-data.js";
import type { Table } from "../../engine/table/table.js";
import type { Question, Stop } from "../../engine/types.js";
import { markQuestions } from "../../views/neighbors.js";
import { DARK, LIGHT, type Palette } from "../../views/palette.js";
import type { SymbolName } from "../../views/symbols.js";
import { cameraOf, pointCount, unitCount, type ViewState } from "../../views/view.js";
import { NumberDrafts } from "../controls/number-drafts.js";
import { Story } from "./story.js";
import { browserStore, type ExerciseStore } from "./student-work.js";

/**
 * In addition to the player's events, `view` means that the view state changed, `answer` that the result of an analysis
 * arrived, and `pick` that the user chose the unit in focus.
 */
export type FigureEvent = PlayerEvent | "view" | "answer" | "pick";

export const USUAL_FONT_SIZE = 11.5;

const prefers = (query: string) => matchMedia(`(prefers-${query})`);

export const systemPalette = (): Palette => (prefers("color-scheme: dark").matches ? DARK : LIGHT);

export const tokenStyle = ({ tokens, name }: Palette): string =>
  `color-scheme:${name};${Object.entries(tokens)
    .map(([key, color]) => `--${key}:${color};`)
    .join("")}`;

/** A figure is a player together with the state that its views and controls share. */
export class Figure {
  readonly player = new Player(browserEnvironment());
  readonly story = new Story(this.player, (stop) => this.#showStop(stop));
  /** Turns a preset into a link. A page that knows the lab's URL replaces this function. */
  linkTo = (preset: string) => preset;
  viewState: ViewState = {
    palette: systemPalette(),
    fontSize: USUAL_FONT_SIZE,
    camera: { yaw: 0, pitch: 0 },
    paused: true,
  };
  /** The index of the run in which the focus was set. */
  focused = 0;
  /** The index of the run in which the selection was made. */
  selectedIn = 0;
  /** The index of the run in which the row was chosen. */
  chosenIn = 0;
  /** Whether the figure is about to be printed. Its views are then drawn even while they are off screen. */
  isForPrint = false;
  /** The index of the run whose rule the rule card shows. */
  explained = 0;
  /** The control that made the last change, so that an error message can appear beside that control. */
  cause?: string;
  readonly numberDrafts = new NumberDrafts();
  /** Whether the user has edited the open exercise. An author's changes alter the task instead of answering it. */
  isExerciseAuthor = false;
  /** Where the student's work on an exercise is kept. A lesson replaces this with its own record. */
  exerciseStore: ExerciseStore = browserStore;
  /** Whether the page around the figure is dark, if that is known. The theme `auto` otherwise follows the system. */
  isOnDarkPage?: boolean;
  #listeners = new Set<(event: FigureEvent) => void>();
  #dark = prefers("color-scheme: dark");
  #retheme = () => this.emit("view");

  constructor() {
    this.player.mayAutoplay = !prefers("reduced-motion: reduce").matches;
    this.player.listen((event) => {
      if (event === "open")
        this.viewState = {
          ...this.viewState,
          focus: undefined,
          selection: undefined,
          chosenRow: undefined,
          zoomTarget: undefined,
          zooms: undefined,
          runZooms: undefined,
          dragged: undefined,
        };
      if (event === "open") this.viewState.camera = cameraOf(this.player.runs[0]);
      if (event === "open" || (event === "change" && this.player.lastChange)) this.cause = undefined;
      this.emit(event);
      if (event === "open") this.story.begin();
    });
  }

  /** Whether the reader must wait, as before a prediction. The element then offers no way to move the run. */
  get isLocked(): boolean {
    return this.player.waitsAtStart;
  }

  /** Whether the figure shows legends. Without legends, the views also have no axes, headings or tooltips. */
  get hasLegend(): boolean {
    return this.player.value("legend") !== "no";
  }

  get explainedRun(): LiveRun | undefined {
    return this.player.runs[this.explained] ?? this.player.runs[0];
  }

  listen(listener: (event: FigureEvent) => void): () => void {
    this.#listeners.add(listener);
    this.#dark.addEventListener("change", this.#retheme);
    return () => {
      this.#listeners.delete(listener);
      if (!this.#listeners.size) this.#dark.removeEventListener("change", this.#retheme);
    };
  }

  emit(event: FigureEvent): void {
    const theme = this.player.value("theme") ?? "auto";
    const isDark = theme === "auto" ? (this.isOnDarkPage ?? this.#dark.matches) : theme === "dark";
    const palette = isDark ? DARK : LIGHT;
    const { moving, explainsFinalStep, runs } = this.player;
    const origins = { focus: runs[this.focused], selection: runs[this.selectedIn], chosenRow: runs[this.chosenIn] };
    const { hidesMove } = this.story;
    this.viewState = { ...this.viewState, palette, paused: !moving, hidesMove, explainsFinalStep, origins };
    this.#inspect();
    for (const listener of this.#listeners) listener(event);
  }

  setViewState(changes: Partial<ViewState>): void {
    if (changes.selection) this.selectedIn = this.focused;
    if (changes.chosenRow !== undefined) this.chosenIn = this.focused;
    this.viewState = { ...this.viewState, ...changes };
    this.emit("view");
  }

  /** Highlights what a symbol stands for, or ends the highlight. */
  pointAtSymbol(symbol: SymbolName | undefined): void {
    if (symbol !== this.viewState.symbol) this.setViewState({ symbol });
  }

  /** Opens a whole preset. No single control is responsible for that, so an error message appears on the stage. */
  open(...request: Parameters<Player["open"]>): Promise<boolean> {
    this.cause = undefined;
    this.isExerciseAuthor = false;
    return this.player.open(...request);
  }

  /** Shows an error message on the stage. The message offers `retry` if trying again may help. */
  refuse(thrown: unknown, retry?: () => unknown): void {
    this.cause = undefined;
    this.player.refuse(thrown, undefined, retry);
  }

  /** Shows an error message beside the control that `cause` names. */
  refuseAt(cause: string, thrown: unknown): void {
    this.cause = cause;
    this.player.refuse(thrown);
  }

  change(changes: string, cause?: string): Promise<void> {
    this.cause = cause;
    const isFreeKey = cause !== undefined && this.player.runSet?.description.exercise?.free_keys.includes(cause);
    return this.player.change(this.isExerciseAuthor && isFreeKey ? `${changes}&handed_out=` : changes);
  }

  /** Keeps the answer to a question up to date, and emits `answer` when a new answer arrives. */
  async request(run: LiveRun, question: Question): Promise<void> {
    // The views must learn of a failure too, unless the question failed because its run was replaced.
    const asked = await run.refresh(question, this.player.moving).catch(() => this.player.runs.includes(run));
    if (asked) this.emit("answer");
  }

  /**
   * Whether the answer on hand is missing, or belongs to an earlier step or setting. While a run plays, an answer that
   * follows a few steps behind does not count.
   */
  awaits(run: LiveRun, question: Question): boolean {
    return !run.isCurrent(question) && (!this.player.moving || run.waitsForRest(question));
  }

  /** Returns the run without those answers about its units and groups that are not up to date. */
  withoutOutdated(run: LiveRun): RunData {
    const answers = { ...run.answers };
    for (const kind of ["winners", "groups", "faults"] as const) if (this.awaits(run, { kind })) delete answers[kind];
    return { ...run, answers };
  }

  #showStop({ units, points, run: runIndex, zooms: zoomed }: Stop): void {
    const { runs } = this.player;
    this.focused = runIndex < runs.length ? runIndex : 0;
    const run = runs[this.focused];
    const below = (count: number, items: number[]) => new Set(items.filter((item) => item < count));
    const marked = points.length ? { points: below(pointCount(run), points) } : undefined;
    const selection = units.length ? { units: below(unitCount(run), units) } : marked;
    const zooms = Object.fromEntries(zoomed.map(({ view, ...zoom }) => [view, zoom]));
    this.setViewState({
      selection,
      zooms,
      runZooms: undefined,
      focus: undefined,
      chosenRow: undefined,
      zoomTarget: undefined,
      camera: cameraOf(runs[0]),
    });
  }

  /** Fetches the details of the focus and the selection, and the numbers of a single step. */
  #inspect(): void {
    const { runs } = this.player;
    const run = runs[this.focused] ?? runs[0];
    if (!run) return;
    const { point, unit } = this.viewState.focus ?? {};
    const node = run.frame.centers ? unit : point;
    const { paused } = this.viewState;
    const explained = this.explainedRun ?? run;
    const explainedNode = (explained === run ? node : undefined) ?? explained.frame.last_move?.winner ?? 0;
    if (paused) this.request(explained, { kind: "worked", node: explainedNode });
    if (unit !== undefined) this.request(run, { kind: "unit", unit });
    for (const each of runs) for (const question of markQuestions(each, this.viewState)) this.request(each, question);
    if (point !== undefined) this.request(run, { kind: "point", point });
    if (node !== undefined && run.frame.embedding) this.request(run, { kind: "weights", node });
    if (this.viewState.focus && run.scene.is_table && run.frame.centers) this.request(run, { kind: "winners" });
  }
}

/**
 * Maps each <topodrape-figure> to its Figure. It is for the site's own pages, and is not part of the public interface.
 */
export const figureOfElement = new WeakMap<Element, Figure>();

/** Gives a <topodrape-figure> its table before it joins a page. This is not part of the public interface either. */
export const tableOfElement = new WeakMap<Element, Table>();
