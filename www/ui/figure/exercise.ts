// The card that states an exercise's goal and checks the student's settings against it, one seed at a time.

import { html, nothing, render } from "lit";
import type { RunSet } from "../../engine/playback/run-set.js";
import { toProblem } from "../../engine/problem.js";
import { counted, rounded } from "../../engine/table/text.js";
import type { Attempt, Condition, Exercise, Problem } from "../../engine/types.js";
import { copyField } from "../controls/copy-field.js";
import { define } from "../define.js";
import type { Figure } from "./figure.js";
import { formulasSettled } from "./formula-drafts.js";
import { message } from "./message.js";
import { firstSeeds, passesIn, taskOf } from "./student-work.js";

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

export function goalInWords(runSet: RunSet, { conditions, step, seeds, passes_needed }: Exercise): string {
  const parts = conditions.map(({ key, relation, bound }) => `${labelOf(runSet, key)} ${RELATIONS[relation]} ${bound}`);
  const when = step ? ` after ${counted(step, runSet.description.step_name)}` : "";
  const every = seeds === 2 ? "both" : `all ${seeds}`;
  const howOften = seeds > 1 ? `, on ${passes_needed === seeds ? every : `${passes_needed} of ${seeds}`} seeds` : "";
  return `${parts.join(" and ")}${when}${howOften}.`;
}

/** Returns a fingerprint of everything that the result of a check depends on. */
function subjectOf(runSet: RunSet): string {
  const { exercise, edits } = runSet.description;
  return JSON.stringify([taskOf(runSet), exercise?.answer, edits.length]);
}

interface Check {
  subject: string;
  attempts: Attempt[];
  problem?: Problem;
}

class ExerciseCard extends HTMLElement {
  figure!: Figure;
  /** Whether the student's stored values are put back. The lab does not need that, because its address holds them. */
  restoresAnswer = false;
  /** The most recent check. It is shown only while the answer is the one that it judged. */
  #check?: Check;
  #seen?: { task: string; answer: string };
  #stop?: () => void;

  connectedCallback(): void {
    this.#stop = this.figure.listen(() => this.#update());
    this.#update();
  }

  disconnectedCallback(): void {
    this.#stop?.();
  }

  /** Stores each new answer, and brings back the stored work when an exercise opens. */
  #update(): void {
    const { runSet } = this.figure.player;
    if (!runSet?.description.exercise) return;
    const seen = this.#seen;
    const task = taskOf(runSet);
    const { answer } = runSet.description.exercise;
    this.#seen = { task, answer };
    if (task !== seen?.task) {
      const work = this.figure.exerciseStore.load(task);
      this.#check = work.check;
      const restores = this.restoresAnswer && !this.figure.isExerciseAuthor;
      if (restores && work.answer && work.answer !== answer) this.figure.change(work.answer);
    } else if (answer !== seen.answer) {
      this.figure.exerciseStore.save(task, { answer });
    }
    this.#render();
  }

  async #run(): Promise<void> {
    const { player } = this.figure;
    // A click on Check also submits the field that the student has just typed in, which may reopen the run.
    await formulasSettled(this.figure);
    await player.settled();
    const { runSet } = player;
    if (!runSet?.description.exercise) return;
    // While a field is refused, the run still has its earlier value, which the student does not mean to check.
    const refused = this.closest(".lab, .topodrape")?.querySelector(".parameter:has(.message)");
    if (refused) return refused.querySelector<HTMLElement>("input, textarea, select")?.focus();
    const { seeds, passes_needed, answer } = runSet.description.exercise;
    const check: Check = { subject: subjectOf(runSet), attempts: [] };
    const { host, id } = runSet.presetHandle;
    this.#check = check;
    try {
      for (const seed of this.figure.exerciseStore.seeds?.(seeds) ?? firstSeeds(seeds)) {
        this.#render();
        check.attempts.push(await host.attempt(id, seed));
        if (check !== this.#check) return;
      }
      const isSolved = passesIn(check.attempts) >= passes_needed;
      this.figure.exerciseStore.save(taskOf(runSet), { answer, check: { ...check, isSolved } });
    } catch (thrown) {
      if (runSet === player.runSet) check.problem = toProblem(thrown);
      else if (check === this.#check) this.#check = undefined;
    }
    this.#render();
  }

  #result(runSet: RunSet, { attempts, problem }: Check, { seeds, passes_needed }: Exercise) {
    const passes = passesIn(attempts);
    const isOver = attempts.length >= seeds;
    const isSolved = isOver && passes >= passes_needed;
    const seedOf = ({ seed, passed, values, failure }: Attempt) =>
      html`<li class=${passed ? "passed" : "failed"} title=${failure ?? nothing}>
        <b role="img" aria-label=${passed ? "Passed" : "Failed"}>${passed ? "✓" : "✗"}</b>
        <span>Seed ${seed}:</span> ${failure ? "stopped" : values.map((value) => rounded(value, 3)).join(", ")}
      </li>`;
    const verdict = `${isSolved ? "Solved" : "Not yet"}: ${passes} of ${counted(seeds, "seed")} met the goal.`;
    const link = this.figure.linkTo(runSet.description.link);
    // A lesson that gives out its own seeds also collects the answers itself.
    const isHandedInByLink = isSolved && !this.figure.exerciseStore.seeds;
    return html`<ol class="seeds">${attempts.map(seedOf)}</ol>
      <p role="status">${isOver ? html`<b>${verdict}</b>` : nothing}</p>
      ${message(problem)}
      ${isHandedInByLink ? html`<details><summary>Hand it in</summary>${copyField(link, "Your answer", "Copy your answer")}</details>` : nothing}`;
  }

  #render(): void {
    const { runSet } = this.figure.player;
    const exercise = runSet?.description.exercise;
    if (!runSet || !exercise) return;
    const check = this.#check?.subject === subjectOf(runSet) ? this.#check : undefined;
    const isBusy = check !== undefined && !check.problem && check.attempts.length < exercise.seeds;
    render(
      html`<div class="goal">
          <p><b>Goal:</b> ${goalInWords(runSet, exercise)}</p>
          <button type="button" class="primary" @click=${() => isBusy || this.#run()}>${isBusy ? "Checking…" : "Check"}</button>
        </div>
        ${check ? this.#result(runSet, check, exercise) : nothing}
        ${exercise.answer ? html`<button type="button" class="start-over" @click=${() => this.figure.change("handed_out=")}>Start over</button>` : nothing}`,
      this,
    );
  }
}

define("topodrape-exercise", ExerciseCard);

export function exerciseCard(figure: Figure, { restoresAnswer = false } = {}) {
  if (!figure.player.runSet?.description.exercise) return nothing;
  return html`<topodrape-exercise .figure=${figure} .restoresAnswer=${restoresAnswer}></topodrape-exercise>`;
}
