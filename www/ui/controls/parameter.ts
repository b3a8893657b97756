// Builds the control for a parameter from the parameter's declaration.

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import type { Choice, Parameter, Value } from "../../engine/types.js";
import type { Figure } from "../figure/figure.js";
import { formulaControl } from "../figure/formula.js";
import { messageFor } from "../figure/message.js";
import { targetValue } from "./play-bar.js";
import { typedNumber } from "./typed-number.js";

const NOTCHES = 200;

function symbolOf(symbol: string) {
  const [base, subscript] = symbol.split("_");
  return symbol ? html` <var>${base}${subscript ? html`<sub>${subscript}</sub>` : nothing}</var>` : nothing;
}

export function options(choices: Choice[], value: Value | undefined) {
  return choices.map(({ id, label }) => html`<option value=${id} .selected=${live(id === value)}>${label}</option>`);
}

/** Maps a slider's notches to values. The scale is logarithmic if the range spans a factor of 100 or more. */
function scaleOf({ slider: [low, high], kind }: Parameter) {
  const logarithmic = low > 0 && high / low >= 100;
  const warp = logarithmic ? Math.log : Number;
  const unwarp = logarithmic ? Math.exp : Number;
  const notches = kind.type === "whole" && !logarithmic ? Math.min(NOTCHES, high - low) : NOTCHES;
  const shareOf = (value: number) =>
    Math.min(Math.max((warp(value) - warp(low)) / (warp(high) - warp(low)), 0), 1) || 0;
  const valueAt = (notch: number) => {
    const value = unwarp(warp(low) + ((warp(high) - warp(low)) * notch) / notches);
    const short = Number(value.toPrecision(3));
    return Math.min(Math.max(kind.type === "whole" ? Math.round(short) : short, low), high);
  };
  return { notches, shareOf, valueAt };
}

function numberControl(it: Parameter, id: string, value: number, set: (value: string) => void) {
  const { notches, shareOf, valueAt } = scaleOf(it);
  const notchNow = Math.round(shareOf(value) * notches);
  /**
   * Returns the slider's new value. Several notches may round to the same value, and an arrow key must skip past them.
   */
  const valueFor = (slider: HTMLInputElement) => {
    let notch = slider.valueAsNumber;
    const direction = Math.sign(notch - notchNow);
    while (direction && direction * (valueAt(notch) - value) <= 0 && notch > 0 && notch < notches) notch += direction;
    return String(valueAt(notch));
  };
  const slide = ({ target }: Event) => {
    const slider = target as HTMLInputElement;
    (slider.previousElementSibling as HTMLInputElement).value = valueFor(slider);
    slider.style.setProperty("--share", String(slider.valueAsNumber / notches));
  };
  const field = html`<input id=${id} class="exact" inputmode="decimal" autocomplete="off" aria-describedby="${id}-help"
    .value=${live(String(value))} @change=${(event: Event) => set(targetValue(event))} />`;
  if (it.slider[1] > 1e12) return field;
  return html`${field}<input type="range" aria-label=${it.label} aria-valuetext=${value} max=${notches}
    .style=${`--share:${shareOf(value)}`} .value=${live(String(notchNow))}
    @input=${slide} @change=${({ target }: Event) => set(valueFor(target as HTMLInputElement))} />`;
}

/** Says which run a control applies to, when several runs are shown. */
export interface Scope {
  /** The prefix of the run's keys, such as `b.`. */
  prefix?: string;
  /** A short tag beside the label, such as "run A" or "all runs". */
  tag?: string;
}

export function parameterControl(
  figure: Figure,
  it: Parameter,
  value: Value | undefined,
  { prefix = "", tag }: Scope = {},
) {
  const key = prefix + it.key;
  const id = `parameter-${key}`;
  const set = (text: string) => figure.change(`${key}=${encodeURIComponent(text)}`, key);
  if (it.kind.type === "formula") return keyed(key, formulaControl(figure, it, String(value), prefix));
  const setNumber = (text: string) => {
    try {
      set(typedNumber(text, it));
    } catch (thrown) {
      figure.refuseAt(key, thrown);
    }
  };
  const control =
    it.kind.type === "choice"
      ? html`<select id=${id} aria-describedby="${id}-help" @change=${(event: Event) => set(targetValue(event))}>${options(it.kind.choices, value)}</select>`
      : numberControl(it, id, Number(value), setNumber);
  return keyed(
    key,
    html`<div class="parameter">
      <label for=${id}>${it.label}${symbolOf(it.symbol)}${tag ? html` <span class="tag">${tag}</span>` : nothing}</label>${control}
      <p class="help" id="${id}-help">${it.help}</p>
      ${messageFor(figure, key)}
    </div>`,
  );
}

/**
 * Whether a parameter gets a standard control. Text and lists, such as a painting or column roles, have their own
 * editors.
 */
export const hasControl = ({ kind }: Parameter): boolean => !["text", "prose", "several"].includes(kind.type);

/**
 * Returns the values that the controls depend on. The controls are rendered again only when these change, so that a
 * playing run does not disturb a control that the user is operating.
 */
export function controlState({ player, cause }: Figure): unknown[] {
  return [player.runSet, player.problem, cause, player.runs.map(({ frame }) => frame.values.join()).join()];
}
