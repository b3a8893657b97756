// The line above the stage that summarizes the selection.

import { greatest, rollups } from "d3-array";
import { html, nothing } from "lit";
import type { RunData } from "../engine/run-data.js";
import { counted } from "../engine/table/text.js";
import type { Figure } from "../ui/figure/figure.js";
import { selectedPoints, selectedUnits } from "../views/selection.js";

function commonestLabel({ scene }: RunData, points: Set<number>): string {
  const counts = rollups(
    points,
    (alike) => alike.length,
    (point) => scene.classes[point],
  );
  const [label, count = 0] = greatest(counts, ([, count]) => count) ?? [];
  if (label === undefined) return "";
  return ` ${Math.round((100 * count) / points.size)}% have the label ${scene.class_names[label]}.`;
}

export function selectionSummary(figure: Figure, listRows: () => void) {
  const { selection } = figure.viewState;
  const run = figure.player.runs[figure.selectedIn];
  if (!selection || !run) return nothing;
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
