// Finds rows by their names and labels, whatever their case and accents.

import type { RunData } from "../../engine/run-data.js";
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

/**
 * Returns the points, held-out points included, whose name and label together contain every word of the `query`. A name
 * that equals the query comes first, and then the names that begin with it.
 */
export function matchingRows(run: RunData, query: string): number[] {
  const phrase = folded(query).trim();
  if (!phrase) return [];
  const words = phrase.split(/\s+/);
  const names = allFolded(run.scene.names);
  const labels = allFolded(run.scene.class_names);
  const equal: number[] = [];
  const beginning: number[] = [];
  const others: number[] = [];
  for (const point of run.scene.table_rows.keys()) {
    const name = names[point] ?? "";
    const label = labels[classOfRow(run, point) ?? -1] ?? "";
    if (name === phrase) equal.push(point);
    else if (name.startsWith(phrase)) beginning.push(point);
    else if (words.every((word) => name.includes(word) || label.includes(word))) others.push(point);
  }
  return equal.concat(beginning, others);
}
