// The phase diagram in a figure. A canvas shows the cells, and a transparent button lies over each of them. The diagram
// fills in only while it is on the screen.

import { html, nothing, render } from "lit";
import { DiagramFill } from "../../engine/phase/fill.js";
import { type Cell, DiagramResults, isSameCell } from "../../engine/phase/results.js";
import { counted } from "../../engine/table/text.js";
import { CanvasPainter } from "../../views/draw/canvas.js";
import { drawDiagram, type PlacedCell, panelName } from "../../views/phase/diagram.js";
import { define } from "../define.js";
import type { Figure } from "../figure/figure.js";
import { stageMessage } from "../figure/message.js";
import { storyBar } from "../figure/story-bar.js";
import "./cell-runs.js";
import { cellInWords } from "./playing.js";
import { fillNotice, fillStatus } from "./status.js";

/** While runs finish, the diagram is drawn at most this often, which leaves the cores to the runs. */
const REDRAW_MS = 100;
const ARROWS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};

/** Returns the fill of the diagram that a figure shows, if it shows one. */
export function fillOf({ player: { runSet } }: Figure): DiagramFill | undefined {
  return runSet?.description.diagram ? DiagramFill.of(runSet, runSet.description.diagram) : undefined;
}

function describeCell({ results }: DiagramFill, cell: Cell): string {
  const { diagram } = results;
  const { passes, isComplete } = results.tally(cell);
  const place = [panelName(results, cell.panel), cellInWords(diagram, cell)].filter(Boolean).join(", ");
  const count = `${passes} of ${counted(diagram.seeds, "seed")} with ${diagram.goal_in_words}`;
  return `${place}: ${isComplete ? count : "not finished"}`;
}

