// The note on each method: its rule, what to watch for, and its source.

const NOTES = import.meta.glob<string>("./notes/*.md", { import: "default", eager: true });

/** A part of a note that holds only for one value of a key. */
const CONDITIONAL = /<div data-when="([^=]+)=([^"]+)">(.*?)<\/div>/gs;
const CITATION = /(Our variant of )?<cite>(.*?)<\/cite>/s;

export interface Source {
  /** The authors and the year. */
  citation: string;
  /** Whether the method departs from its source. */
  isVariant: boolean;
}

/** Returns a method's note as HTML. */
export const noteOf = (algorithm: string): string => NOTES[`./notes/${algorithm}.md`] ?? "";

/** Returns the source that a method's note cites for the given settings. */
export function sourceOf(algorithm: string, settingOf: (key: string) => unknown): Source | undefined {
  const note = noteOf(algorithm).replace(CONDITIONAL, (_, key, value, part) => (settingOf(key) === value ? part : ""));
  const [, variant, citation] = note.match(CITATION) ?? [];
  return citation ? { citation, isVariant: Boolean(variant) } : undefined;
}
