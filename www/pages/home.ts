// The home page below its top section. The top section is in index.html, so that it shows before any script has run.

import "./pages.css";
import { html, render } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import text from "../content/home.md";
import "../element.js";

/** Each idea is a heading with its text, followed by one figure. */
const IDEAS = text.split(/(?=<h2)/).map((idea) => idea.split(/(?=<div class="figure">)/));

export function show(root: HTMLElement, _: string, pickTable: () => void): void {
  const idea = ([words, figure]: string[]) =>
    html`<section class="idea"><div>${unsafeHTML(words)}</div>${unsafeHTML(figure)}</section>`;
  render(
    html`${IDEAS.map(idea)}
      <section class="closing">
        <h2>Now your own table</h2>
        <p>Each row of a spreadsheet is a sample. <b>Drop a CSV or Excel file on this page</b>, and see which of its rows belong together. It never leaves your browser.</p>
        <div class="ways">
          <button type="button" class="primary" @click=${pickTable}>Choose a table…</button>
          <a class="way" href="#/lessons">Take the course</a>
          <a class="way" href="#/gallery">Browse the gallery</a>
        </div>
      </section>`,
    root,
  );
}
