// What of the paper reproduces, and what does not: the page of the manual, on the site.

import "./pages.css";
import { html, render } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import text from "../../docs/reproduction.md";

export function show(root: HTMLElement): void {
  render(html`<article class="prose manual">${unsafeHTML(text)}</article>`, root);
  // The address names runs and pages here, and the rest of the manual is not on the site.
  for (const link of root.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  for (const block of root.querySelectorAll<HTMLElement>("table, pre")) block.tabIndex = 0;
}
