import "./pages.css";
import { html, render } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import glossary from "../content/glossary.md?glossary";

/** Shows every term, and scrolls to the term whose slug the address names. */
export function show(root: HTMLElement, sought: string): void {
  const entries = Object.entries(glossary).sort(([, a], [, b]) => a.term.localeCompare(b.term, "en"));
  render(
    html`<article class="prose">
      <h1>Glossary</h1>
      <p>These are the terms that the <a href="#/lessons">lessons</a> use.</p>
      <dl class="glossary lesson">
        ${entries.map(([slug, it]) => html`<dt class=${encodeURI(slug) === sought ? "sought" : ""}>${it.term}</dt><dd>${unsafeHTML(it.html)}</dd>`)}
      </dl>
    </article>`,
    root,
  );
  root.querySelector(".sought")?.scrollIntoView();
}
