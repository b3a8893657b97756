// The line above the stage that summarizes the selection.

import { html, nothing } from "lit";
import type { RunData } from "../engine/run-data.js";
import { counted } from "../engine/table/text.js";
import type { Figure } from "../ui/figure/figure.js";
import { labelCounts } from "../views/rows.js";
import { selectedPoints, selectedUnits } from "../views/selection.js";

function commonestLabel(run: RunData, points: Set<number>): string {
  const [commonest] = labelCounts(run, points);
  if (!commonest) return "";
  if (points.size === 1) return ` Its label is ${commonest.label}.`;
  return ` ${Math.round((100 * commonest.count) / points.size)}% have the label ${commonest.label}.`;
}

export function selectionSummary(figure: Figure, listRows: () => void) {
  const { selection } = figure.viewState;
  const live = figure.player.runs[figure.selectedIn];
  if (!selection || !live) return nothing;
  const run = figure.withoutOutdated(live);
  const units = selectedUnits(run, selection);
  const points = selectedPoints(run, selection);
  const sizes = [
    units && counted(units.size, "unit"),
    points && counted(points.size, run.scene.is_table ? "row" : "point"),
  ];
  return html`<div class="remarks selected">
    <p role="status"><b>Selected:</b> ${sizes.filter(Boolean).join(", ")}.${points ? commonestLabel(run, points) : ""}</p>
    ${run.scene.is_table && points?.size ? html`<button type="button" @click=${listRows}>List the rows</button>` : nothing}
    <button type="button" @click=${() => figure.setViewState({ selection: undefined })}>Clear</button>
  </div>`;
}
