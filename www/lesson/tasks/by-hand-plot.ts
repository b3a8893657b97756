// Draws the instance of a step by hand. The plot is SVG, so that each unit can be a real control.

import { html, nothing, svg } from "lit";
import type { ByHandInstance, ByHandMark } from "../../engine/types.js";

export type Point = [number, number];

export interface Plot {
  instance: ByHandInstance;
  mark?: ByHandMark;
  /** The unit that the student chose as the winner. */
  chosen?: string;
  /** Where the student has put the unit that is to be moved. */
  place?: Point;
  onChoose(name: string): void;
  onPlace(place: Point): void;
  onCheck(): void;
}

/** The size of one square of the grid, and the room for the axes' numbers, in the units of the SVG. */
const CELL = 36;
const MARGIN = 26;
const UNIT_RADIUS = 13;
const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const pixelsOf = ({ side }: ByHandInstance, [x, y]: Point): Point => [
  MARGIN + CELL * x,
  MARGIN / 2 + CELL * (side - y),
];

/** Rounds a place to tenths, and keeps it on the grid. */
export const onGrid = ({ side }: ByHandInstance, place: Point): Point =>
  place.map((value) => Math.min(Math.max(Math.round(10 * value) / 10, 0), side)) as Point;

function placeOf(instance: ByHandInstance, event: PointerEvent): Point {
  const toPlot = (event.currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPlot);
  return onGrid(instance, [(x - MARGIN) / CELL, instance.side - (y - MARGIN / 2) / CELL]);
}

function line(instance: ByHandInstance, kind: string, places: Point[]) {
  return svg`<polyline class=${kind} points=${places.map((place) => pixelsOf(instance, place)).join(" ")} />`;
}

function circle(instance: ByHandInstance, kind: string, place: Point, radius: number) {
  const [x, y] = pixelsOf(instance, place);
  return svg`<circle class=${kind} cx=${x} cy=${y} r=${radius} />`;
}

function grid(instance: ByHandInstance) {
  const { side } = instance;
  return Array.from({ length: side + 1 }, (_, at) => {
    const [x, y] = pixelsOf(instance, [at, at]);
    const [left, bottom] = pixelsOf(instance, [0, 0]);
    return svg`<path class="grid" d="M${x} ${bottom}v${-CELL * side}M${left} ${y}h${CELL * side}" />
      <text class="tick" x=${x} y=${bottom + 14}>${at}</text><text class="tick" x=${left - 14} y=${y}>${at}</text>`;
  });
}

function cross(instance: ByHandInstance, sample: Point) {
  const [x, y] = pixelsOf(instance, sample);
  return svg`<path class="cross symbol-sample" d="M${x - 9} ${y}h18M${x} ${y - 9}v18" />`;
}

function disc(instance: ByHandInstance, place: Point, name: string) {
  const [x, y] = pixelsOf(instance, place);
  return svg`${circle(instance, "reach", place, 2 * UNIT_RADIUS)}${circle(instance, "disc", place, UNIT_RADIUS)}<text x=${x} y=${y}>${name}</text>`;
}

function choosableUnit({ instance, mark, chosen, onChoose }: Plot, unit: number) {
  const name = instance.names[unit];
  const onKey = (event: KeyboardEvent) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onChoose(name);
  };
  return svg`<g class="unit" role="button" tabindex="0" aria-label="Unit ${name} at ${instance.centers[unit].join(", ")}"
    aria-pressed=${name === chosen} aria-disabled=${Boolean(mark)} @click=${() => onChoose(name)} @keydown=${onKey}>${disc(instance, instance.centers[unit], name)}</g>`;
}

function movableUnit({ instance, onPlace, onCheck }: Plot, unit: number, place: Point) {
  const name = instance.names[unit];
  const onKey = (event: KeyboardEvent) => {
    const [right, up] = ARROWS[event.key] ?? [];
    if (right === undefined && event.key !== "Enter") return;
    event.preventDefault();
    const stride = event.shiftKey ? 1 : 0.1;
    if (right === undefined) onCheck();
    else onPlace(onGrid(instance, [place[0] + stride * right, place[1] + stride * up]));
  };
  return svg`${line(instance, "path", [instance.centers[unit], place])}
    <g class="unit asked movable" role="application" tabindex="0" @keydown=${onKey} @touchstart=${(event: Event) => event.preventDefault()}
      aria-label="Unit ${name} at ${place.join(", ")}. The arrow keys move the unit, and Enter checks its place.">${disc(instance, place, name)}</g>`;
}

export function plotOf(plot: Plot) {
  const { instance, mark, place, onPlace } = plot;
  const { side, centers, radii, points, sample, asked, ask, names } = instance;
  const size = CELL * side + 1.5 * MARGIN;
  const [left, top] = pixelsOf(instance, [0, side]);
  const isPlacing = ask === "move" && !mark;
  const fixedUnit = (unit: number) => {
    const role = unit !== asked ? "" : ask === "move" ? "origin" : "asked";
    return svg`<g class="unit ${role}" aria-hidden="true">${disc(instance, centers[unit], names[unit])}</g>`;
  };
  const kernel = (radius: number, unit: number) =>
    asked === null || unit === asked ? circle(instance, "kernel symbol-radius", centers[unit], CELL * radius) : nothing;
  // A mouse places the unit as soon as it presses. A finger must start on the unit or tap, so that it can still scroll.
  const onDown = (event: PointerEvent) => {
    const isOnUnit = (event.target as Element).closest(".movable");
    if (!isPlacing || event.button !== 0 || (event.pointerType === "touch" && !isOnUnit)) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
  };
  const onMove = (event: PointerEvent) => {
    if ((event.currentTarget as Element).hasPointerCapture(event.pointerId)) onPlace(placeOf(instance, event));
  };
  return html`<svg class="by-hand-plot ${isPlacing ? "placing" : ""}" viewBox="0 0 ${size} ${size}" role="group" aria-label="The units on a grid"
    @pointerdown=${onDown} @pointermove=${onMove} @pointerup=${(event: PointerEvent) => isPlacing && event.button === 0 && onPlace(placeOf(instance, event))}>
    <g aria-hidden="true">
      ${grid(instance)}
      <svg x=${left} y=${top} width=${CELL * side} height=${CELL * side} viewBox="${left} ${top} ${CELL * side} ${CELL * side}">${radii.map(kernel)}</svg>
      ${instance.is_chain ? line(instance, "chain", centers) : nothing}
      ${points.map((point) => circle(instance, "point", point, 5))}
      ${mark?.winner == null ? nothing : circle(instance, "ring symbol-winner", centers[mark.winner], UNIT_RADIUS + 6)}
      ${sample ? cross(instance, sample) : nothing}
    </g>
    ${centers.map((_, unit) => (ask === "winner" ? choosableUnit(plot, unit) : fixedUnit(unit)))}
    ${asked !== null && place ? movableUnit(plot, asked, place) : nothing}
    ${mark?.target && asked !== null ? [line(instance, "true-path", [centers[asked], mark.target]), circle(instance, "target", mark.target, 5)] : nothing}
  </svg>`;
}
