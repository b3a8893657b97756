// Writes the stops of a story as the value of the `stops` key.

import type { Stop, StopKey } from "../../engine/types.js";

/** The part of a stop that its author writes. */
export type Line = Pick<Stop, "keys" | "sentence">;

/** An empty value means the default, so a key that is empty in every stop is left out. */
export function textOf(lines: Line[]): string {
  const used = new Set(lines.flatMap(({ keys }) => keys.filter(({ value }) => value !== "").map(({ key }) => key)));
  const written = ({ key, value }: StopKey) => (value === null ? key : `${key}=${value}`);
  const lineOf = ({ keys, sentence }: Line) => {
    const needed = keys.filter(({ key }) => used.has(key));
    return `${needed.map(written).join(" ")} | ${sentence}`;
  };
  return lines.map(lineOf).join("\n");
}
