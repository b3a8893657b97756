// The control for a formula shows the typed text, and below it the formula as the core has understood it.

import { html } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import type { Parameter } from "../../engine/types.js";
import { targetValue } from "../controls/play-bar.js";
import type { Figure } from "./figure.js";
import { messageFor } from "./message.js";

/** Text with a mistake stays in the field so that the user can correct it, until another run opens. */
export function formulaControl(figure: Figure, it: Parameter, formula: string, prefix: string) {
  const key = prefix + it.key;
  const id = `parameter-${key}`;
  const run = figure.player.runs.find((run) => run.prefix === prefix) ?? figure.player.runs[0];
  const [, mathml = ""] = run.description.formulas.find(([held]) => held === it.key) ?? [];
  const set = (event: Event) =>
    figure.change(`${key}=${encodeURIComponent(targetValue(event).replaceAll("\n", " "))}`, key);
  const onKey = (event: KeyboardEvent) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    (event.target as HTMLElement).blur();
  };
  const field = html`<textarea id=${id} rows=${Math.ceil(formula.length / 26)} spellcheck="false" autocapitalize="off"
    aria-describedby="${id}-help" .value=${formula} @change=${set} @keydown=${onKey}></textarea>`;
  return html`<div class="parameter formula">
    <label for=${id}>${it.label} =</label>${keyed(run, field)}
    ${/[*/^(]/.test(formula) ? html`<div class="typeset" tabindex="0">${unsafeHTML(mathml)}</div>` : undefined}
    <p class="help" id="${id}-help">${it.help}</p>
    ${messageFor(figure, key)}
  </div>`;
}
