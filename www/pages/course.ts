// The lessons of the course, and the reader's progress in them. Each lesson is a Markdown file in www/content/lessons.

import { html, nothing } from "lit";
import type { Lesson } from "../lesson/format/lesson.js";
import { BrowserWork } from "../lesson/work.js";

interface Summary {
  title: string;
  lead: string;
  /** The ids of the lesson's tasks. */
  tasks: string[];
}

export interface CourseLesson extends Summary {
  id: string;
  /** The name of the Markdown file. */
  file: string;
  number: number;
  load(): Promise<Lesson>;
}

const loaders = import.meta.glob<Lesson>("../content/lessons/*.md", { query: "?lesson", import: "default" });
const summaries = import.meta.glob<Summary>("../content/lessons/*.md", {
  query: "?summary",
  import: "default",
  eager: true,
});

/** A lesson's file name consists of its number in the course and its id. */
export const COURSE: CourseLesson[] = Object.keys(loaders)
  .sort()
  .map((path, at) => ({
    ...summaries[path],
    id: path.replace(/.*\/\d+-|\.md$/g, ""),
    file: path.replace(/.*\//, ""),
    number: at + 1,
    load: loaders[path],
  }));

/** Says how far the reader has come. A prediction counts once it is made, because a wrong guess teaches too. */
export function progressIn({ id, tasks }: CourseLesson): string {
  const work = new BrowserWork(id);
  const done = tasks.filter((task) => work.of({ id: task }).isDone).length;
  if (done === 0) return work.hasBegun ? "Begun" : "";
  return done === tasks.length ? "Finished" : `${done} of ${tasks.length} tasks done`;
}

/** Offers to clear the stored work on some lessons. A second click confirms, because the answers cannot be brought back. */
export function clearing(lessons: CourseLesson[], label: string, onCleared: () => void) {
  const works = lessons.map(({ id }) => new BrowserWork(id)).filter((work) => work.hasBegun);
  const clear = () => {
    for (const work of works) work.clear();
    onCleared();
  };
  if (!works.length) return nothing;
  return html`<details class="clearing"><summary>${label}</summary>
    <p>Your answers are stored in this browser only, and cannot be brought back.</p>
    <button type="button" @click=${clear}>Yes, clear them</button>
  </details>`;
}
