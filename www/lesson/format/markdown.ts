// Converts Markdown with formulas and glossary terms to HTML. Formulas become MathML, so the page needs no typesetter
// for them.

import type { Nodes, PhrasingContent, Root } from "mdast";
import { findAndReplace } from "mdast-util-find-and-replace";
import rehypeRaw from "rehype-raw";
import rehypeSanitize from "rehype-sanitize";
import rehypeStringify from "rehype-stringify";
import remarkGfm from "remark-gfm";
import remarkMath from "remark-math";
import remarkParse from "remark-parse";
import remarkRehype from "remark-rehype";
import temml from "temml";
import { unified } from "unified";
import { visit } from "unist-util-visit";
import { latexOptions, partsOf, TERM } from "../../ui/text/markup.js";
import { classOfSymbol, symbolNamed } from "../../views/symbols.js";
import { ALLOWED } from "./allowed.js";
import type { Mistake } from "./lesson.js";

const parser = unified().use(remarkParse).use(remarkGfm).use(remarkMath);
const converter = () => unified().use(remarkRehype, { allowDangerousHtml: true }).use(rehypeRaw);
const writers = {
  trusted: converter().use(rehypeStringify),
  sanitized: converter().use(rehypeSanitize, ALLOWED).use(rehypeStringify),
};

export const lineOf = (node: Nodes): number => node.position?.start.line ?? 1;

export const slugOf = (term: string): string =>
  term
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "-");

/** Returns a formula as MathML, or nothing if the formula has a mistake. */
export function typeset(latex: string, isDisplayed: boolean, line: number, mistakes: Mistake[]): string {
  try {
    return temml.renderToString(latex, latexOptions(latex, isDisplayed));
  } catch (thrown) {
    const reason = (thrown as Error).message.replace(/^\s*(ParseError:)?\s*|( at (position|end)[\s\S]*)/g, "");
    mistakes.push({ line, message: `The formula “${latex.slice(0, 60)}” cannot be typeset: ${reason}.` });
    return "";
  }
}

export function parse(markdown: string, mistakes: Mistake[]): Root {
  const source = markdown.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const tree = parser.parse(source);
  visit(tree, (node, index = 0, parent) => {
    if (!parent || (node.type !== "math" && node.type !== "inlineMath")) return;
    const { start, end } = node.position ?? {};
    const written = source.slice(start?.offset, end?.offset);
    const isDisplayed = written.startsWith("$$");
    const isFormula =
      isDisplayed || partsOf(written + source.charAt(end?.offset ?? 0)).some((it) => it.kind === "formula");
    const mathml = isFormula && typeset(node.value, isDisplayed, lineOf(node), mistakes);
    const value = isDisplayed ? `<span class="displayed">${mathml}</span>` : mathml;
    const { position } = node;
    parent.children[index] = mathml
      ? { type: "html", value: String(value), position }
      : { type: "text", value: written, position };
  });
  return tree;
}

/** Turns each `[[term]]` into a link to the glossary, whose terms have the given `slugs`. */
export function linkTerms(tree: Root, slugs: Set<string>, mistakes: Mistake[]): void {
  visit(tree, ["paragraph", "heading", "tableCell"], (holder) => {
    const link = (_: string, term: string, words = term): PhrasingContent => {
      const slug = slugOf(term);
      const symbol = symbolNamed(term);
      const text = { type: "text", value: words } as const;
      if (!slugs.has(slug)) {
        mistakes.push({
          line: lineOf(holder as Nodes),
          message: `The glossary has no term “${term}”. Remove its brackets.`,
        });
        return text;
      }
      const hProperties = { dataTerm: slug, className: symbol ? [classOfSymbol(symbol)] : undefined };
      return { type: "link", url: `#/glossary/${slug}`, children: [text], data: { hProperties } };
    };
    findAndReplace(holder as Nodes, [TERM, link], { ignore: "link" });
  });
}

/** Only the project's own notes and manual are `trusted`. A lesson may come from a stranger. */
export function htmlOf(tree: Root, trust: keyof typeof writers): string {
  const writer = writers[trust];
  return writer.stringify(writer.runSync(tree));
}
