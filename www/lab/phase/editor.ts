// The controls for a phase diagram's axes, goal and seeds. They take the place of the lab's linked views.

import "./editor.css";
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { valueIn } from "../../engine/run-data.js";
import type { Condition, Description, DiagramAxis, PhaseDiagram } from "../../engine/types.js";
import { controlState, options, parameterControl } from "../../ui/controls/parameter.js";
import { targetValue } from "../../ui/controls/play-bar.js";
import { typedNumber, typedValues } from "../../ui/controls/typed-number.js";
import type { Figure } from "../../ui/figure/figure.js";
import { messageFor } from "../../ui/figure/message.js";

const AXES = { x: "Horizontal axis", y: "Vertical axis" };
const RELATIONS = { "=": "exactly", "<=": "at most", "<": "below", ">=": "at least", ">": "above" };
const ANY_NUMBER = { kind: { type: "real" }, limits: [-Infinity, Infinity] } satisfies Parameters<
  typeof typedNumber
>[1];

const axisChange = (side: string, key: string, values: (number | string)[]) =>
  `phase_${side}=${encodeURIComponent(`${key}:${values.join()}`)}`;

/** A condition whose parts may still be typed text. */
type Draft = Record<keyof Condition, string | number>;

const textOf = (conditions: Draft[]) =>
  conditions.map(({ key, relation, bound }) => `${key}${relation}${bound}`).join();
const goalChange = (text: string) => `goal=${encodeURIComponent(text)}`;

/** Applies the changes that `read` makes of typed text, or shows why that text cannot be read. */
function submit(figure: Figure, cause: string, read: () => string): void {
  try {
    figure.change(read(), cause);
  } catch (thrown) {
    figure.refuseAt(cause, thrown);
  }
}

function axisControl(figure: Figure, { parameters }: Description, diagram: PhaseDiagram, side: keyof typeof AXES) {
  const cause = `phase_${side}`;
  const otherSide = side === "x" ? "y" : "x";
  const { key, values } = diagram[side];
  const choose = (event: Event) => {
    const other = diagram[otherSide];
    const chosen = [other, ...diagram.offered_axes].find((it) => it.key === targetValue(event)) as DiagramAxis;
    // Choosing the key of the other axis swaps the two axes.
    const swap = chosen === other ? `&${axisChange(otherSide, key, values)}` : "";
    figure.change(axisChange(side, chosen.key, chosen.values) + swap, cause);
  };
  const parameter = parameters.find((it) => it.key === key) ?? ANY_NUMBER;
  const retype = (event: Event) =>
    submit(figure, cause, () => axisChange(side, key, typedValues(targetValue(event), parameter)));
  const choices = diagram.offered_axes.map(({ key, label }) => ({ id: key, label }));
  const field = html`<input aria-label="Values of the ${AXES[side].toLowerCase()}" autocomplete="off"
    .value=${values.join(", ")} @change=${retype} />`;
  return html`<div class="phase-field">
    <label for=${cause}>${AXES[side]}</label>
    <select id=${cause} @change=${choose}>${options(choices, key)}</select>
    ${keyed(`${key} ${values}`, field)}${messageFor(figure, cause)}
  </div>`;
}

/** The menus edit the goal's first condition, and the text field edits all of them. */
function goalControl(figure: Figure, { conditions, offered_goals }: PhaseDiagram) {
  const [first, ...others] = conditions;
  const { runs } = figure.player;
  const goalWith = (changes: Partial<Draft>) => goalChange(textOf([{ ...first, ...changes }, ...others]));
  const text = textOf(conditions);
  const rewrite = (event: Event) => figure.change(goalChange(targetValue(event)), "goal");
  const labels = new Map([first, ...offered_goals].map(({ key }) => [key, key.replaceAll("_", " ")]));
  for (const { key, label } of runs[0].frame.curves) {
    if (runs.every(({ frame }) => frame.curves.some((it) => it.key === key))) labels.set(key, label.toLowerCase());
  }
  const chooseMeasure = (event: Event) => {
    const key = targetValue(event);
    figure.change(goalWith(offered_goals.find((it) => it.key === key) ?? { key, relation: "<=" }), "goal");
  };
  const chooseRelation = (event: Event) => figure.change(goalWith({ relation: targetValue(event) }), "goal");
  const retype = (event: Event) =>
    submit(figure, "goal", () => goalWith({ bound: typedNumber(targetValue(event), ANY_NUMBER) }));
  const choices = (entries: Iterable<[string, string]>) => [...entries].map(([id, label]) => ({ id, label }));
  const bound = html`<input aria-label="Bound" inputmode="decimal" autocomplete="off" .value=${String(first.bound)} @change=${retype} />`;
  return html`<div class="phase-field">
    <label for="phase_goal">A run passes if it has</label>
    <select id="phase_goal" @change=${chooseMeasure}>${options(choices(labels), first.key)}</select>
    <div class="phase-bound">
      <select aria-label="Relation" @change=${chooseRelation}>${options(choices(Object.entries(RELATIONS)), first.relation)}</select>
      ${keyed(`${first.key} ${first.bound}`, bound)}
    </div>
    <details ?open=${others.length > 0}>
      <summary>Write the goal as text</summary>
      ${keyed(text, html`<input aria-label="Goal" spellcheck="false" autocapitalize="off" .value=${text} @change=${rewrite} />`)}
      <p class="help">Name any measures of the result, separated by commas, as in <code>folded_share=0,distortion&lt;0.01</code>.</p>
    </details>
    ${messageFor(figure, "goal")}
  </div>`;
}

/** Returns the editor of the lab's phase diagram, or undefined if the lab shows none. */
export function diagramEditor(figure: Figure) {
  const description = figure.player.runSet?.description;
  const diagram = description?.diagram;
  if (!diagram) return undefined;
  const numberControl = (key: string) => {
    const parameter = description.parameters.find((it) => it.key === key);
    return parameter ? parameterControl(figure, parameter, valueIn(description.values, key)) : nothing;
  };
  return guard(
    [...controlState(figure), description, figure.player.runs.map(({ frame }) => frame.curves.length).join()],
    () => html`<section class="phase-editor" aria-label="Phase diagram settings">
      <h2>Phase diagram</h2>
      ${axisControl(figure, description, diagram, "x")}${axisControl(figure, description, diagram, "y")}
      ${goalControl(figure, diagram)}${numberControl("goal_seeds")}${diagram.step ? numberControl("goal_steps") : nothing}
      <button type="button" @click=${() => figure.change(diagram.exit)}>Close the diagram</button>
    </section>`,
  );
}
