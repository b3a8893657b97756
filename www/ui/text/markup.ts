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
/** A few nested definitions expand to gigabytes, so these commands are made undefined. */
const DEFINITIONS = "def gdef edef xdef let futurelet global newcommand renewcommand providecommand".split(" ");
const LONGEST_FORMULA = 3000;

/** Returns the options with which to typeset a formula. This throws if the formula is too long. */
export function latexOptions(latex: string, displayMode: boolean): Options {
  if (latex.length > LONGEST_FORMULA) throw new Error(`A formula can have at most ${LONGEST_FORMULA} characters`);
  const refused = DEFINITIONS.map((command) => [`\\${command}`, "\\DefinitionsAreNotAllowed"]);
  const colors = SYMBOLS.map((symbol) => [`\\${symbol}`, `\\class{${classOfSymbol(symbol)}}{#1}`]);
  const references = CROSS_REFERENCES.map((command) => [command, "\\text{#1}"]);
  return {
    displayMode,
    throwOnError: true,
    maxSize: [10, 100],
    macros: Object.fromEntries([...colors, ...references, ...refused]),
    trust: (context: { command: string; class?: string }) =>
      context.command === "\\class" && SYMBOL_CLASSES.includes(context.class ?? ""),
  };
}
