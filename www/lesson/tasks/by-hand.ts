// A step by hand: the student carries out one step on a small instance of their own, and the core marks the answer.

import { html, nothing, render } from "lit";
import { live } from "lit/directives/live.js";
import { type RemoteHost, withHost } from "../../engine/host/pool.js";
import { toProblem } from "../../engine/problem.js";
import type { ByHandInstance, ByHandMark, Problem } from "../../engine/types.js";
import { message } from "../../ui/figure/message.js";
import { richText } from "../../ui/text/rich-text.js";
import type { ByHandBlock } from "../format/lesson.js";
import { instanceSeed } from "../marks/seeds.js";
import { type LessonWork, recordAnswer } from "../work.js";
import { onGrid, type Point, plotOf } from "./by-hand-plot.js";

const INSTRUCTIONS = {
  winner: "Click the unit, or reach it with Tab and press Enter.",
  move: "Drag the blue unit to its new place, or type the place. A small error is accepted.",
  radius: "",
};

function coordinates({ names, centers, radii, points }: ByHandInstance) {
  const pair = (point: Point) => `(${point.join(",\u00a0")})`;
  const unit = (name: string, at: number) =>
    html`<li><b>${name}</b> ${pair(centers[at])}${radii.length ? html`, <span class="symbol-radius">radius ${radii[at]}</span>` : nothing}</li>`;
  return html`<ul class="coordinates" aria-label="The units">${names.map(unit)}</ul>
    ${points.length ? html`<p class="help">The points are ${points.map(pair).join(", ")}.</p>` : nothing}`;
}

export class StepByHand {
  readonly root = Object.assign(document.createElement("div"), { className: "by-hand" });
  #instance?: ByHandInstance;
  #mark?: ByHandMark;
  #place?: Point;
  #problem?: Problem;
  #isBusy = false;
  /** The number of the instance that is shown. */
  #attempt = 0;

  constructor(
    private block: ByHandBlock,
    private work: LessonWork,
  ) {
    this.#open();
  }

  get #question(): [preset: string, ask: string, seed: number] {
    const { block, work } = this;
    return [block.preset, block.ask, instanceSeed(work.student, block, this.#attempt)];
  }

  /** Fetches the current instance, with its mark if the student has already answered. */
  #open(): Promise<void> {
    return this.#consult(async (host) => {
      const { answer, attempt = 0 } = this.work.of(this.block);
      this.#attempt = attempt;
      const instance = await host.byHandInstance(...this.#question);
      this.#mark = answer ? await host.byHandMark(...this.#question, answer) : undefined;
      this.#instance = instance;
      const given = answer?.split(",").map(Number) as Point | undefined;
      this.#place = instance.ask === "move" ? (given ?? instance.centers[instance.asked ?? 0]) : undefined;
    });
  }

  async #answer(answer: string): Promise<void> {
    if (this.#mark) return;
    this.work.refresh();
    const { attempt = 0, answer: given } = this.work.of(this.block);
    // Another tab has answered this instance, and has shown its solution.
    if (attempt !== this.#attempt || given !== undefined) return this.#open();
    await this.#consult(async (host) => {
      this.#mark = await host.byHandMark(...this.#question, answer);
      recordAnswer(this.work, this.block, answer, this.#mark.is_right);
    });
    this.root.querySelector<HTMLElement>(".another")?.focus({ preventScroll: true });
  }

  /** The explanation gives the answer away, so another try gets other numbers. */
  async #tryAnother(): Promise<void> {
    if (this.#isBusy) return;
    this.work.refresh();
    this.work.update(this.block, { attempt: (this.work.of(this.block).attempt ?? 0) + 1, answer: undefined });
    await this.#open();
    this.root.querySelector<HTMLElement>(".prompt")?.focus({ preventScroll: true });
  }

  async #consult(work: (host: RemoteHost) => Promise<void>): Promise<void> {
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.#problem = await withHost(work).then(() => undefined, toProblem);
    this.#isBusy = false;
    this.#render();
  }

  #moveTo(place: Point): void {
    if (this.#mark) return;
    this.#place = place;
    this.#render();
  }

  #controls(instance: ByHandInstance) {
    const place = this.#place;
    if (instance.ask === "radius") {
      const button = (answer: string) =>
        html`<button type="button" @click=${() => this.#answer(answer)}>The radius ${answer}</button>`;
      return html`<div class="answer">${button("grows")}${button("shrinks")}</div>`;
    }
    if (!place) return nothing;
    const field = (name: string, axis: number) => {
      const onInput = ({ target }: Event) => {
        const { valueAsNumber, value } = target as HTMLInputElement;
        if (value) this.#moveTo((this.#place ?? place).with(axis, valueAsNumber) as Point);
      };
      const onChange = () => this.#moveTo(onGrid(instance, this.#place ?? place));
      return html`<label>${name} <input type="number" step="any" required .valueAsNumber=${live(place[axis])} @input=${onInput} @change=${onChange} /></label>`;
    };
    const check = () => this.#answer(String(this.#place));
    return html`<div class="answer" @keydown=${({ key }: KeyboardEvent) => key === "Enter" && check()}>
      ${field("x", 0)}${field("y", 1)}<button type="button" class="primary" @click=${check}>Check</button>
    </div>`;
  }

  #verdict({ is_right, explanation, target }: ByHandMark) {
    return html`<p><b>${is_right ? "That is right." : "Not quite."}</b> ${richText(explanation)}${target ? " The small dot marks that place." : ""}</p>`;
  }

  #render(): void {
    const instance = this.#instance;
    const mark = this.#mark;
    const retry = html`<button type="button" @click=${() => this.#open()}>Try again</button>`;
    if (!instance) return void render(message(this.#problem, undefined, retry), this.root);
    const plot = plotOf({
      instance,
      mark,
      chosen: this.work.of(this.block).answer,
      place: this.#place,
      onChoose: (name) => this.#answer(name),
      onPlace: (place) => this.#moveTo(place),
      onCheck: () => this.#answer(String(this.#place)),
    });
    const another = html`<button type="button" class="another ${mark?.is_right ? "" : "primary"}" @click=${() => this.#tryAnother()}>Try other numbers</button>`;
    render(
      html`<div class="given"><p class="prompt" tabindex="-1">${richText(instance.prompt)}</p>${coordinates(instance)}</div>
        ${plot}
        <div class="working">
          ${mark ? nothing : html`<p class="help">${INSTRUCTIONS[instance.ask]}</p>${this.#controls(instance)}`}
        </div>
        <div class="outcome">
          <div class="verdict" role="status">${mark ? this.#verdict(mark) : nothing}</div>
          ${mark ? another : nothing}${message(this.#problem)}
        </div>`,
      this.root,
    );
  }
}
