// The changes that the page makes to the text for the lecturer. In a snippet, « and » enclose the words to type over.

import type { EditorState, Line, TransactionSpec } from "@codemirror/state";
import { endOfProse } from "../../lab/authoring/block-text.js";
import { type BlockSource, holdsLine, lastLineOf } from "../../lesson/format/blocks.js";

/** Returns the last line for a number past the end, such as that of a closing fence that is missing. */
export const lineAt = ({ doc }: EditorState, number: number): Line => doc.line(Math.min(number, doc.lines));

function snippetAt(from: number, to: number, snippet: string): TransactionSpec {
  const selection = { anchor: from + snippet.indexOf("«"), head: from + snippet.lastIndexOf("»") - 1 };
  const insert = snippet.replace(/«(.*)»/s, "$1");
  return { changes: { from, to, insert }, selection };
}

/** Replaces the selection. A block's fences and its preset take no words, so the snippet then follows the block. */
export function insertInline(state: EditorState, sources: BlockSource[], snippet: string): TransactionSpec {
  const { from, to } = state.selection.main;
  const { number } = state.doc.lineAt(from);
  const takesNoWords = sources.some((source) => [source.line, source.line + 1, lastLineOf(source)].includes(number));
  return takesNoWords ? insertParagraph(state, sources, snippet) : snippetAt(from, to, snippet);
}

/** The last line of the paragraph or block that holds the cursor, or that comes before the cursor. */
function endOfParagraph(state: EditorState, sources: BlockSource[]): number {
  const { doc } = state;
  const hasText = (line: number) => line <= doc.lines && doc.line(line).text.trim() !== "";
  const blockAt = (line: number) => sources.find((source) => holdsLine(source, line));
  let line = doc.lineAt(Math.min(state.selection.main.head, endOfProse(doc.toString()))).number;
  while (line > 1 && !hasText(line)) line--;
  const block = blockAt(line);
  if (block) return lastLineOf(block);
  while (hasText(line + 1) && !blockAt(line + 1)) line++;
  return line;
}

/** Inserts a paragraph or a block of its own, and never into the middle of another. */
export function insertParagraph(state: EditorState, sources: BlockSource[], snippet: string): TransactionSpec {
  const { to, number } = lineAt(state, endOfParagraph(state, sources));
  const isFollowed = number === state.doc.lines || state.doc.line(number + 1).text.trim() !== "";
  return snippetAt(to, to, `\n\n${snippet}${isFollowed ? "\n" : ""}`);
}

/** What begins each line of a block that lies inside a list or a quotation. */
function lineBreakIn(state: EditorState, { line }: BlockSource): string {
  const [margin] = state.doc.line(line).text.split(/[`~]/);
  return `\n${margin.replace(/[^>\s]/g, " ")}`;
}

/** Adds a line to a block, after the block's last line of the same name or else at its end. */
export function insertInBlock(state: EditorState, source: BlockSource, name: string, snippet: string): TransactionSpec {
  const count = source.lines.findLastIndex((it) => it.name === name) + 1 || source.lines.length;
  const { to } = lineAt(state, source.line + count);
  return snippetAt(to, to, lineBreakIn(state, source) + snippet);
}

export function rewriteBlock(state: EditorState, source: BlockSource, lines: string[]): TransactionSpec {
  const from = lineAt(state, source.line).to;
  const to = lineAt(state, source.line + source.lines.length).to;
  const insert = lines.map((line) => lineBreakIn(state, source) + line).join("");
  return { changes: { from, to, insert }, selection: { anchor: from } };
}

export function setField(state: EditorState, source: BlockSource, name: string, value: string): TransactionSpec {
  const lines = source.lines.map(({ text }) => text);
  const at = source.lines.findIndex((it) => it.name === name);
  lines[at < 0 ? lines.length : at] = `${name}: ${value}`;
  return rewriteBlock(state, source, lines);
}
