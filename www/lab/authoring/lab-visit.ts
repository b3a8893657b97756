// A figure's visit from the lesson editor to the lab. The visit belongs to one tab, and survives a reload.

import { html, nothing } from "lit";
import type { BlockSource } from "../../lesson/format/blocks.js";
import type { Figure } from "../../ui/figure/figure.js";
import { store, stored } from "../../ui/storage.js";

const KEY = "topodrape lab visit";

export interface LabVisit {
  /** All blocks of the draft when the figure left. They tell the figure's block from the others after later edits. */
  sources: BlockSource[];
  index: number;
  /** The preset with which the figure left. */
  preset: string;
  /** The preset with which the figure comes back. */
  returned?: string;
}

export const labVisit = {
  current: stored<LabVisit>(KEY, "sessionStorage"),
  set(visit: LabVisit | undefined): void {
    this.current = visit;
    store(KEY, visit, "sessionStorage");
  },
};

export const isOfExercise = ({ sources, index }: LabVisit): boolean =>
  sources[index].lines.some(({ name }) => name === "solution");

export function wayBackToLesson(figure: Figure, putBack: () => unknown) {
  if (!labVisit.current) return nothing;
  const isLocked = isOfExercise(labVisit.current) && figure.player.runSet?.description.exercise;
  return html`<div class="notes"><div class="warning lab-visit">
    <p>You are changing a figure of your lesson. ${isLocked ? "For all settings, choose Leave the exercise. Your lesson keeps the goal." : nothing}</p>
    <a href="#/write">Go back without changes</a>
    <button type="button" class="primary" ?disabled=${!figure.player.runSet} @click=${putBack}>Put it back in my lesson</button>
  </div></div>`;
}
