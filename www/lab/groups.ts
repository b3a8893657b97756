// The controls under the merge tree: the slider for the number of groups, the verdict, and the buttons that check and
// share the groups.

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { LiveRun } from "../engine/playback/live-run.js";
import { settingOf } from "../engine/run-data.js";
import { targetValue } from "../ui/controls/play-bar.js";
import type { Figure } from "../ui/figure/figure.js";
import { noteText } from "../ui/figure/note.js";
import { mostGroups } from "../views/groups/groups.js";
import { groupQuestions, groupsRows } from "../views/stage/layers.js";

/**
 * How well the groups of each run agree with those from other seeds. `words` is missing while that is being computed.
 */
const agreements = new WeakMap<LiveRun, { version: number; words?: string }>();

function agreementOf(run: LiveRun) {
  const agreement = agreements.get(run);
  return agreement?.version === run.version ? agreement : undefined;
}

/** Returns a sentence about the agreement between seeds, if the user has had it computed for the current groups. */
export const agreementInWords = (run: LiveRun): string | undefined => agreementOf(run)?.words;

async function compareSeeds(figure: Figure, run: LiveRun): Promise<void> {
  const agreement: { version: number; words?: string } = { version: run.version };
  agreements.set(run, agreement);
  figure.emit("answer");
  try {
    const { in_words } = await run.handle.host.agreement(run.handle.id);
    agreement.words = in_words;
  } catch (thrown) {
    agreements.delete(run);
    if (figure.player.runs.includes(run)) figure.refuse(thrown);
  }
  figure.emit("answer");
}

function slider(figure: Figure, run: LiveRun) {
  const { groups } = run.answers;
  const most = groups ? mostGroups(groups) : 2;
  const count = Math.min(Number(settingOf(run, "groups")) || groups?.count || 1, most);
  return html`<input type="range" aria-label="Number of groups" min="1" max=${most} .value=${live(String(count))}
    .style=${`--share:${(count - 1) / Math.max(most - 1, 1)};--counts:${most}`}
    @input=${(event: Event) => figure.change(`groups=${targetValue(event)}`)} />`;
}

function verdict(figure: Figure, run: LiveRun) {
  const { answers, frame } = run;
  if (groupsRows(run) && !answers.groups) return "The groups come from the rows, and not from the picture.";
  if (figure.player.moving || !answers.groups) return "The groups change while the map learns.";
  const caveat = frame.finished || groupsRows(run) ? "" : "The map has not finished training. ";
  return html`${caveat}${noteText(answers.groups.verdict, (changes) => figure.change(changes))}`;
}

export function groupControls(figure: Figure, runIndex: number, showReport: () => void) {
  const run = figure.player.runs[runIndex];
  const agreement = agreementOf(run);
  const isAwaited = !figure.player.moving && groupQuestions(run).some((question) => figure.awaits(run, question));
  const isOutdated = isAwaited || figure.player.opening !== undefined;
  const report = () => {
    figure.focused = runIndex;
    showReport();
  };
  const buttons = html`<div class="buttons">
    <button type="button" @click=${report}>Report…</button>
    <button type="button" ?disabled=${figure.player.moving || Boolean(agreement)} @click=${() => compareSeeds(figure, run)}>Compare three seeds</button>
  </div>`;
  return html`<div class="group-controls">
    ${slider(figure, run)}
    <p role="status" class="verdict" aria-busy=${isOutdated}>${verdict(figure, run)}</p>
    ${agreement ? html`<p role="status">${agreement.words ?? "Training with two more seeds…"}</p>` : nothing}
    ${run.scene.has_rows && !groupsRows(run) ? buttons : nothing}
  </div>`;
}
