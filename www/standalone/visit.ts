// One student's visit to a lesson that was handed out: the lesson, the score, and the way the answers reach the lecturer.

import { html, nothing, render } from "lit";
import { keyed } from "lit/directives/keyed.js";
import glossary from "../content/glossary.md?glossary";
import { toProblem } from "../engine/problem.js";
import { download } from "../export/download.js";
import { type Block, isTask, type Lesson } from "../lesson/format/lesson.js";
import { answerFileOf, identityOf, type Student } from "../lesson/marks/answer-file.js";
import { pointsInWords, scoreOf } from "../lesson/marks/score.js";
import { printButton } from "../lesson/print-button.js";
import { type ShownLesson, showLesson } from "../lesson/show.js";
import { BrowserWork } from "../lesson/work.js";
import type { Platform } from "./platform.js";

/** Work that is not a check, such as moving a slider, is reported once the student has paused for this long. */
const PAUSE_MS = 2000;

export interface VisitOptions {
  student: Student;
  platform?: Platform;
  /** Why the platform cannot be used, if there is a platform that refused to start. */
  refusal?: string;
  /** Is called when the student says that the name is wrong. */
  onOtherName?(): void;
}

const fileNameOf = (text: string) => text.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60);

export class Visit {
  #work: BrowserWork;
  #shown: ShownLesson;
  #print: HTMLElement;
  #ended = new AbortController();
  #refusal?: string;
  #pause?: number;

  constructor(
    private root: HTMLElement,
    private lesson: Lesson,
    private options: VisitOptions,
  ) {
    const { student, platform, refusal } = options;
    const { signal } = this.#ended;
    const identity = identityOf(student);
    // Work on a visit that does not count must not count on a later visit either.
    const purpose = platform?.isForCredit === false ? "\nfor no credit" : "";
    const work = new BrowserWork(`${lesson.title}\n${identity}${purpose}`, identity);
    if (platform) work.resumeFrom(platform.earlierWork);
    work.addEventListener("change", () => this.#onChange());
    work.addEventListener("check", (event) => this.#report((event as CustomEvent<Block>).detail));
    addEventListener("pagehide", () => this.#leave(), { signal });
    this.#work = work;
    this.#refusal = refusal;
    this.#shown = showLesson(lesson, { glossary, work, signal, isMarked: true });
    this.#print = printButton(this.#shown, signal);
    // The pages of Topodrape's site are not part of this file.
    for (const link of this.#shown.root.querySelectorAll("a[href^='#']:not([data-term])"))
      link.replaceWith(...link.childNodes);
    this.#report();
  }

  #onChange(): void {
    clearTimeout(this.#pause);
    this.#pause = window.setTimeout(() => this.#report(), PAUSE_MS);
    this.#render();
  }

  #report(checked?: Block): void {
    const { platform } = this.options;
    const refusals: string[] = [];
    const attempt = (call: () => void) => {
      try {
        call();
      } catch (thrown) {
        refusals.push(toProblem(thrown).message);
      }
    };
    clearTimeout(this.#pause);
    this.#pause = undefined;
    this.#work.refresh();
    // A refused entry in the log must not keep the mark from being sent.
    if (checked) attempt(() => platform?.log(checked, this.#work));
    attempt(() => platform?.report(this.#work));
    if (platform) {
      this.#refusal = refusals.at(-1);
      this.#work.save({ isDelivered: !this.#refusal });
    }
    this.#render();
  }

  /** A tab with nothing new reports nothing, because the student may have come further on another computer since. */
  #leave(): void {
    if (this.#pause !== undefined || this.#refusal) this.#report();
    this.options.platform?.finish();
  }

  #download(): void {
    const { student } = this.options;
    this.#work.refresh();
    const file = JSON.stringify(answerFileOf(this.lesson, student, this.#work), null, 1);
    const name = `${fileNameOf(`${this.lesson.title} ${student.name || student.id}`)}.answers.json`;
    download(name, new Blob([file], { type: "application/json" }));
  }

  #warning() {
    const { platform } = this.options;
    const retry = html`<button type="button" @click=${() => this.#report()}>Try again</button>`;
    const warning = (text: string, extra: unknown = nothing) =>
      html`<div class="message" role="alert"><p>${text}</p>${extra}</div>`;
    const advice = "Download your answers, and send the file to your lecturer.";
    if (this.#refusal) {
      return warning(`The course platform refused to store your work (${this.#refusal}). ${advice}`, platform && retry);
    }
    if (platform && !platform.isForCredit)
      return warning("The course platform does not count this visit toward your mark.");
    if (platform || this.#work.isStored) return nothing;
    return warning("This browser cannot keep your answers. Download them before you close the page.");
  }

  #bar() {
    const { student, platform, onOtherName } = this.options;
    const { points, most, percent } = scoreOf(this.lesson, (block) => Boolean(this.#work.of(block).solved));
    const isSaved = platform?.isForCredit && !this.#refusal;
    const earlier =
      platform && platform.bestPercent > percent ? ` Your earlier mark of ${platform.bestPercent}% stands.` : "";
    const changeName = () => {
      this.#ended.abort();
      onOtherName?.();
    };
    return html`<header class="visit">
      <div>
        <span class="student">${student.name || student.id}</span>
        ${onOtherName ? html`<button type="button" class="plain" @click=${changeName}>Not you?</button>` : nothing}
        <span class="score" role="status"><b>${points} of ${pointsInWords(most)}</b>${isSaved ? ", saved." : ""}${earlier}</span>
        <button type="button" class=${isSaved ? "" : "primary"} @click=${() => this.#download()}>Download my answers</button>
      </div>
      ${this.#warning()}
    </header>`;
  }

  #render(): void {
    const hasTasks = this.lesson.blocks.some(isTask);
    const handIn = html`<p class="help">When you have finished, choose <b>Download my answers</b>, and hand in that file.</p>`;
    const page = html`${hasTasks ? this.#bar() : nothing}
      <article class="prose">
        <div class="lesson-head">${hasTasks && !this.options.platform ? handIn : nothing}${this.#print}</div>
        ${this.#shown.root}
      </article>`;
    if (!this.#ended.signal.aborted) render(keyed(this, page), this.root);
  }
}
