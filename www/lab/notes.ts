// The line above the stage: what was read from a file, and what a run has to say about itself.

import { html, nothing } from "lit";
import type { Player } from "../engine/player.js";
import { counted } from "../engine/text.js";
import type { Figure } from "../ui/figure.js";
import { trainOnLabel } from "../ui/play-bar.js";

export interface NoteActions {
  review(): void;
  addTable(): void;
}

const button = (label: string, act: () => unknown) => html`<button type="button" @click=${act}>${label}</button>`;

function size({ runs: [{ scene }] }: Player): string {
  return `${counted(scene.training_rows, "row")} and ${counted(scene.features.length, "column")}`;
}

export function notes({ player }: Figure, task: string, actions: NoteActions) {
  const { group, runs } = player;
  const texts = [];
  const buttons = [];
  if (group?.table) {
    texts.push(`Learning from ${size(player)}.`);
    buttons.push(button("Review columns", actions.review));
  } else if (group?.isOnOwnTable) {
    texts.push(
      `This map of ${size(player)} was saved without its table. It can place new rows (see Export), and needs the table to train.`,
    );
    buttons.push(button("Choose its table…", actions.addTable));
  }
  const more = group?.description.capabilities.more_steps;
  if (group?.map && more && player.finished) {
    texts.push("The map has finished its training.");
    buttons.push(button(trainOnLabel(group.description), () => player.trainOn(more)));
  }
  // On moving data notes come and go, which would shift the stage under the pointer.
  const steady = runs.filter(({ scene }) => !(scene.moves && player.moving));
  texts.push(...new Set(steady.flatMap(({ frame }) => frame.notes)));
  if (!task && !texts.length) return nothing;
  return html`<div class="notes"><p role="status">${task || texts.join(" ")}</p>${buttons}</div>`;
}
