// The list of a chosen row's nearest rows in the data.

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import type { LiveRun } from "../../engine/playback/live-run.js";
import { rounded } from "../../engine/table/text.js";
import type { Figure } from "../../ui/figure/figure.js";
import { neighborsOf } from "../../views/neighbors.js";
import { hasImages } from "../../views/stage/captions.js";
import { embeds } from "../../views/stage/layers.js";
import { heldOutTag, labelOfRow, rowButton, rowPicture } from "./row-list.js";

export function neighborList(figure: Figure, run: LiveRun, point: number, choose: (point: number) => void) {
  const found = neighborsOf(run, point);
  if (run.hasFailed({ kind: "neighbors", point }))
    return html`<p class="help">The nearest rows could not be found.</p>`;
  if (!found) return html`<p class="help appears-late">Finding the nearest rows…</p>`;
  const { viewState } = figure;
  const listing = { kind: "listing" as const, points: [point, ...found.points], as_pictures: true };
  if (hasImages(run)) figure.request(run, listing);
  const vectors = run.isCurrent(listing) ? run.answers.listing?.values : undefined;
  const picture = (at: number) =>
    vectors ? guard([vectors, viewState.palette], () => rowPicture({ run, viewState }, vectors, at)) : nothing;
  // A quantizer's cells are in no order, so the length of a line between them says nothing.
  const isOrdered = embeds(run) || run.frame.lattice !== null;
  const hint = isOrdered ? "A long line in the picture leads to a neighbor that the map puts far away." : "";
  const hasLabels = run.scene.classes.length > 0;
  const line = (other: number, at: number) => html`<tr>
    <td class="rank">${at + 1}</td>
    <th scope="row">${picture(at + 1)}${rowButton(run, other, choose)}</th>
    ${hasLabels ? html`<td class="label">${labelOfRow(run, other)}</td>` : nothing}
    <td>${rounded(found.distances[at])}</td>
  </tr>`;
  return html`<p>${picture(0)}${hasLabels ? `Label: ${labelOfRow(run, point)}` : nothing}${heldOutTag(run, point)}</p>
    <table class="facts neighbors">
      <thead><tr>
        <th scope="col" colspan="2">Nearest in the data</th>
        ${hasLabels ? html`<th scope="col" class="label">Label</th>` : nothing}<th scope="col">Distance</th>
      </tr></thead>
      <tbody>${found.points.map(line)}</tbody>
    </table>
    <p class="help">${hint} ${found.space}</p>`;
}
