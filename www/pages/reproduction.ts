// Shows the manual's page about which results of the paper we can reproduce.

import "./pages.css";
import { html, render } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import text from "../../docs/reproduction.md";

export function show(root: HTMLElement): void {
  render(html`<article class="prose manual">${unsafeHTML(text)}</article>`, root);
  // Links become plain text. The URL's fragment selects runs and pages here, and the site lacks the rest of the manual.
  for (const link of root.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  const table1 = [...root.querySelectorAll("h2")].find((heading) => heading.textContent === "Table 1");
  table1?.insertAdjacentHTML("afterend", '<p><a href="#/table1">Compute Table 1 in your browser.</a></p>');
  for (const block of root.querySelectorAll<HTMLElement>("table, pre")) block.tabIndex = 0;
}