class PhaseFigure extends HTMLElement {
  figure!: Figure;
  #fill?: DiagramFill;
  #cells: PlacedCell[] = [];
  #isSeen = false;
  /** Whether the figure waits for a prediction, which the diagram would give away. */
  #isLocked = false;
  #following?: AbortController;
  #redraw?: number;
  #stopListening?: () => void;
  #sizes = new ResizeObserver(() => this.#draw());
  #sight = new IntersectionObserver((entries) => {
    this.#isSeen = Boolean(entries.at(-1)?.isIntersecting);
    this.#follow();
  });

  connectedCallback(): void {
    this.#stopListening = this.figure.listen(() => this.#update());
    this.#update();
    this.#sight.observe(this);
    this.#sizes.observe(this.#chart);
  }

  disconnectedCallback(): void {
    this.#stopListening?.();
    this.#following?.abort();
    this.#sight.disconnect();
    this.#sizes.disconnect();
  }

  get #chart(): HTMLElement {
    return this.querySelector(".phase-chart") as HTMLElement;
  }

  #update(): void {
    const fill = fillOf(this.figure);
    if (fill !== this.#fill || this.figure.isLocked !== this.#isLocked) {
      this.#fill = fill;
      this.#isLocked = this.figure.isLocked;
      this.#cells = [];
      this.#follow();
    }
    this.#render();
    this.#draw();
  }

  /** Listens to the current fill, and keeps it going if the diagram is on the screen. */
  #follow(): void {
    const earlier = this.#following;
    this.#following = new AbortController();
    const { signal } = this.#following;
    this.#fill?.addEventListener("change", () => this.#drawSoon(), { signal });
    if (this.#isSeen && !this.#isLocked) this.#fill?.want(signal);
    earlier?.abort();
  }

  #drawSoon(): void {
    if (this.#fill?.state === "filling") this.#redraw ??= window.setTimeout(() => this.#draw(), REDRAW_MS);
    else this.#draw();
  }

  #draw(): void {
    clearTimeout(this.#redraw);
    this.#redraw = undefined;
    const { player, viewState } = this.figure;
    if (!this.#fill || !player.runSet?.description.diagram) return;
    const { clientWidth: width, clientHeight: height } = this.#chart;
    if (width && height) {
      this.#cells = drawDiagram({
        painter: new CanvasPainter(
          this.#chart.querySelector("canvas") as HTMLCanvasElement,
          width,
          height,
          devicePixelRatio,
        ),
        box: { x: 0, y: 0, width, height },
        results: this.#isLocked ? new DiagramResults(this.#fill.results.diagram) : this.#fill.results,
        stepName: player.runSet.description.step_name,
        viewState: { ...viewState, fontSize: Math.max(viewState.fontSize, width > 520 ? 13 : 0) },
      });
    }
    this.#render();
  }

  #choose({ panel, x, y }: Cell): void {
    const cell = { panel, x, y };
    if (this.#fill && !isSameCell(cell, this.#fill.chosen)) this.#fill.chosen = cell;
    this.#render();
  }

  /** The arrow keys choose the next cell. Past the side of a panel, they go on in the next panel. */
  #takeArrow(event: KeyboardEvent, from: Cell): void {
    const columns = this.#fill?.results.diagram.x.values.length;
    if (!Object.hasOwn(ARROWS, event.key) || !columns) return;
    event.preventDefault();
    event.stopPropagation();
    const [across, up] = ARROWS[event.key];
    const column = from.panel * columns + from.x + across;
    const next = { panel: Math.floor(column / columns), x: column % columns, y: from.y + up };
    if (!this.#cells.some((cell) => isSameCell(cell, next))) return;
    this.#choose(next);
    this.querySelector<HTMLElement>('.phase-cell[tabindex="0"]')?.focus();
  }

  #cellButton(fill: DiagramFill, cell: PlacedCell) {
    const { x, y, width, height } = cell.box;
    const label = describeCell(fill, cell);
    return html`<button type="button" class="phase-cell" aria-label=${label} title=${label}
      aria-pressed=${isSameCell(cell, fill.chosen)} tabindex=${isSameCell(cell, fill.chosen ?? this.#cells[0]) ? 0 : -1}
      .style=${`left:${x}px;top:${y}px;width:${width}px;height:${height}px`}
      @click=${() => this.#choose(cell)} @keydown=${(event: KeyboardEvent) => this.#takeArrow(event, cell)}></button>`;
  }

  #render(): void {
    const { figure } = this;
    const { runSet } = figure.player;
    const fill = this.#fill;
    if (!fill || !runSet?.description.diagram) return;
    const { results, chosen: cell } = fill;
    const runs = cell
      ? html`<p><b>${describeCell(fill, cell)}.</b> Choose a run to play it.</p>
          <topodrape-cell-runs .subject=${{ figure, runSet, results, cell }}></topodrape-cell-runs>`
      : html`<p class="phase-hint">Choose a cell to see how each of its runs ends.</p>`;
    this.dataset.state = fill.state;
    // Choosing a cell trains its runs, so the cells also wait for the consent to a long diagram.
    const cells = fill.state === "asking" ? [] : this.#cells;
    const overlay = [cells.map((cell) => this.#cellButton(fill, cell)), fillNotice(fill)];
    const below = html`<div class="phase-status">${fillStatus(fill)}</div><div class="phase-runs">${runs}</div>`;
    render(
      html`<div class="phase-chart" role="group" aria-label="Phase diagram">
          <canvas aria-hidden="true"></canvas>${this.#isLocked ? nothing : overlay}
        </div>
        ${this.#isLocked ? nothing : below}`,
      this,
    );
  }
}

define("topodrape-phase", PhaseFigure);

/** Returns the figure's phase diagram, which takes the place of its views and its play bar, or undefined if it has none. */
export function phaseDiagram(figure: Figure, messageExtra: unknown = nothing) {
  if (!figure.player.runSet?.description.diagram) return undefined;
  return html`${stageMessage(figure, messageExtra)}<topodrape-phase .figure=${figure}></topodrape-phase>${storyBar(figure)}`;
}
