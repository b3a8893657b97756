import type { LiveRun } from "../../engine/playback/live-run.js";
import { Player, type PlayerEvent } from "../../engine/playback/player.js";
import { browserEnvironment } from "../../engine/playback/player-environment.js";
import type { Question, Stop } from "../../engine/types.js";
import { DARK, LIGHT, type Palette } from "../../views/palette.js";
import { cameraOf, pointCount, unitCount, type ViewState } from "../../views/view.js";
import { Story } from "./story.js";

/** `view`: the view state changed. `answer`: an analysis arrived. `pick`: the user chose the unit in focus. */
export type FigureEvent = PlayerEvent | "view" | "answer" | "pick";

export const USUAL_FONT_SIZE = 11.5;

const prefers = (query: string) => matchMedia(`(prefers-${query})`);

export const systemPalette = (): Palette => (prefers("color-scheme: dark").matches ? DARK : LIGHT);

export const tokenStyle = ({ tokens, name }: Palette): string =>
  `color-scheme:${name};${Object.entries(tokens)
    .map(([key, color]) => `--${key}:${color};`)
    .join("")}`;

/** A player, and the state that its views and controls share. */
export class Figure {
  readonly player = new Player(browserEnvironment());
  readonly story = new Story(this.player, (stop) => this.#showStop(stop));
  /** The address of a preset, where the figure's page knows one. */
  linkTo = (preset: string) => preset;
  viewState: ViewState = {
    palette: systemPalette(),
    fontSize: USUAL_FONT_SIZE,
    camera: { yaw: 0, pitch: 0 },
    paused: true,
  };
  /** The run that the focus was set on. */
  focused = 0;
  /** The control that made the last change, so that a refusal can appear beside it. */
  cause?: string;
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
          zooms: undefined,
          dragged: undefined,
        };
      if (event === "open") this.viewState.camera = cameraOf(this.player.runs[0]);
      if (event === "open" || (event === "change" && this.player.lastChange)) this.cause = undefined;
      this.emit(event);
      if (event === "open") this.story.begin();
    });
  }

  /** Without one, views have no axes, headings or tooltips either. */
  get hasLegend(): boolean {
    return this.player.value("legend") !== "no";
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
    const isDark = theme === "auto" ? this.#dark.matches : theme === "dark";
    const palette = isDark ? DARK : LIGHT;
    this.viewState = { ...this.viewState, palette, paused: !this.player.moving, hidesMove: this.story.hidesMove };
    this.#inspect();
    for (const listener of this.#listeners) listener(event);
  }

  setViewState(changes: Partial<ViewState>): void {
    this.viewState = { ...this.viewState, ...changes };
    this.emit("view");
  }

  /** Opens a whole preset. That is no one control's doing, so a refusal shows on the stage. */
  open(...request: Parameters<Player["open"]>): Promise<boolean> {
    this.cause = undefined;
    return this.player.open(...request);
  }

  /** Shows a message on the stage. `retry` is offered if it may help. */
  refuse(thrown: unknown, retry?: () => unknown): void {
    this.cause = undefined;
    this.player.refuse(thrown, undefined, retry);
  }

  /** Shows a message beside a control. */
  refuseAt(cause: string, thrown: unknown): void {
    this.cause = cause;
    this.player.refuse(thrown);
  }

  change(changes: string, cause?: string): Promise<void> {
    this.cause = cause;
    return this.player.change(changes);
  }

  /** Keeps an answer current. Listeners hear when a new one arrives. */
  async request(run: LiveRun, question: Question): Promise<void> {
    // A run that was replaced drops its questions.
    const asked = await run.refresh(question, this.player.moving).catch(() => false);
    if (asked) this.emit("answer");
  }

  #showStop({ units, points }: Stop): void {
    const [run] = this.player.runs;
    const below = (count: number, items: number[]) => new Set(items.filter((item) => item < count));
    const marked = points.length ? { points: below(pointCount(run), points) } : undefined;
    const selection = units.length ? { units: below(unitCount(run), units) } : marked;
    this.focused = 0;
    this.setViewState({ selection, focus: undefined, camera: cameraOf(run) });
  }

  /** Fetches the details of what is in focus or selected, and the numbers of a single step. */
  #inspect(): void {
    const { runs } = this.player;
    const run = runs[this.focused] ?? runs[0];
    if (!run) return;
    const { point, unit } = this.viewState.focus ?? {};
    const node = run.frame.centers ? unit : point;
    const { paused, selection } = this.viewState;
    if (paused) this.request(run, { kind: "worked", node: node ?? run.frame.last_move?.winner ?? 0 });
    if (unit !== undefined) this.request(run, { kind: "unit", unit });
    for (const each of selection ? runs : []) this.request(each, { kind: "winners" });
    if (point !== undefined) this.request(run, { kind: "point", point });
    if (node !== undefined && run.frame.embedding) this.request(run, { kind: "weights", node });
    if (this.viewState.focus && run.scene.is_table && run.frame.centers) this.request(run, { kind: "winners" });
  }
}

/** The figure inside each <topodrape-figure>, for the site's own pages. It is no part of the element's interface. */
export const figureOfElement = new WeakMap<Element, Figure>();
