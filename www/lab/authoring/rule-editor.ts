// The aids around the formulas of a typed rule: example rules to start from, and a glossary of variables.

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import RULES from "../../content/rules.json";
import type { LiveRun } from "../../engine/playback/live-run.js";
import { prefixed, settingOf } from "../../engine/run-data.js";
import { targetValue } from "../../ui/controls/play-bar.js";
import type { Figure } from "../../ui/figure/figure.js";
import { draftsOf, hasSlip } from "../../ui/figure/formula-drafts.js";

const FORMULAS = ["score", "pull", "growth"] as const;
/** An example rule sets some of these keys, and resets the others to their defaults. */
const SCHEDULE = ["width", "cooling", "rate", "rate_decay", "steps", "layers"];
const WORDS = {
  d: "The distance from the unit to the sample",
  r: "The distance from the unit to the winner, on the lattice",
  rank: "The unit's rank by score. The winner has rank 0",
  radius: "The unit's radius",
  wins: "The share of the samples that the unit has won so far",
  t: "The progress of the run, from 0 to 1",
  "width, rate": "The current neighborhood width and learning rate, as set below",
};

type Rule = (typeof RULES)[number];

function changesFor(rule: Rule): string {
  const schedule: Partial<Record<string, string>> = rule.schedule;
  const formulas = FORMULAS.map((key) => `${key}=${encodeURIComponent(rule[key])}`);
  return [...formulas, ...SCHEDULE.map((key) => `${key}=${schedule[key] ?? ""}`)].join("&");
}

/** Returns the changes that add the built-in method. A rule that is none of the examples is compared with the SOM. */
function builtInFor(run: LiveRun): string {
  const example = RULES.find((rule) => FORMULAS.every((key) => rule[key] === settingOf(run, key)));
  return (example ?? RULES[0]).builtIn;
}

/** While a formula has a slip, the run is not the rule on the screen, so this leads to the slip instead. */
async function compareWithBuiltIn(figure: Figure): Promise<void> {
  if (!(await hasSlip(figure, [...FORMULAS]))) return figure.change(builtInFor(figure.player.runs[0]));
  const field = document.querySelector<HTMLElement>('.setup .formula [aria-invalid="true"]');
  field?.focus();
  field?.parentElement?.scrollIntoView({ block: "nearest" });
}

export function startingPoints(figure: Figure, run: LiveRun, prefix: string) {
  if (!run.description.formulas.length) return nothing;
  const choose = (event: Event) => {
    figure.change(prefixed(changesFor(RULES[Number(targetValue(event))]), prefix));
    for (const key of FORMULAS) draftsOf(figure).delete(prefix + key);
    figure.emit("view");
  };
  const compare = html`<button type="button" @click=${() => compareWithBuiltIn(figure)}>Compare with the built-in</button>`;
  return html`<div class="buttons">
      <select aria-label="Start from" .value=${live("")} @change=${choose}>
        <option value="" hidden>Start from…</option>
        ${RULES.map(({ name }, at) => html`<option value=${at}>${name}</option>`)}
      </select>
      ${figure.player.runs.length === 1 ? compare : nothing}
    </div>
    <details class="glossary"><summary>What a formula can use</summary>
      <dl>${Object.entries(WORDS).map(([word, meaning]) => html`<dt><code>${word}</code></dt><dd>${meaning}</dd>`)}</dl>
      <p class="help">A formula can also use + - * / ^, exp, ln, sqrt, abs, min and max. A comparison, such as r &lt;= 2 or r == 0, gives 1 or 0.</p>
    </details>`;
}
