import type { Answer, Description, Frame, Scene, Value } from "./types.js";

export type Answers = { [Kind in Answer["kind"]]?: Extract<Answer, { kind: Kind }> | null };

/** All that a view may know of a run. An answer is missing until it arrives, and null if there is none. */
export interface RunData {
  /** What sets it apart from the runs beside it. Empty if it stands alone. */
  label: string;
  description: Description;
  scene: Scene;
  frame: Frame;
  answers: Answers;
}

/** What a compared run is called, by its place. */
export const runLetter = (at: number): string => String.fromCharCode(65 + at);

/** `changes` for one of the compared runs alone. */
export const prefixed = (changes: string, prefix: string): string => changes.replace(/(^|&)/g, `$1${prefix}`);

export function valueIn(values: Frame["values"], key: string): Value | undefined {
  return values.find(([held]) => held === key)?.[1];
}

export const settingOf = ({ frame }: RunData, key: string): Value | undefined => valueIn(frame.values, key);

/** Whoever brings so many numbers waits for an answer, not a show. Its run goes at full speed, and is analyzed at rest. */
export const isLargeTable = ({ scene }: RunData): boolean =>
  scene.is_table && scene.training_rows * scene.features.length > 2e6;
