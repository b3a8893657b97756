// A panel shows one view of one run on a canvas. It draws only when it is on screen and has something new to show.

import { html, nothing, render } from "lit";
import type { LiveRun } from "../../engine/playback/live-run.js";
import { schedule } from "../../engine/playback/scheduler.js";
import { viewStateIn } from "../../views/compared-points.js";
import { CanvasPainter, showPicture } from "../../views/draw/canvas.js";
import type { LongLegend } from "../../views/draw/key.js";
import { type Recording, RecordingPainter } from "../../views/draw/recording.js";
import type { Tile } from "../../views/index.js";
import { focusesChosenRow } from "../../views/neighbors.js";
import { type DrawnParts, type Probe, titleOf } from "../../views/view.js";
import { define } from "../define.js";
import type { Figure, FigureEvent } from "../figure/figure.js";
import { SAFE_INTERVAL_MS } from "./flash-guard.js";
import { Gestures } from "./gestures.js";
import { keyHelp } from "./key-help.js";
import { restOfLegend } from "./legend.js";
import { MovingPicture } from "./moving-picture.js";
import { rasterize } from "./raster.js";
import { tooltip } from "./tooltip.js";
import { Zooming } from "./zooming.js";

/** A small view that is slow to draw waits longer: this many times its drawing time. */
const SMALL_REST_FACTOR = 40;
const DESCRIPTION_REST_MS = 1000;
/** A large view that is wider than this gets larger type, which can be read from the back of a lecture hall. */
const ROOMY_WIDTH = 400;
const ROOMY_FONT_SIZE = 13;
/** Two pending pictures keep the raster worker busy. More would only add delay. */
const MOST_UNDER_WAY = 2;

let panelCount = 0;

export interface Subject extends Tile {
  figure: Figure;
  large: boolean;
  sharesLegend: boolean;
}

export class Panel extends HTMLElement {
  readonly canvas = document.createElement("canvas");
  readonly zooming = new Zooming(this);
  probe?: Probe;
  #subject!: Subject;
  #overlay = document.createElement("div");
  #controls = document.createElement("div");
  #keyHelp = Object.assign(document.createElement("p"), { className: "key-help", id: `key-help-${panelCount++}` });
  #movingPicture = new MovingPicture(this.canvas);
  #longLegend?: LongLegend;
  #gestures = new Gestures(this);
  #size = { width: 0, height: 0 };
  #visible = false;
  #drawn = { restUntil: 0, described: 0, still: false };
  /**
   * `lastDirect` counts the pictures drawn on this thread. A picture from the raster worker is stale if that count
   * changed after the picture was requested.
   */
  #pictures = { underWay: 0, lastDirect: 0 };
  #stop: (() => void)[] = [];

  constructor() {
    super();
    const showHelp = (isShown: boolean) => this.#keyHelp.classList.toggle("shown", isShown);
    this.canvas.addEventListener("focus", () => showHelp(this.canvas.matches(":focus-visible")));
    for (const type of ["keydown", "blur"]) this.canvas.addEventListener(type, () => showHelp(false));
  }

  set subject(subject: Subject) {
    const changed = subject.view !== this.#subject?.view || subject.runIndex !== this.#subject.runIndex;
    this.#subject = subject;
    if (changed) this.#onEvent("open");
  }

  get subject(): Subject {
    return this.#subject;
  }

  get run(): LiveRun | undefined {
    return this.#subject.figure.player.runs[this.#subject.runIndex];
  }

  connectedCallback(): void {
    // With this role, a screen reader passes the arrow keys on to the canvas.
    this.canvas.role = "application";
    this.canvas.ariaRoleDescription = "interactive picture";
    this.canvas.setAttribute("aria-describedby", this.#keyHelp.id);
    this.canvas.tabIndex = 0;
    this.#overlay.setAttribute("aria-live", "polite");
    this.append(this.canvas, this.#keyHelp, this.#controls, this.#overlay);
    const sizes = new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect;
      this.#onEvent("view");
    });
    const visibility = new IntersectionObserver((entries) => {
      this.#visible = entries[entries.length - 1].isIntersecting;
      this.#onEvent("view");
    });
    sizes.observe(this);
    visibility.observe(this);
    this.#stop = [() => sizes.disconnect(), () => visibility.disconnect(), this.#subject.figure.listen(this.#onEvent)];
  }

