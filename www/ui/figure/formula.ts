// The control for a formula shows the typed text, and below it the formula that the run uses.

import { html, nothing, render } from "lit";
import { live } from "lit/directives/live.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { prefixed } from "../../engine/run-data.js";
import type { Parameter } from "../../engine/types.js";
import { targetValue } from "../controls/play-bar.js";
import { define } from "../define.js";
import type { Figure } from "./figure.js";
import { type Draft, draftsOf, slipIn } from "./formula-drafts.js";
import { message, messageFor } from "./message.js";

const CHARACTERS_PER_ROW = 26;

interface Subject {
  figure: Figure;
  parameter: Parameter;
  /** The formula that the run uses. */
  formula: string;
  prefix: string;
}

class FormulaField extends HTMLElement {
  #subject!: Subject;
  #stop?: () => void;

  set subject(subject: Subject) {
    this.#subject = subject;
    const draft = this.#draft;
    // A formula that was set in another way, such as by going back, replaces the draft, unless the user is typing.
    if (draft && this.querySelector("textarea:focus")) draft.replaces = subject.formula;
    if (draft && draft.replaces !== subject.formula) draftsOf(subject.figure).delete(this.#key);
    this.#render();
  }

  connectedCallback(): void {
    this.#stop = this.#subject.figure.listen((event) => event === "view" && this.#render());
  }

  disconnectedCallback(): void {
    this.#stop?.();
  }

  get #key(): string {
    return this.#subject.prefix + this.#subject.parameter.key;
  }

  get #draft(): Draft | undefined {
    return draftsOf(this.#subject.figure).get(this.#key);
  }

  get #run() {
    const { figure, prefix } = this.#subject;
    return figure.player.runs.find((run) => run.prefix === prefix) ?? figure.player.runs[0];
  }

  #type = (event: Event): void => {
    const { figure, formula } = this.#subject;
    draftsOf(figure).set(this.#key, { text: targetValue(event), replaces: formula, problem: this.#draft?.problem });
    this.#render();
  };

  #submit = (): void => {
    const draft = this.#draft;
    if (draft) draft.submission ??= this.#apply(draft);
  };

  #onKey = (event: KeyboardEvent): void => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    this.#submit();
  };

  async #apply(draft: Draft): Promise<void> {
    const { figure, parameter, prefix } = this.#subject;
    const key = this.#key;
    const change = `${parameter.key}=${encodeURIComponent(draft.text.replaceAll("\n", " "))}`;
    draft.problem = await slipIn(figure, this.#run.description.algorithm, change);
    if (!draft.problem) {
      await figure.change(prefix + change, key);
      const wasRefused = figure.cause === key && figure.player.problem;
      if (!wasRefused && draftsOf(figure).get(key) === draft) draftsOf(figure).delete(key);
    }
    this.#render();
    this.querySelector(".message")?.scrollIntoView({ block: "nearest" });
  }

  #discard(): void {
    draftsOf(this.#subject.figure).delete(this.#key);
    this.#render();
  }

  #slip() {
    const { figure, prefix, formula } = this.#subject;
    const fix = (changes: string) => {
      this.#discard();
      figure.change(prefixed(changes, prefix), this.#key);
    };
    const undo = html`<button type="button" @click=${() => this.#discard()}>Undo my typing</button>
      <small>The run still uses <code>${formula}</code></small>`;
    return message(this.#draft?.problem, fix, undo);
  }

  #render(): void {
    const { figure, parameter, formula } = this.#subject;
    const id = `parameter-${this.#key}`;
    const { text = formula, problem } = this.#draft ?? {};
    const [, mathml = ""] = this.#run?.description.formulas.find(([key]) => key === parameter.key) ?? [];
    const isTypeset = !problem && /[*/^(]/.test(formula);
    const content = html`<label for=${id}>${parameter.label} =</label>
      <textarea id=${id} rows=${Math.ceil(text.length / CHARACTERS_PER_ROW) || 1} spellcheck="false" autocapitalize="off"
        aria-describedby="${id}-help" aria-invalid=${Boolean(problem)} .value=${live(text)}
        @input=${this.#type} @change=${this.#submit} @blur=${this.#submit} @keydown=${this.#onKey}></textarea>
      ${this.#slip()}${messageFor(figure, this.#key)}
      ${isTypeset ? html`<div class="typeset" tabindex="0">${unsafeHTML(mathml)}</div>` : nothing}
      <p class="help" id="${id}-help">${parameter.help}</p>`;
    render(content, this);
  }
}

define("topodrape-formula", FormulaField);

export function formulaControl(figure: Figure, parameter: Parameter, formula: string, prefix: string) {
  return html`<topodrape-formula class="parameter formula" .subject=${{ figure, parameter, formula, prefix }}></topodrape-formula>`;
}
