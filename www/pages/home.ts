// The home page below its top section. The top section is in index.html, so that it shows before any script has run.

import "./pages.css";
import { html, render } from "lit";
import glossary from "../content/glossary.md?glossary";
import home from "../content/home.md?lesson";
import { showLesson } from "../lesson/show.js";
import { BrowserWork } from "../lesson/work.js";

/** Sets each idea, which is a heading with its text, beside the figure that follows the text. */
function arrangeIdeas(lesson: HTMLElement): void {
  let words = document.createElement("div");
  for (const part of [...lesson.children]) {
    if (!part.matches(".block")) {
      words.append(part);
      continue;
    }
    const idea = Object.assign(document.createElement("section"), { className: "idea" });
    idea.append(words, part);
    lesson.append(idea);
    words = document.createElement("div");
  }
  lesson.append(words);
}

export function show(root: HTMLElement, _: string, pickTable: () => void, signal: AbortSignal): void {
  const ideas = showLesson(home, { glossary, work: new BrowserWork("home"), signal }).root;
  arrangeIdeas(ideas);
  render(
    html`${ideas}
      <section class="closing">
        <h2>Now your own table</h2>
        <p>Each row of a spreadsheet is a sample. <b>Drop a CSV or Excel file on this page</b>, and see which of its rows belong together. The file never leaves your browser.</p>
        <div class="ways">
          <button type="button" class="primary" @click=${pickTable}>Choose a table…</button>
          <a class="way" href="#/lessons">Take the course</a>
          <a class="way" href="#/gallery">Browse the gallery</a>
        </div>
      </section>`,
    root,
  );
}
