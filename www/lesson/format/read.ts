// Reads a lesson from Markdown. This file needs neither a browser nor the core.

import type { Code, Nodes, Root } from "mdast";
import { toString as plainText } from "mdast-util-to-string";
import { visit } from "unist-util-visit";
import { partsOf } from "../../ui/text/markup.js";
import { EMBEDDED_IMAGE } from "./allowed.js";
import { type BlockSource, FENCES, type ReadBlock, readBlock } from "./blocks.js";
import { slugsIn } from "./glossary.js";
import type { Block, Lesson, Mistake } from "./lesson.js";
import { htmlOf, lineOf, linkTerms, parse, typeset } from "./markdown.js";

export interface ReadLesson {
  lesson: Lesson;
  /** The solution of each block that is an exercise, at that block's index. */
  solutions: (string | undefined)[];
  /** How each block is written, at that block's index. */
  sources: BlockSource[];
  mistakes: Mistake[];
}

/** The page typesets a block's formulas only when it shows them, so they are tried here. */
function checkFormulas(code: Code, mistakes: Mistake[]): void {
  for (const [at, text] of code.value.split("\n").entries()) {
    for (const part of partsOf(text))
      if (part.kind === "formula") typeset(part.latex, false, lineOf(code) + 1 + at, mistakes);
  }
}

/** Replaces each fenced block with a mark of its place, and returns the blocks. */
function takeBlocks(tree: Root, mistakes: Mistake[]): ReadBlock[] {
  const read: ReadBlock[] = [];
  visit(tree, "code", (code, index = 0, parent) => {
    const fence = FENCES.find((name) => name === code.lang?.toLowerCase());
    if (!fence || !parent) return;
    const next = readBlock(fence, code.value, lineOf(code));
    // Two blocks with the same content are still two tasks.
    while (read.some(({ block }) => block.id === next.block.id)) next.block.id += "+";
    parent.children[index] = { type: "html", value: `<div data-block="${read.length}"></div>` };
    read.push(next);
    mistakes.push(...next.mistakes);
    checkFormulas(code, mistakes);
  });
  return read;
}

/** Returns the data URL of the image that a lesson names, or nothing if there is no such image. */
export type ImageFinder = (address: string) => string | undefined;

function embedImages(tree: Root, findImage: ImageFinder, mistakes: Mistake[]): void {
  const addresses = new Map<string, string>();
  visit(tree, (node) => {
    if (node.type === "image" || node.type === "definition") node.url = findImage(node.url) ?? node.url;
    if (node.type === "definition") addresses.set(node.identifier, node.url);
  });
  visit(tree, (node) => {
    if (node.type !== "image" && node.type !== "imageReference") return;
    const url = node.type === "image" ? node.url : (addresses.get(node.identifier) ?? "");
    const message = `The image “${url.slice(0, 60)}” is not inside the lesson, and a lesson loads nothing from elsewhere.`;
    if (!EMBEDDED_IMAGE.test(url)) mistakes.push({ line: lineOf(node), message });
  });
}

/** A fence that is misspelled, missing or taken for HTML would leave a solution in the text that students receive. */
function findStraySolutions(tree: Root, mistakes: Mistake[]): void {
  const message =
    "Students would see the solution here. A solution must be inside a block that begins with ```figure, after an empty line.";
  visit(tree, ["paragraph", "code", "html", "tableRow", "heading"], (node) => {
    if (/^\s*solution: *[\w.]+=/im.test(plainText(node))) mistakes.push({ line: lineOf(node as Nodes), message });
  });
}

/** A task that the page cannot show would still count toward the mark. */
function findLostBlocks(blocks: Block[], html: string, mistakes: Mistake[]): void {
  const message = "This block would not be shown. Move it out of the footnote or the HTML around it.";
  for (const [index, { line }] of blocks.entries()) {
    if (!html.includes(`<div data-block="${index}">`)) mistakes.push({ line, message });
  }
}

export function readLesson(
  markdown: string,
  glossaryMarkdown: string,
  findImage: ImageFinder = () => undefined,
): ReadLesson {
  const mistakes: Mistake[] = [];
  const tree = parse(markdown, mistakes);
  linkTerms(tree, slugsIn(glossaryMarkdown), mistakes);
  embedImages(tree, findImage, mistakes);
  const read = takeBlocks(tree, mistakes);
  findStraySolutions(tree, mistakes);
  const textOfFirst = (type: string) =>
    plainText(
      tree.children.find((node) => node.type === type),
      { includeHtml: false },
    );
  const blocks = read.map(({ block }) => block);
  const html = htmlOf(tree, "sanitized");
  findLostBlocks(blocks, html, mistakes);
  return {
    lesson: { title: textOfFirst("heading"), lead: textOfFirst("paragraph"), html, blocks },
    solutions: read.map(({ solution }) => solution),
    sources: read.map(({ source }) => source),
    mistakes: mistakes.sort((a, b) => a.line - b.line),
  };
}
