// A method's note: its rule, what to watch for, and after a single step that step's own numbers.

import { valueIn } from "../engine/run-data.js";
import { rounded } from "../engine/text.js";
import { define } from "./define.js";
import type { Figure } from "./figure.js";

const notes = import.meta.glob<string>("../content/notes/*.md", { import: "default", eager: true });

/** Enough for a student's hand calculation to agree. */
const DIGITS = 5;

function written(numbers: number[]): string {
  const shown = numbers.slice(0, 2).map((value) => rounded(value, DIGITS));
  return numbers.length === 1 ? shown[0] : `(${shown.join(", ")}${numbers.length > 2 ? ", …" : ""})`;
}

class RuleCard extends HTMLElement {
  figure!: Figure;
  #algorithm?: string;
  #stop?: () => void;

  connectedCallback(): void {
    this.#stop = this.figure.listen(() => this.#update());
    this.#update();
  }

  disconnectedCallback(): void {
    this.#stop?.();
  }

  #show(algorithm: string): void {
    this.#algorithm = algorithm;
    this.innerHTML = notes[`../content/notes/${algorithm}.md`] ?? "";
    const subject = Object.assign(document.createElement("p"), { className: "subject" });
    this.querySelector(".worked")?.prepend(subject);
  }

  #update(): void {
    const [run] = this.figure.player.runs;
    if (!run) return;
    if (run.description.algorithm !== this.#algorithm) this.#show(run.description.algorithm);
    const worked = this.querySelector<HTMLElement>(".worked");
    // A value that was changed since then holds from the next step on.
    const used = run.frame.last_move?.values ?? [];
    for (const part of this.querySelectorAll<HTMLElement>("[data-when]")) {
      const [key, wanted] = (part.dataset.when as string).split("=");
      part.hidden = String(valueIn(worked?.contains(part) ? used : run.frame.values, key)) !== wanted;
    }
    const { last_move: move, step, finished } = run.frame;
    const { unit } = run.answers;
    if (!worked) return;
    const wasHidden = worked.hidden;
    worked.hidden = !(this.figure.viewState.paused && move && !finished && unit?.worked_step.length);
    if (worked.hidden || !unit) return;
    const numbers = new Map(unit.worked_step);
    for (const slot of worked.querySelectorAll<HTMLElement>("[data-value]")) {
      const name = slot.dataset.value as string;
      slot.textContent = written(numbers.get(name) ?? [Number(valueIn(used, name))]);
    }
    const role =
      unit.unit === move?.winner
        ? "the ringed winner for the sample at the cross. Halos show its neighborhood, and strokes each move. Point at another for its numbers"
        : `beside winner ${move?.winner}`;
    const scaled = run.scene.is_table ? " The numbers are in scaled units." : "";
    (worked.firstElementChild as HTMLElement).textContent =
      `Step ${step} for ${run.frame.lattice ? "neuron" : "unit"} ${unit.unit}, ${role}.${scaled}`;
    if (wasHidden) this.dispatchEvent(new Event("worked", { bubbles: true }));
  }
}

define("topodrape-rule", RuleCard);
