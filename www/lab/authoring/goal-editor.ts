// The controls that turn a figure into an exercise.

import { html, nothing } from "lit";
import { hasControl, parameterControl } from "../../ui/controls/parameter.js";
import { targetValue } from "../../ui/controls/play-bar.js";
import type { Figure } from "../../ui/figure/figure.js";
import { messageFor } from "../../ui/figure/message.js";

const NUMBERS = ["goal_steps", "goal_seeds", "goal_passes"];

export function goalEditor(figure: Figure) {
  const { player } = figure;
  const { runSet, runs } = player;
  if (!runSet || runs.length > 1) return nothing;
  const { parameters, exercise } = runSet.description;
  const change = (changes: string) => {
    figure.isExerciseAuthor = true;
    return figure.change(changes, "goal");
  };
  const free = exercise?.free_keys ?? [];
  const keyChoice = ({ key, label }: { key: string; label: string }) => {
    const others = free.includes(key) ? free.filter((other) => other !== key) : [...free, key];
    return html`<button type="button" class="chip" aria-pressed=${free.includes(key)}
      @click=${() => change(`may_change=${others.join()}`)}>${label}</button>`;
  };
  const offered = parameters.filter((it) => hasControl(it) && ["method", "stage"].includes(it.section));
  const details = html`${parameters.filter(({ key }) => NUMBERS.includes(key)).map((it) => parameterControl(figure, it, player.value(it.key)))}
    <div role="group" aria-label="Students may change"><p>Students may change</p><div class="layers">${offered.map(keyChoice)}</div></div>
    <p class="help">Any change here makes a new exercise, which starts from the current settings. Keep its link. The command <code>topodrape check</code> needs that link to check the links that students hand in.</p>`;
  const setGoal = (event: Event) => change(`goal=${encodeURIComponent(targetValue(event))}`);
  return html`<div class="folds"><details><summary>Make it an exercise</summary>
    <label class="field">Goal
      <input placeholder="folded_share=0" spellcheck="false" autocapitalize="off" .value=${player.value("goal")} @change=${setGoal} />
    </label>
    <p class="help">List the conditions, separated by commas. A condition can test a setting, or a measure such as ${runs[0].frame.curves.map(({ key }) => key).join(", ")}.</p>
    ${messageFor(figure, "goal")}${exercise ? details : nothing}
  </details></div>`;
}
