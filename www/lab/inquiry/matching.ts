// Finds rows by their names, their labels and the text that colors them, whatever their case and accents.

import type { RunData } from "../../engine/run-data.js";
import { colorColumn, columnAt, otherCellColumn } from "../../views/column-colors.js";
import { classOfRow } from "../../views/rows.js";

/** Unicode does not write these letters as a plain letter with an accent. */
const PLAIN_LETTERS: Record<string, string> = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", ς: "σ" };

function folded(text: string): string {
  const bare = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  return bare.toLowerCase().replace(/[øłđıßæœς]/g, (letter) => PLAIN_LETTERS[letter]);
}

const foldedLists = new WeakMap<string[], string[]>();

function allFolded(texts: string[]): string[] {
  if (!foldedLists.has(texts)) foldedLists.set(texts, texts.map(folded));
  return foldedLists.get(texts) as string[];
}

/** Returns a function that gives a row's values in the columns of text that color the views. */
function colorTexts(run: RunData): (point: number) => string {
  const columns = [colorColumn(run), otherCellColumn(run)].flatMap((index) => columnAt(run, index) ?? []);
  const ofText = columns.flatMap(({ values, categories }) =>
    categories ? { values, texts: allFolded(categories) } : [],
  );
  return (point) => ofText.map(({ values, texts }) => texts[values[point]] ?? "").join(" ");
}

/**
 * Returns the points, held-out points included, whose name, label and color together contain every word of the `query`.
 * A name that equals the query comes first, and then the names that begin with it.
 */
export function matchingRows(run: RunData, query: string): number[] {
  const phrase = folded(query).trim();
  if (!phrase) return [];
  const words = phrase.split(/\s+/);
  const names = allFolded(run.scene.names);
  const labels = allFolded(run.scene.class_names);
  const colorTextOf = colorTexts(run);
  const equal: number[] = [];
  const beginning: number[] = [];
  const others: number[] = [];
  for (const point of run.scene.table_rows.keys()) {
    const name = names[point] ?? "";
    const label = labels[classOfRow(run, point) ?? -1] ?? "";
    const text = `${name} ${label} ${colorTextOf(point)}`;
    if (name === phrase) equal.push(point);
    else if (name.startsWith(phrase)) beginning.push(point);
    else if (words.every((word) => text.includes(word))) others.push(point);
  }
  return equal.concat(beginning, others);
}
