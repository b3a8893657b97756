// The pages of the course. Each lesson is a Markdown file, with figures in the format that scripts/markdown.js reads.

import "./pages.css";
import { html, nothing, render } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import "../element.js";
import type { TopodrapeFigure } from "../element.js";
import { type Figure, figureOfElement } from "../ui/figure/figure.js";

const texts = import.meta.glob<string>("../content/lessons/*.md", { import: "default", eager: true });
const titles = import.meta.glob<[string, string]>("../content/lessons/*.md", {
  query: "?title",
  import: "default",
  eager: true,
});

/** A lesson's file name consists of its number in the course and its id. */
const LESSONS = Object.keys(texts)
  .sort()
  .map((path, at) => ({
    id: path.replace(/.*\/\d+-|\.md$/g, ""),
    number: at + 1,
    title: titles[path][0],
    lead: titles[path][1],
    text: texts[path],
  }));

type Lesson = (typeof LESSONS)[number];

function contents(missing: boolean) {
  const entry = ({ id, number, title, lead }: Lesson) =>
    html`<li><a href="#/lessons/${id}"><span class="number">${number}</span><h2>${title}</h2><p>${lead}</p></a></li>`;
  return html`<div class="prose">
    <h1>Lessons</h1>
    ${missing ? html`<p class="message" role="alert">There is no lesson at that address. Choose a lesson from the list below.</p>` : nothing}
    <p class="lead">A short course, from quantizing a cloud of points to reading a t-SNE map. Every figure is computed as you watch, and every lesson ends in an exercise that checks itself.</p>
    <ol class="course">${LESSONS.map(entry)}</ol>
  </div>`;
}

function lessonPage({ number, text }: Lesson) {
  const link = (lesson: Lesson | undefined, label: string) =>
    lesson
      ? html`<a href="#/lessons/${lesson.id}"><span>${label}</span>${lesson.title}</a>`
      : html`<a href="#/lessons"><span>Course</span>All lessons</a>`;
  return html`<article class="prose">
    <p class="kicker">Lesson ${number} of ${LESSONS.length}</p>
    ${unsafeHTML(text)}
    <nav class="onward" aria-label="Lessons">${link(LESSONS[number - 2], "Previous")}${link(LESSONS[number], "Next")}</nav>
  </article>`;
}

export function show(root: HTMLElement, id: string): void {
  const lesson = LESSONS.find((it) => it.id === id);
  render(lesson ? lessonPage(lesson) : contents(id !== ""), root);
  for (const figure of root.querySelectorAll("topodrape-figure")) figure.after(linkToLab(figure));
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