  disconnectedCallback(): void {
    for (const stop of this.#stop.splice(0)) stop();
    this.#movingPicture.stop();
  }

  #onEvent = (event: FigureEvent): void => {
    const { figure, view } = this.#subject;
    const { run } = this;
    const { moving } = figure.player;
    const now = performance.now();
    if (!run || !view.applies(run)) return;
    if (!moving || event === "open" || now > this.#drawn.described + DESCRIPTION_REST_MS) {
      const caveat = this.#awaited().length ? " This view is not up to date yet." : "";
      this.canvas.ariaLabel = `${titleOf(view)}. ${run.label && `${run.label}. `}${view.describe(run)}${caveat}`;
      this.#drawn.described = now;
    }
    if (!this.#visible && !figure.isForPrint) return;
    const resting = now < this.#drawn.restUntil || (this.#drawn.still && view.still?.(run));
    if (!(moving && resting && (event === "frame" || event === "answer"))) schedule(this.#draw);
  };

  #draw = (): void => {
    const { figure, view, large, sharesLegend } = this.#subject;
    const run = this.run;
    const { width, height } = this.#size;
    if (!run || !view.applies(run) || !this.isConnected || width < 1 || height < 1) return;
    if (figure.player.moving && this.#pictures.underWay >= MOST_UNDER_WAY) {
      schedule(this.#draw);
      return;
    }
    const runs = view.overlays ? figure.player.runs : [run];
    for (const drawn of runs) {
      for (const question of view.needs?.(drawn) ?? []) figure.request(drawn, question);
    }
    const began = performance.now();
    const { moving } = figure.player;
    if (!moving) this.#movingPicture.stop();
    const painter = moving ? new RecordingPainter() : new CanvasPainter(this.canvas, width, height, devicePixelRatio);
    const fontSize = Math.max(figure.viewState.fontSize, large && width > ROOMY_WIDTH ? ROOMY_FONT_SIZE : 0);
    const viewState = { ...viewStateIn(run, figure.viewState), fontSize, sharesLegend, bare: !figure.hasLegend };
    const onLongLegend = (legend: LongLegend) => {
      this.#longLegend = legend;
    };
    this.#longLegend = undefined;
    const parts: DrawnParts = {};
    const hasFailed = runs.some((drawn) => view.needs?.(drawn).some((question) => drawn.hasFailed(question)));
    const box = { x: 0, y: 0, width, height };
    this.probe = view.draw({ painter, box, run, runs, viewState, hasFailed, onLongLegend, parts });
    this.zooming.noteDrawing();
    this.#drawn.still = Boolean(view.still?.(run));
    // Small views, views that fill whole areas, and all views under reduced motion rest too long to flash. They need
    // the guard only when the user cuts a rest short, as by pointing at the picture.
    const isSmooth = large && !parts.mayFlash && figure.player.mayAutoplay;
    const isGuarded = (isSmooth || began < this.#drawn.restUntil) && !this.#drawn.still;
    if (painter instanceof RecordingPainter) this.#rasterize(painter.recording, isGuarded);
    else this.#pictures.lastDirect++;
    const restForWork = large ? 0 : SMALL_REST_FACTOR * (performance.now() - began);
    this.#drawn.restUntil = isSmooth ? 0 : began + Math.max(SAFE_INTERVAL_MS, restForWork);
    const help = keyHelp(figure, run, this.probe);
    if (help !== this.#keyHelp.textContent) this.#keyHelp.textContent = help;
    this.canvas.style.touchAction = this.zooming.isZoomed ? "none" : "";
    const awaited = this.#awaited();
    const isWaiting = awaited.length > 0;
    const promise = moving ? "Updates when the run stops" : "Computing…";
    const notice = isWaiting ? promise : hasFailed && "A part of this view could not be computed";
    const waiting = notice && parts.notice === undefined ? html`<span class="waiting">${notice}</span>` : nothing;
    // While another run is being opened, the picture still belongs to the earlier settings.
    this.classList.toggle("outdated", awaited.includes("outdated") || figure.player.opening !== undefined);
    render([this.zooming.buttons(), restOfLegend(this.#longLegend), waiting], this.#controls);
    this.showOverlay();
    if (!isWaiting) this.zooming.followTarget();
  };

  /** Says for each answer that the picture is waiting for whether an outdated answer stands in for it. */
  #awaited(): ("outdated" | "missing")[] {
    const { figure, view, runIndex } = this.#subject;
    const runs = figure.player.runs.filter((_, at) => view.overlays || at === runIndex);
    return runs.flatMap((run) => {
      const questions = view.needs?.(run).filter((question) => figure.awaits(run, question)) ?? [];
      return questions.map(({ kind }) => (run.answers[kind] ? "outdated" : "missing"));
    });
  }

  async #rasterize(recording: Recording, isGuarded: boolean): Promise<void> {
    const { lastDirect } = this.#pictures;
    this.#pictures.underWay++;
    const picture = await rasterize(recording, this.#size.width, this.#size.height);
    this.#pictures.underWay--;
    if (!picture) schedule(this.#draw);
    else if (lastDirect !== this.#pictures.lastDirect) picture.close();
    else if (!isGuarded) {
      this.#movingPicture.stop();
      showPicture(this.canvas, picture);
    } else {
      const isShown = this.#movingPicture.offer(picture, devicePixelRatio, this.#ground);
      // In a slow run, the next picture may be a long time coming.
      if (!isShown) schedule(this.#draw);
    }
  }

  get #ground(): string {
    return this.#subject.figure.viewState.palette.tokens.surface;
  }

  /** Shows the lasso if the user is drawing one, and otherwise the tooltip. */
  showOverlay(): void {
    const { figure } = this.#subject;
    const viewState = this.run ? viewStateIn(this.run, figure.viewState) : figure.viewState;
    const { focus } = viewState;
    const { lasso, pointing, dragHint } = this.#gestures;
    // The tooltip of a chosen row would cover the marks of its neighbors.
    const hasTip = pointing && figure.hasLegend && !focusesChosenRow(viewState);
    const at = hasTip && focus && this.probe?.locate?.(focus);
    const tip = at && this.run ? tooltip(figure.withoutOutdated(this.run), focus, at, this.#size, dragHint) : nothing;
    render(
      lasso ? html`<svg class="lasso" aria-hidden="true"><polygon points=${lasso.join(" ")} /></svg>` : tip,
      this.#overlay,
    );
  }
}

define("topodrape-panel", Panel);
