import { html, nothing } from "lit";
import type { Figure } from "../ui/figure/figure.js";
import { chosenCurves, offeredCurves } from "../views/charts.js";

/** The switches that choose which measures the Curves view shows. */
export function curveChoice(figure: Figure) {
  const { runs } = figure.player;
  const offered = offeredCurves(runs);
  if (offered.length < 2) return nothing;
  const chosen = chosenCurves(runs).map(({ key }) => key);
  const show = (keys: string[]) => figure.change(`curves=${keys.join()}`);
  const toggle = (key: string) => show(chosen.includes(key) ? chosen.filter((it) => it !== key) : [...chosen, key]);
  const chip = (label: string, pressed: boolean, act: () => unknown) =>
    html`<button type="button" class="chip" aria-pressed=${pressed} @click=${act}>${label}</button>`;
  return html`<details class="curve-choice">
    <summary>Choose curves</summary>
    <div class="layers" role="group" aria-label="Curves to show">
      ${chip("As many as fit", !chosen.length, () => show([]))}
      ${offered.map(({ key, label }) => chip(label, chosen.includes(key), () => toggle(key)))}
    </div>
  </details>`;
}
