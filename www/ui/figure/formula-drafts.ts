// What the user has typed into a figure's formulas, until a run takes it. A draft outlives its field and the run, so that
// neither a slip nor half a formula is lost when the run reopens.

import { toProblem } from "../../engine/problem.js";
import type { Problem } from "../../engine/types.js";
import type { Figure } from "./figure.js";

export interface Draft {
  text: string;
  /** The formula that the run had when the text was typed. */
  replaces: string;
  /** The slip in the text that was last submitted. */
  problem?: Problem;
  /** Resolves once the run has taken the text, or a slip has been found. It is unset until the text is submitted. */
  submission?: Promise<void>;
}

const drafts = new WeakMap<Figure, Map<string, Draft>>();

/** Returns a figure's drafts, by the key of their formula with its run's prefix. */
export function draftsOf(figure: Figure): Map<string, Draft> {
  const found = drafts.get(figure) ?? new Map<string, Draft>();
  drafts.set(figure, found);
  return found;
}

/** Checks one formula by itself, so that the message is the same in every compared run. */
export async function slipIn(figure: Figure, algorithm: string, change: string): Promise<Problem | undefined> {
  const host = await figure.player.host();
  return host.changed(`algorithm=${algorithm}`, change).then(() => undefined, toProblem);
}

/** Resolves once every submitted formula has been taken by the run, or shows its slip. */
export async function formulasSettled(figure: Figure): Promise<void> {
  await Promise.all([...draftsOf(figure).values()].map((draft) => draft.submission));
}

/** Waits for the submitted formulas, and returns whether one of `keys` has a slip. */
export async function hasSlip(figure: Figure, keys: string[]): Promise<boolean> {
  await formulasSettled(figure);
  return keys.some((key) => draftsOf(figure).get(key)?.problem);
}
