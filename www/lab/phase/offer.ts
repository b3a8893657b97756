// The one click that turns the lab's run into a phase diagram. The core proposes the axes and the goal.

import { html, nothing } from "lit";
import type { Description } from "../../engine/types.js";
import type { Figure } from "../../ui/figure/figure.js";
import { messageFor } from "../../ui/figure/message.js";

/** Returns the changes that chart when this lattice disentangles, or undefined if the run has no lattice that can fold. */
export function disentanglingChanges({ diagram_offer: offer }: Description): string | undefined {
  return offer?.is_about_folds ? offer.changes : undefined;
}

export function diagramButton(figure: Figure) {
  const description = figure.player.runSet?.description;
  const offer = description?.diagram_offer;
  if (!offer || description.diagram) return nothing;
  const subject = offer.is_about_folds ? "the lattice disentangles" : "the method succeeds";
  return html`<div class="buttons">
      <button type="button" @click=${() => figure.change(offer.changes, "diagram")}>Phase diagram</button>
    </div>
    <p class="help">A phase diagram charts when ${subject}, from many runs over a grid of two settings.</p>
    ${messageFor(figure, "diagram")}`;
}
