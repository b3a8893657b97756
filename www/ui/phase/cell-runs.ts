// The runs of one cell of a phase diagram, as a row of small pictures. A click on a picture plays its run.

import { html, nothing, render } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { withFinalRun } from "../../engine/phase/final-run.js";
import type { Cell, DiagramResults } from "../../engine/phase/results.js";
import type { LiveRun } from "../../engine/playback/live-run.js";
import type { RunSet } from "../../engine/playback/run-set.js";
import { rounded } from "../../engine/table/text.js";
import type { Attempt, Trial } from "../../engine/types.js";
import { CanvasPainter } from "../../views/draw/canvas.js";
import { inset } from "../../views/draw/painter.js";
import { figureViews, viewOf } from "../../views/index.js";
import { cameraOf } from "../../views/view.js";
import { define } from "../define.js";
import type { Figure } from "../figure/figure.js";
import { playTrial } from "./playing.js";

const PICTURE = { x: 0, y: 0, width: 80, height: 80 };

export interface CellSubject {
  figure: Figure;
  runSet: RunSet;
  results: DiagramResults;
  cell: Cell;
}

function verdictOf({ passed, failure, values }: Attempt): string {
  if (failure) return `stopped with an error. ${failure}`;
  return `${passed ? "met" : "missed"} the goal, with ${values.map((value) => rounded(value)).join(" and ")}`;
}

class CellRuns extends HTMLElement {
  #subject?: CellSubject;
  /** The values that the pictures depend on. */
  #drawn: unknown[] = [];
  #drawing?: AbortController;

  set subject(subject: CellSubject) {
    this.#subject = subject;
    const { figure, runSet, results, cell } = subject;
    const wanted = [runSet, results, cell, figure.viewState.palette];
    const isNew = wanted.some((value, at) => value !== this.#drawn[at]);
    if (isNew) this.#drawn = wanted;
    const buttons = results.trialsOf(cell).map((trial) => this.#button(subject, trial));
    render(keyed(this.#drawn, buttons), this);
    if (isNew) this.#drawAll(subject);
  }

  connectedCallback(): void {
    if (this.#subject && this.#drawing?.signal.aborted) this.#drawAll(this.#subject);
  }

  disconnectedCallback(): void {
    this.#drawing?.abort();
  }

  #button({ figure, results }: CellSubject, trial: Trial) {
    const attempt = results.attemptOf(trial);
    const label = `Play seed ${trial.seed}${attempt ? `, which ${verdictOf(attempt)}` : ""}`;
    const mark = attempt && html`<b class=${attempt.passed ? "passed" : "failed"}>${attempt.passed ? "✓" : "✗"}</b>`;
    return html`<button type="button" aria-label=${label} title=${label} @click=${() => playTrial(figure, trial, this)}>
      <canvas></canvas><span>${mark ?? nothing} Seed ${trial.seed}</span>
    </button>`;
  }

  async #drawAll({ figure, runSet, results, cell }: CellSubject): Promise<void> {
    this.#drawing?.abort();
    this.#drawing = new AbortController();
    const { signal } = this.#drawing;
    const canvases = this.querySelectorAll("canvas");
    for (const [at, trial] of results.trialsOf(cell).entries()) {
      if (signal.aborted) return;
      // A run that cannot start has no picture, and its button gives the reason.
      await withFinalRun(runSet, trial, signal, (run) => draw(figure, run, canvases[at])).catch(() => undefined);
    }
  }
}

async function draw(figure: Figure, run: LiveRun, canvas: HTMLCanvasElement): Promise<void> {
  const view = viewOf(figureViews(run).at(-1) ?? "");
  if (!view?.applies(run)) return;
  for (const question of view.needs?.(run) ?? []) await run.answered(question);
  const { palette } = figure.viewState;
  const viewState = { palette, fontSize: 9, camera: cameraOf(run), paused: true, bare: true, isThumbnail: true };
  const painter = new CanvasPainter(canvas, PICTURE.width, PICTURE.height, devicePixelRatio);
  view.draw({ painter, box: inset(PICTURE, 2), run, runs: [run], viewState });
}

define("topodrape-cell-runs", CellRuns);
