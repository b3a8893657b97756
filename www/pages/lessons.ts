// The course's table of contents, and the page of each lesson.

import "./pages.css";
import { html, nothing, render } from "lit";
import { keyed } from "lit/directives/keyed.js";
import glossary from "../content/glossary.md?glossary";
import type { TopodrapeFigure } from "../element.js";
import { loaded } from "../engine/problem.js";
import { printButton } from "../lesson/print-button.js";
import { showLesson } from "../lesson/show.js";
import { BrowserWork } from "../lesson/work.js";
import { type Figure, figureOfElement } from "../ui/figure/figure.js";
import { COURSE, type CourseLesson, clearing, progressIn } from "./course.js";

function showContents(root: HTMLElement, isMissing: boolean): void {
  const entry = (lesson: CourseLesson) =>
    html`<li><a href="#/lessons/${lesson.id}">
      <span class="number">${lesson.number}</span><span class="progress">${progressIn(lesson)}</span>
      <h2>${lesson.title}</h2><p>${lesson.lead}</p>
    </a></li>`;
  render(
    html`<div class="prose">
      <h1>Lessons</h1>
      ${isMissing ? html`<p class="message" role="alert">There is no lesson at that address. Choose a lesson from the list below.</p>` : nothing}
      <p class="lead">This course needs only linear algebra. In each lesson you make a prediction, watch a method learn, and solve an exercise that checks itself. The <a href="#/glossary">glossary</a> explains every term.</p>
      <p>If you teach, you can <a href="#/write">write a lesson of your own</a>, and hand it out with marks.</p>
      <ol class="course">${COURSE.map(entry)}</ol>
      ${clearing(COURSE, "Clear all my answers…", () => showContents(root, isMissing))}
    </div>`,
    root,
  );
}

function onward(lesson: CourseLesson | undefined, label: string) {
  if (!lesson) return html`<a href="#/lessons"><span>Course</span>All lessons</a>`;
  return html`<a href="#/lessons/${lesson.id}"><span>${label}</span>${lesson.title}</a>`;
}

async function showCourseLesson(root: HTMLElement, entry: CourseLesson, left: AbortSignal): Promise<void> {
  const lesson = await loaded("This lesson", entry.load());
  const work = new BrowserWork(entry.id);
  const replaced = new AbortController();
  const { signal } = replaced;
  const shown = showLesson(lesson, { glossary, work, signal, belowFigure: linkToLab });
  const print = printButton(shown, signal);
  const startOver = () => {
    replaced.abort();
    scrollTo(0, 0);
    showCourseLesson(root, entry, left);
  };
  const update = () => {
    const { number } = entry;
    const page = html`<article class="prose">
      <div class="lesson-head">
        <p class="kicker">Lesson ${number} of ${COURSE.length}</p>
        <span class="progress">${progressIn(entry)}</span>
        ${print}
      </div>
      ${shown.root}
      <nav class="onward" aria-label="Lessons">${onward(COURSE[number - 2], "Previous")}${onward(COURSE[number], "Next")}</nav>
      <p class="own-lesson"><a href="#/write/${entry.id}">Make this lesson your own</a> to change it for your class.</p>
      ${clearing([entry], "Clear my answers in this lesson…", startOver)}
    </article>`;
    if (!signal.aborted) render(keyed(shown, page), root);
  };
  if (left.aborted) return;
  left.addEventListener("abort", () => replaced.abort());
  work.addEventListener("change", update);
  document.title = `${lesson.title} · Topodrape`;
  update();
}

export async function show(root: HTMLElement, id: string, _: unknown, left: AbortSignal): Promise<void> {
  const entry = COURSE.find((it) => it.id === id);
  if (entry) await showCourseLesson(root, entry, left);
  else showContents(root, id !== "");
}

/** Returns a link that opens the figure in the lab, with the reader's current values and the lab's usual views. */
function linkToLab(figure: TopodrapeFigure): HTMLElement {
  const link = Object.assign(document.createElement("a"), { className: "to-lab", textContent: "Open in the lab" });
  const inner = figureOfElement.get(figure) as Figure;
  inner.linkTo = (preset) => new URL(`#${preset}`, location.href).href;
  link.href = `#${figure.preset}`;
  const follow = async () => {
    const preset = await inner.player
      .linkAsTuned("views=&controls=&sliders=&autoplay=&speed=&at=&stops=&stop=")
      .catch(() => undefined);
    if (preset) link.href = `#${preset}`;
  };
  figure.addEventListener("ready", follow);
  figure.addEventListener("change", follow);
  return link;
}
