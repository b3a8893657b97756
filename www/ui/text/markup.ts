// The markup of a figure's texts: `$…$` is a formula, and `[[term]]` or `[[term|words]]` is a term. The texts come from
// links, so a formula may do nothing but typeset.

import type { Options } from "temml";
import { classOfSymbol, SYMBOLS } from "../../views/symbols.js";

export type TextPart =
  { kind: "text"; text: string } | { kind: "formula"; latex: string } | { kind: "term"; term: string; words: string };

export const TERM = /\[\[([^[\]|]+)(?:\|([^[\]]+))?\]\]/g;
/** As in Pandoc, a formula has no space just inside its dollar signs and no digit after them, so "$5 or $10" is text. */
const FORMULA = /\$(?!\s)([^$]+)(?<!\s)\$(?!\d)/g;
const MARKUP = new RegExp(`${FORMULA.source}|${TERM.source}`, "g");

export function partsOf(text: string): TextPart[] {
  const parts: TextPart[] = [];
  let end = 0;
  for (const { 0: whole, 1: latex, 2: term, 3: words, index } of text.matchAll(MARKUP)) {
    parts.push({ kind: "text", text: text.slice(end, index) });
    parts.push(latex ? { kind: "formula", latex } : { kind: "term", term, words: words ?? term });
    end = index + whole.length;
  }
  return [...parts, { kind: "text", text: text.slice(end) }];
}

const SYMBOL_CLASSES = SYMBOLS.map(classOfSymbol);
/** These commands would write links and ids into the page. */
const CROSS_REFERENCES = ["\\ref", "\\eqref", "\\label"];

/** Returns fresh options for each formula, because Temml adds a formula's own definitions to `macros`. */
export function latexOptions(displayMode: boolean): Options {
  const colors = SYMBOLS.map((symbol) => [`\\${symbol}`, `\\class{${classOfSymbol(symbol)}}{#1}`]);
  const references = CROSS_REFERENCES.map((command) => [command, "\\text{#1}"]);
  return {
    displayMode,
    throwOnError: true,
    maxSize: [10, 100],
    macros: Object.fromEntries([...colors, ...references]),
    trust: (context: { command: string; class?: string }) =>
      context.command === "\\class" && SYMBOL_CLASSES.includes(context.class ?? ""),
  };
}
