// Handles the pointer and the keyboard on a panel: pointing, dragging a unit, rotating the view and selecting.

import type { RunData } from "../../engine/run-data.js";
import { viewStateIn } from "../../views/compared-points.js";
import { selectedPoints, selectedUnits } from "../../views/selection.js";
import { embeds, layersOf } from "../../views/stage/layers.js";
import {
  cameraChanges,
  type Focus,
  type Position,
  type Probe,
  pointCount,
  type Selection,
  unitCount,
} from "../../views/view.js";
import type { Figure } from "../figure/figure.js";
import type { Zooming } from "./zooming.js";

/** The parts of a panel that the gestures use. */
export interface GestureTarget {
  readonly canvas: HTMLCanvasElement;
  readonly clientWidth: number;
  readonly subject: { figure: Figure; runIndex: number };
  readonly run: RunData | undefined;
  readonly probe?: Probe;
  readonly zooming: Zooming;
  showOverlay(): void;
}

interface Drag {
  move(at: Position): void;
  end?(): void;
}

const CLICK_PIXELS = 4;
const POINT_GRIP_PIXELS = 9;
/** How close a finger must be to grab a unit, as a share of the distance between units. */
const GRIP_SHARE = 0.3;
/** The least time between two moves of the data. Each move is stored as an edit and makes the link longer. */
const POINTING_REST_MS = 120;
const ARROWS: Record<string, Position> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export class Gestures {
  /** Whether the focus was set on this panel. If so, this panel shows the tooltip. */
  pointing = false;
  lasso?: Position[];
  #press?: { at: Position; drag?: Drag; moved: boolean };

  constructor(private panel: GestureTarget) {
    const { canvas } = panel;
    canvas.addEventListener("pointerdown", (event) => this.#down(event));
    canvas.addEventListener("pointermove", (event) => this.#move(this.#at(event)));
    canvas.addEventListener("pointerup", (event) =>
      this.#up(this.#at(event), event.shiftKey || event.ctrlKey || event.metaKey),
    );
    canvas.addEventListener("touchstart", (event) => this.#holdPage(event), { passive: false });
    canvas.addEventListener("pointercancel", () => this.#clear());
    canvas.addEventListener("pointerenter", () => document.addEventListener("keydown", this.#dismissTooltip));
    canvas.addEventListener("pointerleave", (event) => {
      document.removeEventListener("keydown", this.#dismissTooltip);
      if (event.pointerType !== "touch") this.#focus(undefined);
    });
    canvas.addEventListener("blur", () => this.#focus(undefined));
    canvas.addEventListener("keydown", (event) => {
      const handled = this.#key(event);
      if (handled) event.preventDefault();
    });
  }

  /** Escape closes the pointer's tooltip, wherever the keyboard's focus is. */
  #dismissTooltip = ({ key }: KeyboardEvent): void => {
    if (!this.panel.canvas.isConnected) document.removeEventListener("keydown", this.#dismissTooltip);
    else if (key === "Escape") this.#focus(undefined);
  };

  get #figure() {
    return this.panel.subject.figure;
  }

  /**
   * Converts an event's position to the panel's pixels. It uses the bounding box, since a slide show may scale the
   * page.
   */
  #at({ clientX, clientY }: PointerEvent | Touch): Position {
    const { x, y, width } = this.panel.canvas.getBoundingClientRect();
    const scale = this.panel.clientWidth / width;
    return [(clientX - x) * scale, (clientY - y) * scale];
  }

  #focus(focus: Focus | undefined): void {
    const current = this.#figure.viewState.focus;
    if (!focus && !this.pointing) return;
    this.pointing = focus !== undefined;
    this.#figure.focused = this.panel.subject.runIndex;
    if (focus?.unit !== current?.unit || focus?.point !== current?.point) this.#figure.setViewState({ focus });
  }

  /** The tooltip's hint about what a drag does here, or about why dragging is not possible. */
  get dragHint(): string | undefined {
    const { probe, run } = this.panel;
    const refusal = this.#figure.player.runSet?.description.capabilities.refuses_drags;
    const { focus } = this.#figure.viewState;
    if (focus?.unit === undefined && (this.#nodeOf(focus) === undefined || !this.#canDrag())) return undefined;
    if (this.panel.zooming.isZoomed) return "While zoomed in, a drag pans the view. Shift-drag to select.";
    if (probe?.turns) return refusal ?? "In three dimensions, a drag turns the view.";
    if (!probe?.place)
      return probe?.zooms ? "Shift-click a unit to select it, or draw around several units." : (refusal ?? undefined);
    if (run?.scene.follows_pointer) return "Here a drag moves the data.";
    return refusal ?? "Drag it to see how the map responds.";
  }

  /** Returns the node that a drag would grab: the unit in focus, or the point in focus if there are no units. */
  #nodeOf(focus: Focus | undefined): number | undefined {
    return this.panel.run?.frame.centers ? focus?.unit : focus?.point;
  }

  /**
   * Returns the node that a drag from `at` would move. A point must be hit closely, so that a drag between points can
   * still draw a lasso.
   */
  #gripAt(at: Position): number | undefined {
    const { probe } = this.panel;
    const focus = probe?.pick?.(at);
    const [x, y] = (focus && probe?.locate?.(focus)) ?? at;
    const isNear = focus?.unit !== undefined || Math.hypot(x - at[0], y - at[1]) < POINT_GRIP_PIXELS;
    return isNear && this.#canDrag() ? this.#nodeOf(focus) : undefined;
  }

  #canDrag(): boolean {
    const refusal = this.#figure.player.runSet?.description.capabilities.refuses_drags;
    return Boolean(this.panel.probe?.place) && !refusal && !this.#takesSamples();
  }

  /** Whether a click places a sample on the stage. */
  #takesSamples(): boolean {
    const { player } = this.#figure;
    const isOffered = String(player.value("controls")).split(",").includes("hand");
    return isOffered && player.runs.length === 1 && this.panel.probe?.place !== undefined;
  }

  /** Stops the page from scrolling when a touch grabs a node. Any other touch must still scroll the page. */
  #holdPage(event: TouchEvent): void {
    if (event.touches.length === 1 && this.#fingerGripAt(this.#at(event.touches[0])) !== undefined)
      event.preventDefault();
  }

  /** Returns the node that a finger grabs: a unit whose dot it is on, or a node that was tapped before. */
  #fingerGripAt([x, y]: Position): number | undefined {
    const { probe, run, clientWidth } = this.panel;
    if (!run || !this.#canDrag()) return undefined;
    const focus = probe?.pick?.([x, y]);
    const node = this.#nodeOf(focus);
    const center = focus && node !== undefined ? probe?.locate?.(focus) : undefined;
    if (!center) return undefined;
    // A finger is always near some point, or some crossing of a lattice, so those must be tapped first.
    const spacing = layersOf(run).has("units") ? clientWidth / Math.sqrt(unitCount(run)) : 0;
    const wasTapped = node === this.#nodeOf(this.#figure.viewState.focus);
    return wasTapped || Math.hypot(x - center[0], y - center[1]) < GRIP_SHARE * spacing ? node : undefined;
  }

  #down(event: PointerEvent): void {
    if (event.button !== 0) return;
    const at = this.#at(event);
    this.panel.canvas.setPointerCapture(event.pointerId);
    const node = event.pointerType === "touch" ? this.#fingerGripAt(at) : this.#gripAt(at);
    this.#press = { at, drag: this.#dragFrom(at, node, event.shiftKey), moved: false };
  }

  #dragFrom(start: Position, unit: number | undefined, selecting: boolean): Drag | undefined {
    const { probe, run } = this.panel;
    if (probe?.choose) return { move: paced((at) => this.#figure.change(probe.choose?.(at) ?? "")) };
    if (probe?.within && selecting) return this.#selecting(start);
    if (this.panel.zooming.isZoomed) return { move: this.panel.zooming.panFrom(start) };
    if (probe?.turns) return this.#turning(start);
    if (probe?.place && run?.scene.follows_pointer) {
      return { move: paced((at) => this.#pointAt(probe.place?.(at) ?? at), POINTING_REST_MS) };
    }
    if (unit !== undefined) {
      const move = (at: Position) =>
        this.#figure.setViewState({ dragged: { unit, at: probe?.place?.(at) ?? at }, focus: undefined });
      return { move, end: () => this.#drop() };
    }
    return probe?.within && !run?.scene.moves ? this.#selecting(start) : undefined;
  }

  async #pointAt([x, y]: Position): Promise<void> {
    const { player } = this.#figure;
    await player.pointAt(x, y);
    if (!player.finished) player.play();
  }

  #turning(start: Position): Drag {
    const { camera } = this.#figure.viewState;
    return {
      move: ([x, y]) => this.#turn(camera.yaw - (x - start[0]) / 120, camera.pitch + (y - start[1]) / 120),
      end: () => this.#keepCamera(),
    };
  }

  #keepCamera(): void {
    this.#figure.change(cameraChanges(this.#figure.viewState.camera));
  }

  #turn(yaw: number, pitch: number): void {
    this.#figure.setViewState({
      camera: { yaw, pitch: Math.min(Math.max(pitch, -Math.PI / 2), Math.PI / 2) },
      focus: undefined,
    });
  }

  #selecting(start: Position): Drag {
    const lasso = [start];
    return {
      move: (at) => {
        lasso.push(at);
        this.#focus(undefined);
        this.lasso = lasso;
        this.panel.showOverlay();
      },
      end: () => this.#select(this.panel.probe?.within?.(lasso)),
    };
  }

  #select(selection?: Selection): void {
    const isEmpty = !(selection?.units ?? selection?.points)?.size;
    this.#figure.focused = this.panel.subject.runIndex;
    this.#figure.setViewState({ selection: isEmpty ? undefined : selection, chosenRow: undefined });
  }

  /** Adds a unit or a point to the selection, or removes it if it is already selected. */
  #toggle({ unit, point }: Focus = {}): void {
    const { run } = this.panel;
    const item = unit ?? point;
    if (item === undefined || !run) return;
    const selected = unit === undefined ? selectedPoints : selectedUnits;
    const items = new Set(selected(run, viewStateIn(run, this.#figure.viewState).selection));
    if (!items.delete(item)) items.add(item);
    this.#select(unit === undefined ? { points: items } : { units: items });
  }

  async #drop(): Promise<void> {
    const { dragged } = this.#figure.viewState;
    if (dragged) await this.#figure.player.drag(dragged.unit, ...dragged.at);
    this.#figure.setViewState({ dragged: undefined });
  }

  #move(at: Position): void {
    const press = this.#press;
    const { probe, canvas } = this.panel;
    if (press) {
      press.moved ||= Math.hypot(at[0] - press.at[0], at[1] - press.at[1]) > CLICK_PIXELS;
      if (press.moved) press.drag?.move(at);
      return;
    }
    if (this.#takesSamples()) {
      canvas.style.cursor = "crosshair";
      return;
    }
    const focus = probe?.pick?.(at);
    const grabs = probe?.turns || this.panel.zooming.isZoomed || this.#gripAt(at) !== undefined;
    if (probe?.choose) canvas.style.cursor = "ew-resize";
    else canvas.style.cursor = grabs ? "grab" : "";
    this.#focus(focus);
  }

  #up(at: Position, adding: boolean): void {
    const press = this.#press;
    this.#press = undefined;
    this.lasso = undefined;
    this.panel.showOverlay();
    if (!press) return;
    const follows = this.panel.probe?.choose || this.panel.run?.scene.follows_pointer;
    if (follows) press.drag?.move(at);
    else if (press.moved) press.drag?.end?.();
    else if (this.#takesSamples()) this.#figure.player.placeSample(...(this.panel.probe?.place?.(at) ?? at));
    else if (adding) this.#toggle(this.panel.probe?.pick?.(at));
    else {
      const focus = this.panel.probe?.pick?.(at);
      const { run } = this.panel;
      const isSelected = run && viewStateIn(run, this.#figure.viewState).selection?.points?.has(focus?.point ?? -1);
      if (!isSelected) this.#figure.setViewState({ selection: undefined });
      this.#focus(focus);
      this.#figure.emit("pick");
    }
  }

  #clear(): void {
    this.#press = undefined;
    this.lasso = undefined;
    this.#figure.setViewState({ dragged: undefined, focus: undefined });
  }

  /** Handles a key press, and returns whether the key was used. */
  #key({ key, shiftKey, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
    const { player, viewState } = this.#figure;
    if (altKey || ctrlKey || metaKey) return false;
    const hasChosenRow = viewState.chosenRow !== undefined;
    if (key === " ") player.togglePlay();
    else if (key === "Enter" && this.#takesSamples()) player.stepOnce();
    else if (key === "Enter" && viewState.dragged) this.#drop();
    else if (key === "Enter" && shiftKey) this.#toggle(viewState.focus);
    else if (key === "Enter") this.#figure.emit("pick");
    else if (key === "Escape" && (viewState.focus || viewState.dragged || viewState.selection || hasChosenRow))
      this.#figure.setViewState({ focus: undefined, dragged: undefined, selection: undefined, chosenRow: undefined });
    else if (key in ARROWS) return this.#arrow(ARROWS[key], shiftKey);
    else return false;
    return true;
  }

  #arrow([right, up]: Position, shifted: boolean): boolean {
    const { probe, run } = this.panel;
    const { viewState } = this.#figure;
    // In a story, the left and right arrows are reserved for going from stop to stop.
    const hasStory = this.#figure.story.stops.length > 1;
    if (!probe || !run || (hasStory && right !== 0 && !shifted)) return false;
    const node = this.#nodeOf(viewState.focus) ?? viewState.dragged?.unit;
    const stride = (embeds(run) ? 1 : run.scene.axes[0].high - run.scene.axes[0].low) / 12;
    if (probe.nudge) this.#figure.change(probe.nudge(right + 10 * up));
    else if (probe.turns && !shifted) {
      this.#turn(viewState.camera.yaw - right / 8, viewState.camera.pitch - up / 8);
      this.#keepCamera();
    } else if (probe.place && run.scene.follows_pointer && run.frame.points) {
      const { points } = run.frame;
      const mean = (axis: number) =>
        (3 * points.reduce((sum, value, at) => sum + (at % 3 === axis ? value : 0), 0)) / points.length;
      this.#pointAt([mean(0) + stride * right, mean(1) + stride * up]);
    } else if (shifted && node !== undefined && this.#canDrag()) {
      const pixel = viewState.focus && probe.locate?.(viewState.focus);
      const [x, y] = viewState.dragged?.at ?? (pixel && probe.place?.(pixel)) ?? [0, 0];
      this.#figure.setViewState({ dragged: { unit: node, at: [x + stride * right, y + stride * up] } });
    } else if (probe.pick) {
      const count = unitCount(run) || pointCount(run);
      const from = node ?? viewState.focus?.point;
      const next =
        from === undefined
          ? 0
          : Math.min(Math.max(from + right + up * (hasStory ? 1 : (run.frame.lattice?.cols ?? 10)), 0), count - 1);
      const focus = unitCount(run) ? { unit: next } : { point: next };
      this.#focus(focus);
      this.panel.zooming.reveal(focus);
    } else return false;
    return true;
  }
}

/** Throttles `send`. Each call gets the latest position, and waits for the previous call and for `restMs` to pass. */
function paced(send: (at: Position) => Promise<void>, restMs = 0): (at: Position) => Promise<void> {
  let latest: Position | undefined;
  let busy = false;
  return async (at) => {
    latest = at;
    if (busy) return;
    busy = true;
    while (latest) {
      const sent = send(latest);
      latest = undefined;
      await Promise.all([sent, new Promise((resolve) => setTimeout(resolve, restMs))]);
    }
    busy = false;
  };
}
