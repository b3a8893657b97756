// The three starting points of the Embed dialog, and the choices that each of them makes for a figure.

import { html } from "lit";
import type { RunSet } from "../../engine/playback/run-set.js";
import { offeredSliders } from "../../ui/controls/sliders.js";

export type Start = "picture" | "explore" | "story";

const SUGGESTED_SLIDERS = 2;
const LABELS: Record<Start, string> = {
  picture: "A picture that plays",
  explore: "A figure to explore",
  story: "A story",
};
export const CONTROLS_OF: Record<Start, string[]> = {
  picture: ["play"],
  explore: ["play", "timeline", "seed"],
  story: ["play", "timeline"],
};

/** `isTuned` means that the author has named sliders, or paused the run at a step. */
export function fittingStart({ description: { stops, exercise, diagram } }: RunSet, isTuned: boolean): Start {
  if (stops.length && !diagram) return "story";
  return exercise || diagram || isTuned ? "explore" : "picture";
}

/** `named` are the keys that the figure already lets its readers change. */
export function slidersOf(start: Start, runSet: RunSet, named: string[]): string[] {
  const { exercise, diagram, essentials } = runSet.description;
  if (start === "picture") return [];
  // A moved slider would make a phase diagram compute all of its runs again, so a diagram gets none unasked.
  if (start === "story" || named.length || exercise || diagram) return named;
  const offered = offeredSliders(runSet).filter(({ key }) => essentials.includes(key));
  const liveFirst = offered.toSorted((a, b) => Number(b.live) - Number(a.live));
  return liveFirst.slice(0, SUGGESTED_SLIDERS).map(({ key }) => key);
}

function explanation(start: Start, { description: { stops, exercise, diagram } }: RunSet): string {
  if (start === "story") {
    if (diagram) return "A phase diagram has no stops.";
    return stops.length ? "Readers go from stop to stop." : "Opens the story editor, to record the stops first.";
  }
  if (diagram)
    return start === "picture" ? "The diagram fills in by itself." : "Readers open a cell and scrub its runs.";
  if (start === "picture") return exercise ? "The run plays, without the exercise." : "The run plays by itself.";
  return exercise ? "Students work on the exercise." : "Readers scrub the run and change settings.";
}

export function startButtons(runSet: RunSet, current: Start, choose: (start: Start) => void) {
  const button = (start: Start) =>
    html`<button type="button" aria-pressed=${start === current} ?disabled=${start === "story" && Boolean(runSet.description.diagram)} @click=${() => choose(start)}>
      <b>${LABELS[start]}</b> <span>${explanation(start, runSet)}</span></button>`;
  return html`<div class="starts" role="group" aria-label="Starting point">${(Object.keys(LABELS) as Start[]).map(button)}</div>`;
}
