// What sets a selection apart: the counts of its labels, and the columns in which it differs most from the other rows.

import { sum } from "d3-array";
import { html, nothing } from "lit";
import { settingOf } from "../../engine/run-data.js";
import { counted, cutTo, pairText, rounded, withCommas } from "../../engine/table/text.js";
import type { Difference, Question } from "../../engine/types.js";
import { classColor } from "../../views/palette.js";
import { labelCounts } from "../../views/rows.js";
import type { Looking, Selection } from "../../views/view.js";

const MOST_LABELS = 10;
const MOST_LETTERS = 60;
/** With these values of the keys `color` and `cell`, the colors do not stand for labels. */
const OTHER_COLORS = ["column", "groups"];
/** A larger effect only means that the column hardly varies on either side. */
const LARGEST_EFFECT = 99;

type ContrastQuestion = Extract<Question, { kind: "contrast" }>;

const questions = new WeakMap<Selection, ContrastQuestion>();

export function contrastQuestion(selection: Selection): ContrastQuestion {
  if (!questions.has(selection)) {
    const { points = [], units = [] } = selection;
    questions.set(selection, { kind: "contrast", points: [...points], units: [...units] });
  }
  return questions.get(selection) as ContrastQuestion;
}

export function labelTable({ run, viewState }: Looking, points: Set<number>) {
  const counts = labelCounts(run, points);
  if (!counts.length) return nothing;
  // The colors of the labels would be mistaken for those of a picture that is colored by something else.
  const showsOtherColors = ["color", "cell"].some((key) => OTHER_COLORS.includes(String(settingOf(run, key))));
  const { palette } = viewState;
  const colorOf = (label: number) => (showsOtherColors ? palette.tokens.muted : classColor(palette, label));
  const line = ({ index, label, count }: (typeof counts)[number]) => html`<tr>
    <th scope="row">${label}</th>
    <td class="bar"><i style="width:${(100 * count) / counts[0].count}%;background:${colorOf(index)}"></i></td>
    <td>${withCommas(count)}</td>
  </tr>`;
  const rest = counts.slice(MOST_LABELS);
  const others = html`<tr><th scope="row" colspan="2">${counted(rest.length, "other label")}</th><td>${withCommas(sum(rest, ({ count }) => count))}</td></tr>`;
  return html`<table class="facts label-counts">
    <thead><tr><th scope="col" colspan="2">Label</th><th scope="col">Rows</th></tr></thead>
    <tbody>${counts.slice(0, MOST_LABELS).map(line)}${rest.length ? others : nothing}</tbody>
  </table>`;
}

function effectText(effect: number): string {
  const sign = effect < 0 ? "−" : "+";
  if (Math.abs(effect) > LARGEST_EFFECT) return `${effect < 0 ? "<" : ">"} ${sign}${LARGEST_EFFECT}`;
  return sign + Math.abs(effect).toFixed(1);
}

function differenceLine(difference: Difference) {
  const { column, category, inside, outside, effect } = difference;
  const percent = (share: number) => `${rounded(100 * share, share < 0.1 ? 2 : 3)}%`;
  const means = category === null ? pairText(inside, outside, difference) : [inside, outside].map(percent);
  const name = category === null ? column : `${column} is ${category}`;
  return html`<tr>
    <th scope="row">${cutTo(name, MOST_LETTERS)}</th>${means.map((mean) => html`<td>${mean}</td>`)}
    <td>${effectText(effect)}</td>
  </tr>`;
}

/** If `isOutdated` is set, the `differences` are missing or belong to another selection, and the table says so. */
export function differenceTable(differences: Difference[] | undefined, isOutdated: boolean) {
  const table = (all: Difference[]) => html`<table class="facts">
      <thead><tr><th scope="col">Differs most in</th><th scope="col">These</th><th scope="col">Others</th><th scope="col">d</th></tr></thead>
      <tbody>${all.map(differenceLine)}</tbody>
    </table>
    <p class="help">The table gives the mean of these rows and of the other rows. Cohen's d is the gap between the two means, in standard deviations.</p>`;
  const none = differences ? html`<p class="help">No column sets these rows apart from other rows.</p>` : nothing;
  return html`<div class="differences" aria-busy=${isOutdated}>${differences?.length ? table(differences) : none}</div>`;
}
