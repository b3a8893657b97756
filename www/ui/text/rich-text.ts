// Shows a text with formulas and colored terms. Nothing in the text is ever parsed as HTML.

import { html } from "lit";
import { classOfSymbol, symbolNamed } from "../../views/symbols.js";
import { define } from "../define.js";
import { latexOptions, partsOf, type TextPart } from "./markup.js";

/** A formula shows its source until the typesetter has loaded, and keeps showing the source if it has a mistake. */
class Formula extends HTMLElement {
  #latex?: string;

  set latex(latex: string) {
    if (latex === this.#latex) return;
    this.#latex = latex;
    this.textContent = latex;
    this.#typeset(latex).catch(() => {
      if (latex === this.#latex) this.textContent = `$${latex}$`;
    });
  }

  async #typeset(latex: string): Promise<void> {
    const { default: temml } = await import("temml");
    if (latex === this.#latex) temml.render(latex, this, latexOptions(latex, false));
  }
}

define("topodrape-math", Formula);

function shown(part: TextPart) {
  if (part.kind === "text") return part.text;
  if (part.kind === "formula") return html`<topodrape-math .latex=${part.latex}></topodrape-math>`;
  const symbol = symbolNamed(part.term);
  return symbol ? html`<span class=${classOfSymbol(symbol)}>${part.words}</span>` : part.words;
}

export const richText = (text: string) => partsOf(text).map(shown);
