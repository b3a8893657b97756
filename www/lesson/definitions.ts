// Shows a term's definition below the paragraph in which the reader clicked the term.

import { html, render } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { iconButton } from "../ui/controls/icons.js";
import type { Glossary } from "./format/lesson.js";

export function showDefinitionsIn(root: HTMLElement, glossary: Glossary): void {
  const note = Object.assign(document.createElement("div"), { className: "definition", role: "note", tabIndex: -1 });
  let opener: HTMLElement | undefined;
  const close = () => {
    note.remove();
    opener?.focus();
    opener = undefined;
  };
  note.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  root.addEventListener("click", (event) => {
    const link = (event.target as Element).closest<HTMLElement>("a[data-term]");
    const slug = link?.dataset.term ?? "";
    if (!link || !Object.hasOwn(glossary, slug)) return;
    event.preventDefault();
    if (link === opener) return close();
    // A term inside a definition replaces that definition.
    if (!note.contains(link)) {
      opener = link;
      (link.closest("table, ul, ol, p, h1, h2, h3") ?? link).after(note);
    }
    const { term, html: definition } = glossary[slug];
    render(
      html`<div><b>${term}</b>${unsafeHTML(definition)}</div>${iconButton("close", "Close the definition", close)}`,
      note,
    );
    note.focus();
  });
}
