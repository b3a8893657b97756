// Zooms a panel with its buttons, with the + and - keys, or with Ctrl and the wheel, which a trackpad pinch also sends.

import { html, nothing } from "lit";
import type { RunData } from "../../engine/run-data.js";
import { drawnPointsIn, viewStateIn, zoomsIn } from "../../views/compared-points.js";
import { enlarged, framing, shifted, WHOLE } from "../../views/draw/zoom.js";
import type { Tile } from "../../views/index.js";
import type { Crop, Focus, Position, Probe, ViewId, ViewState, Zoom } from "../../views/view.js";
import type { Figure } from "../figure/figure.js";

const STEP = 1.6;
const MIDDLE: Position = [0.5, 0.5];
/** A unit counts as in view within this share of the panel's size from its middle. */
const REVEALED_REACH = 0.35;
/** The buttons, and the name of a row next to them, take this many pixels from the corner. */
const BUTTONS_REACH = 150;
const KEY_FACTORS: Record<string, number> = { "+": STEP, "=": STEP, "-": 1 / STEP, "0": 0 };

interface ZoomTarget {
  readonly canvas: HTMLCanvasElement;
  readonly subject: Tile & { figure: Figure; large: boolean };
  readonly run?: RunData;
  readonly probe?: Probe;
}

/** How each view of a run was cropped in the panel that drew it last. */
const croppings = new WeakMap<RunData, Partial<Record<ViewId, Probe["cropAt"]>>>();

function zoomOf({ viewState, player }: Figure, { view, runIndex }: Tile): Zoom {
  const run = player.runs[runIndex];
  return (run && zoomsIn(run, viewState)[view.id]) ?? WHOLE;
}

/** Returns the part of a tile's picture that the page shows, or undefined if the page does not show the tile zoomed. */
export function shownCrop(figure: Figure, tile: Tile): Crop | undefined {
  const cropAt = croppings.get(figure.player.runs[tile.runIndex])?.[tile.view.id];
  const zoom = zoomOf(figure, tile);
  return zoom.scale > 1 ? cropAt?.(zoom) : undefined;
}

export class Zooming {
  /** The last request to zoom to some rows that this panel has followed, and the step at which it did so. */
  #followed?: { target: ViewState["zoomTarget"]; step: number };
  #drawnZoom = WHOLE;
  /** The corner of the buttons, and the row for which that corner was chosen. */
  #corner: { isLeft: boolean; row?: number } = { isLeft: false };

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
    const { subject } = this.panel;
    return zoomOf(subject.figure, subject);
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

  /** Pans a zoomed picture so that the unit or point in focus is in view. This is how the keyboard pans. */
  reveal(focus: Focus): void {
    const { probe, canvas } = this.panel;
    const pixel = this.isZoomed && probe?.locate?.(focus);
    if (!pixel) return;
    // The probe belongs to the last picture, and a quick key may have changed the zoom since.
    const drawn = this.#drawnZoom;
    const zoom = this.#zoom;
    const x = zoom.x + ((pixel[0] / canvas.clientWidth - drawn.x) * zoom.scale) / drawn.scale;
    const y = zoom.y + ((pixel[1] / canvas.clientHeight - drawn.y) * zoom.scale) / drawn.scale;
    const isInView = Math.max(Math.abs(x - 0.5), Math.abs(y - 0.5)) < REVEALED_REACH;
    if (!isInView) this.#set(shifted(zoom, [0.5 - x, 0.5 - y]), focus);
  }

  /** Call this whenever the panel gets a new probe. */
  noteDrawing(): void {
    const { run, probe, subject } = this.panel;
    this.#drawnZoom = this.#zoom;
    if (run) croppings.set(run, { ...croppings.get(run), [subject.view.id]: probe?.cropAt });
  }

  /** Zooms to the rows that were last asked for, and again when training has moved them. Call this right after drawing. */
  followTarget(): void {
    const { probe, canvas, subject, run } = this.panel;
    const { zoomTarget, chosenRow, paused } = subject.figure.viewState;
    if (!run || !zoomTarget || !probe?.zooms || !subject.large) return;
    const { step } = run.frame;
    if (zoomTarget === this.#followed?.target && (!paused || step === this.#followed.step)) return;
    // Held-out rows get a place only as a chosen row or its neighbors, and the zoom waits for those places.
    const awaitsHeldOut = chosenRow !== undefined && zoomTarget.origin === run;
    const points = awaitsHeldOut ? zoomTarget.points : drawnPointsIn(run, zoomTarget.points, zoomTarget.origin);
    const pixels = points.map((point) => probe.locateRow?.(point)).filter((pixel) => pixel !== undefined);
    if (pixels.length < points.length) return;
    this.#followed = { target: zoomTarget, step };
    const places = pixels.map(([x, y]): Position => [x / canvas.clientWidth, y / canvas.clientHeight]);
    this.#set(framing(this.#zoom, places, probe.mostFramingScale), undefined, zoomTarget);
  }

  buttons() {
    if (!this.panel.probe?.zooms || !this.panel.subject.large) return nothing;
    const button = (sign: string, label: string, factor: number) =>
      html`<button type="button" aria-label=${label} title=${label} @click=${() => this.#enlarge(factor)}>${sign}</button>`;
    const back = this.isZoomed ? [button("−", "Zoom out", 1 / STEP), button("⤢", "Show all", 0)] : nothing;
    this.#avoidMarkedRow();
    return html`<div class="zoom ${this.#corner.isLeft ? "left" : ""}">${button("+", "Zoom in", STEP)}${back}</div>`;
  }

  /**
   * Moves the buttons to the left if they would cover the chosen row, or the only row that a search found. They stay in
   * place during a zoom by hand, so that they can be pressed repeatedly.
   */
  #avoidMarkedRow(): void {
    const { run, probe, canvas, subject } = this.panel;
    if (!run) return;
    const { chosenRow, selection, zoomTarget } = viewStateIn(run, subject.figure.viewState);
    const [onlySelected] = selection?.points?.size === 1 ? selection.points : [];
    const row = chosenRow ?? onlySelected;
    if (row === this.#corner.row && !zoomTarget) return;
    const pixel = row === undefined ? undefined : probe?.locateRow?.(row);
    const firstCovered = () => Math.max(canvas.clientWidth - BUTTONS_REACH, canvas.clientWidth / 2);
    const isLeft = pixel !== undefined && pixel[0] > firstCovered() && pixel[1] < BUTTONS_REACH;
    this.#corner = { isLeft, row };
  }

  #enlarge(factor: number, at = MIDDLE): void {
    this.#set(enlarged(this.#zoom, factor, at));
  }

  /**
   * A zoom by hand has no `zoomTarget`, and ends the earlier request. Compared runs zoom together, except that a zoom to
   * some rows gives each run its own zoom, until the user zooms all the way out.
   */
  #set(zoom: Zoom, focus?: Focus, zoomTarget?: ViewState["zoomTarget"]): void {
    const { run, subject } = this.panel;
    if (!run) return;
    const { figure, view } = subject;
    const { zooms, runZooms } = figure.viewState;
    const own = runZooms?.get(run.scene);
    const isOwn = zoomTarget ? zoomTarget.points.length > 0 : own?.[view.id] !== undefined && zoom.scale > 1;
    const changes =
      isOwn && figure.player.runs.length > 1
        ? { runZooms: new Map(runZooms).set(run.scene, { ...own, [view.id]: zoom }) }
        : { zooms: { ...zooms, [view.id]: zoom }, runZooms: undefined };
    figure.setViewState({ ...changes, focus, zoomTarget });
  }
}
