// A prediction: the reader commits to an answer, and only then does the figure play.

import { html, nothing, render } from "lit";
import type { Figure } from "../../ui/figure/figure.js";
import { richText } from "../../ui/text/rich-text.js";
import type { PredictionBlock } from "../format/lesson.js";
import { type LessonWork, recordAnswer } from "../work.js";

export class Prediction {
  readonly question = Object.assign(document.createElement("div"), { className: "question" });
  readonly verdict = Object.assign(document.createElement("div"), { className: "verdict", role: "status" });
  /** Whether the figure is still playing after the reader's choice. The verdict waits for the figure. */
  #isPlaying = false;

  constructor(
    private block: PredictionBlock,
    private work: LessonWork,
    private figure: Figure,
    private element: HTMLElement,
  ) {
    figure.player.waitsAtStart = this.#choice === undefined;
    this.#render();
  }

  get #choice(): number | undefined {
    const { answer } = this.work.of(this.block);
    return answer === undefined ? undefined : Number(answer);
  }

  async #choose(choice: number): Promise<void> {
    if (!this.figure.isLocked) return;
    // A choice that was made in another tab stands.
    this.work.refresh();
    if (this.#choice === undefined) recordAnswer(this.work, this.block, String(choice), choice === this.block.right);
    this.#isPlaying = true;
    this.#render();
    this.figure.player.waitsAtStart = false;
    this.figure.emit("view");
    // A figure plays only while it can be seen.
    this.element.scrollIntoView({ block: "nearest", behavior: this.figure.player.mayAutoplay ? "smooth" : "auto" });
    await this.#play();
    this.#isPlaying = false;
    this.#render();
  }

  async #play(): Promise<void> {
    const { player, story } = this.figure;
    await this.#until(() => player.runSet !== undefined || player.problem !== undefined);
    if (story.stops.length > 1) await story.go(1);
    else if (player.mayAutoplay) player.play();
    else await player.seek(Infinity);
    await this.#until(() => !player.moving);
  }

  #until(isMet: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      const look = () => {
        if (!isMet()) return;
        stop();
        resolve();
      };
      const stop = this.figure.listen(look);
      look();
    });
  }

  #render(): void {
    const { question, choices, right, explanation } = this.block;
    const choice = this.#choice;
    const isShown = choice !== undefined && !this.#isPlaying;
    const outcomeOf = (at: number) => (isShown && at === right ? "right" : isShown && at === choice ? "wrong" : "");
    const button = (text: string, at: number) =>
      html`<button type="button" class=${outcomeOf(at)} aria-pressed=${at === choice} aria-disabled=${choice !== undefined} @click=${() => this.#choose(at)}>
        <span>${richText(text)}</span>
      </button>`;
    render(
      html`<p>${richText(question)}</p><div class="choices" role="group" aria-label="Your prediction">${choices.map(button)}</div>`,
      this.question,
    );
    const opening =
      choice === right ? html`<b>You predicted it.</b>` : html`<b>The answer is:</b> ${richText(choices[right])}`;
    render(isShown ? html`<p>${opening} ${richText(explanation)}</p>` : nothing, this.verdict);
  }
}
