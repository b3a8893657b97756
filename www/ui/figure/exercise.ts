// The card that states an exercise's goal and checks the student's settings against it, one seed at a time.

import { html, nothing, render } from "lit";
import type { RunSet } from "../../engine/playback/run-set.js";
import { toProblem } from "../../engine/problem.js";
import { valueIn } from "../../engine/run-data.js";
import { counted, rounded } from "../../engine/table/text.js";
import type { Attempt, Condition, Exercise, Problem } from "../../engine/types.js";
import { copyField } from "../controls/copy-field.js";
import { define } from "../define.js";
import type { Figure } from "./figure.js";
import { message } from "./message.js";

const RELATIONS: Record<Condition["relation"], string> = {
  "<=": "at most",
  "<": "below",
  "=": "exactly",
  ">": "above",
  ">=": "at least",
};

function labelOf({ runs, description }: RunSet, key: string): string {
  const named = [...runs[0].frame.curves, ...description.parameters].find((it) => it.key === key);
  return (named?.label ?? key.replaceAll("_", " ")).replace(" (sampled)", "").toLowerCase();
}

function goalInWords(runSet: RunSet, { conditions, step, seeds, passes_needed }: Exercise): string {
  const parts = conditions.map(({ key, relation, bound }) => `${labelOf(runSet, key)} ${RELATIONS[relation]} ${bound}`);
  const when = step ? ` after ${counted(step, runSet.description.step_name)}` : "";
  const howOften = seeds > 1 ? `, on ${passes_needed === seeds ? "all" : `${passes_needed} of`} ${seeds} seeds` : "";
  return `${parts.join(" and ")}${when}${howOften}.`;
}

/** Returns a fingerprint of everything that the result of a check depends on. */
function subjectOf({ description: { parameters, values, exercise } }: RunSet): string {
  const settings = parameters.filter(({ section }) => section !== "display").map(({ key }) => valueIn(values, key));
  return JSON.stringify([settings, exercise]);
}

interface Check {
  runSet: RunSet;
  subject: string;
  attempts: Attempt[];
  problem?: Problem;
}

class ExerciseCard extends HTMLElement {
  figure!: Figure;
  /** The most recent check. It is no longer shown once a setting that it depends on has changed. */
  #check?: Check;
  #stop?: () => void;

  connectedCallback(): void {
    this.#stop = this.figure.listen(() => this.#render());
    this.#render();
  }

  disconnectedCallback(): void {
    this.#stop?.();
  }

  async #run(runSet: RunSet, { seeds }: Exercise): Promise<void> {
    const check: Check = { runSet, subject: subjectOf(runSet), attempts: [] };
    const { host, id } = runSet.presetHandle;
    this.#check = check;
    try {
      for (let seed = 1; seed <= seeds && check === this.#check; seed++) {
        this.#render();
        check.attempts.push(await host.attempt(id, seed));
      }
    } catch (thrown) {
      check.problem = toProblem(thrown);
    }
    this.#render();
  }

  #result({ runSet, attempts, problem }: Check, { seeds, passes_needed }: Exercise) {
    const passes = attempts.filter(({ passed }) => passed).length;
    const isOver = attempts.length >= seeds;
    const isSolved = isOver && passes >= passes_needed;
    const seedOf = ({ seed, passed, values, failure }: Attempt) =>
      html`<li class=${passed ? "passed" : "failed"} title=${failure ?? nothing}>
        <b role="img" aria-label=${passed ? "Passed" : "Failed"}>${passed ? "✓" : "✗"}</b>
        <span>Seed ${seed}:</span> ${failure ? "stopped" : values.map((value) => rounded(value, 3)).join(", ")}
      </li>`;
    const verdict = `${isSolved ? "Solved" : "Not yet"}: ${passes} of ${counted(seeds, "seed")} met the goal.`;
    const link = this.figure.linkTo(runSet.description.preset);
    return html`<ol class="seeds">${attempts.map(seedOf)}</ol>
      <p role="status">${isOver ? html`<b>${verdict}</b>` : nothing}</p>
      ${message(problem)}
      ${isSolved ? html`<details><summary>Hand it in</summary>${copyField(link, "Your answer", "Copy your answer")}</details>` : nothing}`;
  }

  #render(): void {
    const { runSet } = this.figure.player;
    const exercise = runSet?.description.exercise;
    if (!runSet || !exercise) return;
    const check = this.#check?.runSet === runSet && this.#check.subject === subjectOf(runSet) ? this.#check : undefined;
    const isBusy = check !== undefined && !check.problem && check.attempts.length < exercise.seeds;
    render(
      html`<div class="goal">
          <p><b>Goal:</b> ${goalInWords(runSet, exercise)}</p>
          <button type="button" class="primary" @click=${() => isBusy || this.#run(runSet, exercise)}>${isBusy ? "Checking…" : "Check"}</button>
        </div>
        ${check ? this.#result(check, exercise) : nothing}`,
      this,
    );
  }
}

define("topodrape-exercise", ExerciseCard);

export function exerciseCard(figure: Figure) {
  if (!figure.player.runSet?.description.exercise) return nothing;
  return html`<topodrape-exercise .figure=${figure}></topodrape-exercise>`;
}
