// Builds the control for a parameter from the parameter's declaration.

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import type { Choice, Parameter, Value } from "../../engine/types.js";
import type { Figure } from "../figure/figure.js";
import { formulaControl } from "../figure/formula.js";
import { message, messageFor } from "../figure/message.js";
import { iconButton } from "./icons.js";
import type { Draft } from "./number-drafts.js";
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

/** Applies a number that the user has entered. A refused number stays in its field, with the reason. */
async function submit(figure: Figure, it: Parameter, key: string, draft: Draft, setting: string): Promise<void> {
  const { numberDrafts, player } = figure;
  numberDrafts.set(key, Object.assign(draft, { isSubmitted: true }));
  try {
    await figure.change(`${key}=${encodeURIComponent(typedNumber(draft.text, it))}`, key);
  } catch (thrown) {
    figure.refuseAt(key, thrown);
  }
  numberDrafts.settle(key, draft, player.problem && { problem: player.problem, setting });
  figure.emit("view");
}

/** Shows why a field's text was refused, for as long as that text stays. Dismissing brings the run's value back. */
function refusalOf(figure: Figure, key: string, draft: Draft | undefined) {
  if (!draft?.refusal) return messageFor(figure, key);
  const { problem } = draft.refusal;
  const { numberDrafts, player } = figure;
  const isLatest = player.problem === problem;
  if (isLatest && player.retry) return messageFor(figure, key);
  const dismiss = () => {
    numberDrafts.settle(key, draft);
    if (isLatest) player.refuse(undefined);
    figure.emit("view");
  };
  const fix = (changes: string) => {
    numberDrafts.settle(key, draft);
    return isLatest ? player.applyFix(changes) : figure.change(changes, key);
  };
  return message(problem, fix, iconButton("close", "Dismiss", dismiss));
}

/** Returns the field and the slider for a number, and the message that belongs below them. */
function numberControl(figure: Figure, it: Parameter, key: string, value: number) {
  const id = `parameter-${key}`;
  const { numberDrafts, player } = figure;
  const setting = [player.runSet?.methodName, player.runSet?.dataName, value].join();
  const draft = numberDrafts.get(key, setting);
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
  const typed = (event: Event): Draft => ({ text: targetValue(event) });
  const slid = ({ target }: Event): Draft => {
    const slider = target as HTMLInputElement;
    return { text: valueFor(slider), notch: slider.valueAsNumber };
  };
  const slide = (event: Event) => {
    const slider = event.target as HTMLInputElement;
    numberDrafts.set(key, slid(event));
    (slider.previousElementSibling as HTMLInputElement).value = valueFor(slider);
    slider.style.setProperty("--share", String(slider.valueAsNumber / notches));
  };
  const leave = () => numberDrafts.abandon(key);
  const notch = draft?.notch ?? notchNow;
  const field = html`<input id=${id} class="exact" inputmode="decimal" autocomplete="off" aria-describedby="${id}-help"
    aria-invalid=${draft?.refusal ? "true" : nothing} .value=${live(draft?.text ?? String(value))}
    @input=${(event: Event) => numberDrafts.set(key, typed(event))} @blur=${leave}
    @change=${(event: Event) => submit(figure, it, key, typed(event), setting)} />`;
  const slider = html`<input type="range" aria-label=${it.label} aria-valuetext=${value} max=${notches}
    .style=${`--share:${notch / notches}`} .value=${live(String(notch))} @input=${slide} @blur=${leave}
    @change=${(event: Event) => submit(figure, it, key, slid(event), setting)} />`;
  return { control: [field, it.slider[1] > 1e12 ? nothing : slider], refusal: refusalOf(figure, key, draft) };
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
  const { control, refusal } =
    it.kind.type === "choice"
      ? {
          control: html`<select id=${id} aria-describedby="${id}-help" @change=${(event: Event) => set(targetValue(event))}>${options(it.kind.choices, value)}</select>`,
          refusal: messageFor(figure, key),
        }
      : numberControl(figure, it, key, Number(value));
  return keyed(
    key,
    html`<div class="parameter">
      <label for=${id}>${it.label}${symbolOf(it.symbol)}${tag ? html` <span class="tag">${tag}</span>` : nothing}</label>${control}
      <p class="help" id="${id}-help" ?hidden=${it.label_suffices}>${it.help}</p>
      ${refusal}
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
export function controlState({ player, cause, numberDrafts }: Figure): unknown[] {
  const values = player.runs.map(({ frame }) => frame.values.join()).join();
  return [player.runSet, player.problem, cause, values, numberDrafts.revision];
}
