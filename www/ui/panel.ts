// One view of one run on a canvas. It draws only while it is on screen and has something new to show.

import { html, nothing, render } from "lit";
import type { Member } from "../engine/member.js";
import { schedule } from "../engine/scheduler.js";
import { CanvasPainter } from "../views/draw/canvas.js";
import type { Tile } from "../views/index.js";
import type { Probe } from "../views/view.js";
import { define } from "./define.js";
import type { Figure, FigureEvent } from "./figure.js";
import { Gestures } from "./gestures.js";
import { tooltip } from "./tooltip.js";

/** While a run moves, a small view waits this long between pictures, and any view between descriptions. */
const SMALL_REST_MS = 120;
const DESCRIPTION_REST_MS = 1000;

export interface Subject extends Tile {
  figure: Figure;
  large: boolean;
}

export class Panel extends HTMLElement {
  readonly canvas = document.createElement("canvas");
  probe?: Probe;
  #subject!: Subject;
  #overlay = document.createElement("div");
  #gestures = new Gestures(this);
  #size = { width: 0, height: 0 };
  #visible = false;
  #drawn = { at: 0, described: 0, still: false };
  #stop: (() => void)[] = [];

  set subject(subject: Subject) {
    const changed = subject.view !== this.#subject?.view || subject.member !== this.#subject.member;
    this.#subject = subject;
    if (changed) this.#hear("open");
  }

  get subject(): Subject {
    return this.#subject;
  }

  get member(): Member | undefined {
    return this.#subject.figure.player.members[this.#subject.member];
  }

  connectedCallback(): void {
    Object.assign(this.canvas, { role: "img", tabIndex: 0 });
    this.#overlay.setAttribute("aria-live", "polite");
    this.append(this.canvas, this.#overlay);
    const sizes = new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect;
      this.#hear("look");
    });
    const sightings = new IntersectionObserver((entries) => {
      this.#visible = entries[entries.length - 1].isIntersecting;
      this.#hear("look");
    });
    sizes.observe(this);
    sightings.observe(this);
    this.#stop = [() => sizes.disconnect(), () => sightings.disconnect(), this.#subject.figure.listen(this.#hear)];
  }

  disconnectedCallback(): void {
    for (const stop of this.#stop.splice(0)) stop();
  }

  #hear = (event: FigureEvent): void => {
    const { figure, view, large } = this.#subject;
    const [member, now, { moving }] = [this.member, performance.now(), figure.player];
    if (!member || !view.applies(member)) return;
    if (!moving || event === "open" || now > this.#drawn.described + DESCRIPTION_REST_MS) {
      this.canvas.ariaLabel = `${view.title}. ${member.label && `${member.label}. `}${view.describe(member)}`;
      this.#drawn.described = now;
    }
    if (!this.#visible) return;
    const resting = (!large && now < this.#drawn.at + SMALL_REST_MS) || (this.#drawn.still && view.still?.(member));
    if (!(moving && resting && (event === "frame" || event === "answer"))) schedule(this.#draw);
  };

  #draw = (): void => {
    const { figure, view } = this.#subject;
    const [run, { width, height }] = [this.member, this.#size];
    if (!run || !view.applies(run) || !this.isConnected || width < 1 || height < 1) return;
    const runs = view.overlays ? figure.player.members : [run];
    for (const member of runs) for (const kind of view.needs?.(member) ?? []) figure.want(member, kind);
    const painter = new CanvasPainter(this.canvas, width, height, devicePixelRatio);
    this.probe = view.draw({ painter, box: { x: 0, y: 0, width, height }, run, runs, look: figure.look });
    Object.assign(this.#drawn, { at: performance.now(), still: Boolean(view.still?.(run)) });
    this.showOverlay();
  };

  /** The tooltip and the selection box. */
  showOverlay(): void {
    const { focus } = this.#subject.figure.look;
    const { selection, pointing } = this.#gestures;
    const at = pointing && focus && this.probe?.locate?.(focus);
    const box =
      selection && `left:${selection.x}px;top:${selection.y}px;width:${selection.width}px;height:${selection.height}px`;
    const tip = at && this.member ? tooltip(this.member, focus, at, this.#size) : nothing;
    render(box ? html`<div class="selection" style=${box}></div>` : tip, this.#overlay);
  }
}

define("topodrape-panel", Panel);
