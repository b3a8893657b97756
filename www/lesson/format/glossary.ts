// Reads the glossary, in which each term is a second-level heading with its definition below it.

import type { RootContent } from "mdast";
import { toString as plainText } from "mdast-util-to-string";
import type { Glossary, Mistake } from "./lesson.js";
import { htmlOf, linkTerms, parse, slugOf } from "./markdown.js";

export function slugsIn(glossaryMarkdown: string): Set<string> {
  return new Set([...glossaryMarkdown.matchAll(/^## (.+)$/gm)].map(([, term]) => slugOf(term)));
}

export function readGlossary(markdown: string): { glossary: Glossary; mistakes: Mistake[] } {
  const mistakes: Mistake[] = [];
  const tree = parse(markdown, mistakes);
  linkTerms(tree, slugsIn(markdown), mistakes);
  const entries: { term: string; children: RootContent[] }[] = [];
  for (const node of tree.children) {
    if (node.type === "heading" && node.depth === 2) entries.push({ term: plainText(node), children: [] });
    else entries.at(-1)?.children.push(node);
  }
  const glossary: Glossary = {};
  for (const { term, children } of entries) {
    glossary[slugOf(term)] = { term, html: htmlOf({ type: "root", children }, "sanitized") };
  }
  return { glossary, mistakes };
}
