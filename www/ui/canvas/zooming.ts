// Zooms a panel with its buttons, with the + and - keys, or with Ctrl and the wheel, which a trackpad pinch also sends.

import { html, nothing } from "lit";
import { enlarged, shifted, WHOLE } from "../../views/draw/zoom.js";
import type { Position, Probe, View, Zoom } from "../../views/view.js";
import type { Figure } from "../figure/figure.js";

const STEP = 1.6;
const MIDDLE: Position = [0.5, 0.5];
const KEY_FACTORS: Record<string, number> = { "+": STEP, "=": STEP, "-": 1 / STEP, "0": 0 };

interface ZoomTarget {
  readonly canvas: HTMLCanvasElement;
  readonly subject: { figure: Figure; view: View; large: boolean };
  readonly probe?: Probe;
}

export class Zooming {
  constructor(private panel: ZoomTarget) {
    const { canvas } = panel;
    const onWheel = (event: WheelEvent) => {
      // Without Ctrl, the wheel must keep scrolling the page.
      if (!panel.probe?.zooms || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      const notch = Math.min(Math.max(event.deltaY / 100, -0.4), 0.4);
      this.#enlarge(Math.exp(-notch), [event.offsetX / canvas.clientWidth, event.offsetY / canvas.clientHeight]);
    };
    canvas.addEventListener("wheel", onWheel, { passive: false });
    canvas.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (panel.probe?.zooms && key in KEY_FACTORS && !ctrlKey && !metaKey) this.#enlarge(KEY_FACTORS[key]);
    });
  }

  get #zoom(): Zoom {
    const { figure, view } = this.panel.subject;
    return figure.viewState.zooms?.[view.id] ?? WHOLE;
  }

  get isZoomed(): boolean {
    return Boolean(this.panel.probe?.zooms) && this.#zoom.scale > 1;
  }

  /** Starts panning, and returns the function to call with each new position of the drag. */
  panFrom([fromX, fromY]: Position): (at: Position) => void {
    const zoom = this.#zoom;
    const { clientWidth, clientHeight } = this.panel.canvas;
    return ([x, y]) => this.#set(shifted(zoom, [(x - fromX) / clientWidth, (y - fromY) / clientHeight]));
  }

  buttons() {
    if (!this.panel.probe?.zooms || !this.panel.subject.large) return nothing;
    const button = (sign: string, label: string, factor: number) =>
      html`<button type="button" aria-label=${label} title=${label} @click=${() => this.#enlarge(factor)}>${sign}</button>`;
    const back = this.isZoomed ? [button("−", "Zoom out", 1 / STEP), button("⤢", "Show all", 0)] : nothing;
    return html`<div class="zoom">${button("+", "Zoom in", STEP)}${back}</div>`;
  }

  #enlarge(factor: number, at = MIDDLE): void {
    this.#set(enlarged(this.#zoom, factor, at));
  }

  #set(zoom: Zoom): void {
    const { figure, view } = this.panel.subject;
    figure.setViewState({ zooms: { ...figure.viewState.zooms, [view.id]: zoom }, focus: undefined });
  }
}
