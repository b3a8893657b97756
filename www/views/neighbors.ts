// Marks a chosen row and its nearest rows in the data. A long line shows where the picture has torn neighbors apart.

import { groups, mean, sort } from "d3-array";
import type { RunData } from "../engine/run-data.js";
import type { Question } from "../engine/types.js";
import { viewStateIn } from "./compared-points.js";
import { captionOf, captionSize, drawCaption, placesAround } from "./draw/caption.js";
import { Occupancy } from "./draw/occupancy.js";
import type { Box, Pen } from "./draw/painter.js";
import { isHeldOut, rowName } from "./rows.js";
import type { Drawing, Position, ViewState } from "./view.js";

type Locator = (point: number) => Position | undefined;

/** A panel that is narrower than this many times the font size has no room for the neighbors' numbers. */
const LEAST_NUMBERED_WIDTH = 20;

export const focusesChosenRow = ({ focus, chosenRow }: ViewState): boolean =>
  chosenRow !== undefined && focus?.point === chosenRow;

/** Returns the nearest rows of `point`, if they are known. */
export function neighborsOf({ answers }: RunData, point?: number) {
  return point !== undefined && answers.neighbors?.point === point ? answers.neighbors : undefined;
}

/** Returns the questions that find a row's neighbors, and their places in every view. */
function neighborQuestions(run: RunData, point: number): Question[] {
  const questions: Question[] = [{ kind: "neighbors", point }];
  const neighbors = neighborsOf(run, point);
  const heldOut = neighbors ? [point, ...neighbors.points].filter((it) => isHeldOut(run, it)) : [];
  if (run.frame.centers) questions.push({ kind: "winners" });
  if (heldOut.length) questions.push({ kind: "heldout" });
  if (heldOut.length && run.frame.embedding) questions.push({ kind: "placed", points: heldOut });
  return questions;
}

/** Returns the questions that the selection and the chosen row need. The list can grow once the neighbors are known. */
export function markQuestions(run: RunData, viewState: ViewState): Question[] {
  const { selection, chosenRow } = viewStateIn(run, viewState);
  const questions = chosenRow === undefined ? [] : neighborQuestions(run, chosenRow);
  return selection ? [...questions, { kind: "winners" }] : questions;
}

/** Finds a row among the `pixels` of the points. `heldOutPixel` finds a row that is not among them. */
export function rowLocator(
  pixels: Float32Array | undefined,
  heldOutPixel: (point: number) => Float32Array | undefined,
): Locator {
  return (point) => {
    const pixel = pixels && 3 * point >= pixels.length ? heldOutPixel(point) : pixels?.subarray(3 * point);
    return pixel?.length ? [pixel[0], pixel[1]] : undefined;
  };
}

/** How well the direction from `place` to a box agrees with the direction from `origin` to `place`. */
function cosineFrom(origin: number[], [x, y]: Position, box: Box): number {
  const outward = Math.atan2(y - origin[1], x - origin[0]);
  return Math.cos(Math.atan2(box.y + box.height / 2 - y, box.x + box.width / 2 - x) - outward);
}

/** Returns places that are up to four lines above or below a point, with the nearest first. */
function placesBeyond([x, y]: Position, { width, height }: Pick<Box, "width" | "height">): Box[] {
  const lines = [-2, 2, -3, 3, -4, 4];
  return lines.map((line) => ({ x: x - width / 2, y: y + (line - 0.5) * height, width, height }));
}

export function drawNeighbors(drawing: Drawing, locate: Locator, room: Box): void {
  const { painter, run, viewState, box } = drawing;
  const found = neighborsOf(run, viewState.chosenRow);
  const center = found && locate(found.point);
  if (!found || !center) return;
  const { ink, surface } = viewState.palette.tokens;
  const isRoomy = box.width > LEAST_NUMBERED_WIDTH * viewState.fontSize;
  const radius = isRoomy ? 5 : 3;
  const ranked = found.points.flatMap((point, at) => {
    const place = locate(point);
    return place ? [{ rank: at + 1, place }] : [];
  });
  // Rows in one cell share a mark, which lists their ranks.
  const marks = groups(ranked, ({ place }) => place.join()).map(([, alike]) => ({
    place: alike[0].place,
    text: alike.map(({ rank }) => rank).join(", "),
  }));
  const lines = (pen: Pen) => {
    for (const { place } of marks) {
      pen.moveTo(...center);
      pen.lineTo(...place);
    }
  };
  const rings = (pen: Pen) => {
    for (const { place } of marks) pen.circle(...place, radius);
  };
  for (const trace of [lines, rings]) painter.path({ stroke: surface, width: 3.5 }, trace);
  for (const trace of [lines, rings]) painter.path({ stroke: ink, width: 1.3 }, trace);
  painter.path({ fill: ink, stroke: surface, width: 2 }, (pen) => pen.circle(...center, radius + 1));
  if (!isRoomy) return;

  if (drawing.parts && !viewState.bare) drawing.parts.captions ??= "names";
  const name = { place: center, text: captionOf(rowName(run, found.point)) };
  const all = [name, ...marks];
  const captions = viewState.bare || viewState.hidesCaptions ? marks : all;
  // Each caption points away from the middle of the marks, so that the caption covers few lines.
  const middle = [0, 1].map((axis) => mean(all, ({ place }) => place[axis]) ?? 0);
  const occupancy = new Occupancy(room);
  for (const { place } of all)
    occupancy.take({ x: place[0] - radius, y: place[1] - radius + 1, width: 2 * radius, height: 2 * radius - 2 });
  for (const caption of captions) {
    const { place, text } = caption;
    const size = captionSize(text, viewState.fontSize);
    const places = sort(placesAround(place, size), (box) => -cosineFrom(middle, place, box));
    // Close neighbors can surround the chosen row, whose name then goes above or below them.
    if (caption === name) places.push(...placesBeyond(place, size));
    const free = places.find((box) => occupancy.isFree(box));
    if (!free) continue;
    occupancy.take(free);
    drawCaption(drawing, text, free, place[0], true);
  }
}
