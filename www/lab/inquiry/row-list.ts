// The parts from which lists of rows are made.

import { html, nothing } from "lit";
import type { RunData } from "../../engine/run-data.js";
import { cutTo } from "../../engine/table/text.js";
import { filled } from "../../views/draw/canvas.js";
import { blankPixels, imageSide, stamper } from "../../views/map/images.js";
import { classOfRow, isHeldOut, rowName } from "../../views/rows.js";
import type { Looking } from "../../views/view.js";

const MOST_LETTERS = 120;

export const shortName = (run: RunData, point: number): string => cutTo(rowName(run, point), MOST_LETTERS);

export const labelOfRow = (run: RunData, point: number): string =>
  run.scene.class_names[classOfRow(run, point) ?? -1] ?? "";

export const heldOutTag = (run: RunData, point: number) =>
  isHeldOut(run, point) ? html` <small class="held-out">held out</small>` : nothing;

/** A button with the row's name, which chooses the row. */
export function rowButton(run: RunData, point: number, choose: (point: number) => void) {
  return html`<button type="button" class="link" @click=${() => choose(point)}>${shortName(run, point)}</button>${heldOutTag(run, point)}`;
}

/** Draws the vector at position `at` among the `vectors` as a small picture. */
export function rowPicture({ run, viewState }: Looking, vectors: Float32Array, at: number) {
  const { ink, surface } = viewState.palette.tokens;
  const side = imageSide(run) ?? 1;
  const dims = run.scene.features.length;
  const pixels = blankPixels(side, side, surface);
  stamper(run, ink)(pixels, vectors.subarray(at * dims, (at + 1) * dims), 0, 0);
  const canvas = filled(document.createElement("canvas"), pixels);
  return Object.assign(canvas, { className: "row-picture", role: "img", ariaLabel: "The row's picture" });
}
