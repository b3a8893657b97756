// The card that explains a method: its update rule, what to watch for, and the numbers of the last single step.

import { html, nothing, render } from "lit";
import { live } from "lit/directives/live.js";
import { noteOf } from "../../content/notes.js";
import { type RunData, runLetter, valueIn } from "../../engine/run-data.js";
import { rounded } from "../../engine/table/text.js";
import { isAfterSingleStep } from "../../views/view.js";
import { targetValue } from "../controls/play-bar.js";
import { define } from "../define.js";
import type { Figure, FigureEvent } from "./figure.js";

/** Enough significant digits for students to check a calculation by hand. */
const DIGITS = 5;

function written(numbers: number[]): string {
  const shown = numbers.slice(0, 2).map((value) => rounded(value, DIGITS));
  return numbers.length === 1 ? shown[0] : `(${shown.join(", ")}${numbers.length > 2 ? ", …" : ""})`;
}

/** `hidesMove` is true at a story's stop that does not mark the step, so the text must not refer to any marks. */
function subjectOf({ frame, scene }: RunData, node: number, hidesMove?: boolean): string {
  const { last_move: move, step, centers } = frame;
  // Points are numbered from 1, like the rows of a table. The tooltips do the same.
  const nameOf = (node: number) => (centers ? `unit ${node}` : `point ${node + 1}`);
  const name = nameOf(node);
  const kind = centers ? "unit" : "point";
  const scaled = scene.is_table && !move?.is_embedded ? " The numbers are in scaled units." : "";
  if (!move)
    return `The weights of ${name}. They are drawn as lines to its neighbors. Point at another ${kind} to see its weights.${scaled}`;
  const input = move.is_embedded ? "point drawn" : "sample";
  const winner = hidesMove
    ? `the winner for the ${input}`
    : `the ringed winner for the ${input} at the cross. The halos show the winner's neighborhood, and the short lines show each move`;
  const role =
    node === move.winner
      ? `${winner}. Point at another ${kind} to see its numbers`
      : `which did not win. The winner is ${nameOf(move.winner)}`;
  return `Step ${step} for ${name}, ${role}.${scaled}`;
}

class RuleCard extends HTMLElement {
  figure!: Figure;
  #algorithm?: string;
  #choice = Object.assign(document.createElement("div"), { className: "whose-rule" });
  #stop?: () => void;

  connectedCallback(): void {
    this.#stop = this.figure.listen((event) => this.#update(event));
    this.#update();
  }

  disconnectedCallback(): void {
    this.#stop?.();
  }

  #show(algorithm: string): void {
    this.#algorithm = algorithm;
    this.innerHTML = noteOf(algorithm);
    const subject = Object.assign(document.createElement("p"), { className: "subject" });
    this.querySelector(".worked")?.prepend(subject);
    this.prepend(this.#choice);
  }

  /** Among several runs, says whose rule the card shows, and offers the others. */
  #showChoice(shown: RunData): void {
    const { figure } = this;
    const { runs } = figure.player;
    const choose = (event: Event) => {
      figure.explained = Number(targetValue(event));
      figure.emit("view");
    };
    const option = (run: RunData, at: number) =>
      html`<option value=${at} .selected=${live(run === shown)}>Run ${runLetter(at)}: ${run.label || run.description.name}</option>`;
    const choice = html`<select aria-label="Whose rule" @change=${choose}>${runs.map(option)}</select>`;
    render(runs.length > 1 ? choice : nothing, this.#choice);
  }

  #update(event?: FigureEvent): void {
    const { runs } = this.figure.player;
    const run = this.figure.explainedRun;
    if (!run) return;
    if (run.description.algorithm !== this.#algorithm) this.#show(run.description.algorithm);
    // While the runs play, rendering would undo a choice that the user is making in the open list.
    if (event !== "frame" && event !== "answer") this.#showChoice(run);
    const worked = this.querySelector<HTMLElement>(".worked");
    // Show the values that the step used. A value that was changed afterward applies only from the next step.
    const used = run.frame.last_move?.values ?? [];
    for (const part of this.querySelectorAll<HTMLElement>("[data-when]")) {
      const [key, wanted] = (part.dataset.when as string).split("=");
      part.hidden = String(valueIn(worked?.contains(part) ? used : run.frame.values, key)) !== wanted;
    }
    if (!worked) return;
    const { last_move: move } = run.frame;
    const { viewState } = this.figure;
    const found = run.answers.worked;
    const wasHidden = worked.hidden;
    // The weights stay valid for the whole run, but a step's numbers are valid only until the next step.
    const isCurrent = found?.numbers.some(([name]) => name === "weights") || isAfterSingleStep({ run, viewState });
    worked.hidden = !(viewState.paused && isCurrent);
    if (worked.hidden || !found) return;
    const numbers = new Map(found.numbers);
    for (const slot of worked.querySelectorAll<HTMLElement>("[data-value]")) {
      const name = slot.dataset.value as string;
      const values = numbers.get(name) ?? [Number(valueIn(used, name))];
      slot.textContent =
        "whole" in slot.dataset ? values.map((value) => rounded(value, 3)).join(", ") : written(values);
    }
    const owner = runs.length > 1 ? `Run ${runLetter(runs.indexOf(run))}. ` : "";
    (worked.firstElementChild as HTMLElement).textContent = owner + subjectOf(run, found.node, viewState.hidesMove);
    if (wasHidden && move) this.dispatchEvent(new Event("worked", { bubbles: true }));
  }
}

define("topodrape-rule", RuleCard);
