// The notes above the stage, which say what was read from a file and what the user should know about the run.

import { html, nothing } from "lit";
import type { Player } from "../engine/playback/player.js";
import { prefixed } from "../engine/run-data.js";
import { counted, withCommas } from "../engine/table/text.js";
import type { Fix, Note } from "../engine/types.js";
import { trainOnLabel } from "../ui/controls/play-bar.js";
import type { Figure } from "../ui/figure/figure.js";
import { notesOf, noteText, warning } from "../ui/figure/note.js";
import { hasSummary } from "./summary.js";

export interface NoteActions {
  review(): void;
  addTable(): void;
  recutPhoto(): void;
}

const button = (label: string, act: () => unknown) => html`<button type="button" @click=${act}>${label}</button>`;

function size({ runs: [{ scene }] }: Player): string {
  return `${counted(scene.training_rows, "row")} and ${counted(scene.features.length, "column")}`;
}

/**
 * Returns the problems found in finished runs, unless a summary names them. A fix applies only to its own run in a
 * comparison. A sweep gets no diagnoses, because its purpose is to show good and bad values side by side.
 */
function diagnoses(figure: Figure): Note[] {
  const { runs, runSet } = figure.player;
  if (runSet?.description.sweep || hasSummary(figure.player)) return [];
  const finished = runs.filter(({ frame }) => frame.finished && !frame.failure);
  return finished.flatMap((run) => {
    figure.request(run, { kind: "diagnosis" });
    if (!run.isCurrent({ kind: "diagnosis" })) return [];
    const ownFix = ({ label, changes }: Fix) => ({ label, changes: prefixed(changes, run.prefix) });
    return (run.answers.diagnosis?.notes ?? []).map((note) => ({
      ...note,
      text: run.label ? `${run.label}: ${note.text}` : note.text,
      fixes: note.fixes.map(ownFix),
    }));
  });
}

export function notes(figure: Figure, task: string, actions: NoteActions) {
  const { player } = figure;
  const { runSet, runs } = player;
  const texts = [];
  const buttons = [];
  const photo = runSet?.table?.photo;
  if (photo) {
    texts.push(
      `Learning from ${withCommas(runs[0].scene.training_rows)} ${photo.side > 1 ? "patches" : "pixels"} of your photo, which stays in this browser.`,
    );
    buttons.push(button(photo.side > 1 ? "Use its pixels" : "Use patches", actions.recutPhoto));
  } else if (runSet?.table) {
    texts.push(`Learning from ${size(player)}.`);
    buttons.push(button("Review columns", actions.review));
  } else if (runSet?.isOnOwnTable) {
    texts.push(
      `This map of ${size(player)} was saved without its table. You can place new rows on it under Export. To train it further, choose its table.`,
    );
    buttons.push(button("Choose its table…", actions.addTable));
  }
  const more = runSet?.description.capabilities.more_steps;
  if (runSet?.map && more && player.finished) {
    texts.push("The map has finished its training.");
    buttons.push(button(trainOnLabel(runSet.description), () => player.trainOn(more)));
  }
  // With moving data, notes would come and go and shift the stage under the pointer, so they are hidden during play.
  const steady = runs.filter(({ scene }) => !(scene.moves && player.moving));
  const ofRuns = [...steady.flatMap(({ frame }) => frame.notes), runSet?.description.file_warning ?? []].flat();
  const distinct = new Map(ofRuns.map((note) => [note.text, note]));
  const all = [...notesOf(runSet?.table), ...distinct.values(), ...diagnoses(figure)];
  const apply = (changes: string) => figure.change(changes);
  const remarks = all.filter((note) => !note.is_warning && !photo).map((note) => noteText(note, apply));
  const warnings = all.filter((note) => note.is_warning).map((note) => warning(note, apply));
  const said = task || html`${texts.join(" ")} ${remarks}`;
  const hasRemarks = task || texts.length || remarks.length;
  if (!hasRemarks && !warnings.length) return nothing;
  return html`<div class="notes">
    ${hasRemarks ? html`<div class="remarks"><p role="status">${said}</p>${buttons}</div>` : nothing}${warnings}
  </div>`;
}
