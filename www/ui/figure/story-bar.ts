// Shows a figure's title, caption and story. The author wrote these, so they are inserted as text and formulas, and never as HTML.

import { html, nothing } from "lit";
import { iconButton } from "../controls/icons.js";
import { richText } from "../text/rich-text.js";
import type { Figure } from "./figure.js";

export function figureTitle({ player }: Figure) {
  const title = player.value("title");
  return title ? html`<p class="figure-title" role="heading" aria-level="3">${title}</p>` : nothing;
}

export function figureCaption({ player }: Figure) {
  const caption = player.value("caption");
  return caption ? html`<p class="figure-caption">${richText(String(caption))}</p>` : nothing;
}

/**
 * All sentences are stacked in the same place, mostly hidden, so that the figure keeps its height from stop to stop.
 */
export function storyBar({ story, isLocked }: Figure) {
  const { stops, index } = story;
  if (!stops.length) return nothing;
  const isLast = index === stops.length - 1;
  const buttons = html`<div class="turns">
    ${iconButton("back", "Previous stop", () => story.go(index - 1), index === 0)}
    <span>${index + 1} of ${stops.length}</span>
    <button type="button" class=${isLast ? "" : "primary"} @click=${() => story.go(isLast ? 0 : index + 1)}>${isLast ? "Start over" : "Next"}</button>
  </div>`;
  return html`<div class="story" role="group" aria-label="Story">
    <div class="sentences">
      <p role="status">${richText(stops[index].sentence)}</p>
      ${stops.map(({ sentence }) => html`<p aria-hidden="true">${richText(sentence)}</p>`)}
    </div>
    ${stops.length > 1 && !isLocked ? buttons : nothing}
  </div>`;
}
