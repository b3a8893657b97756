// Keeps a student's work on each exercise in the browser's own storage, so that the work survives a reload.

import type { RunSet } from "../../engine/playback/run-set.js";
import type { Attempt } from "../../engine/types.js";

export interface Work {
  /** The student's changes to the task, such as `width=5`. */
  answer?: string;
  /** The last finished check, and a fingerprint of the answer that it judged. */
  check?: { subject: string; attempts: Attempt[] };
}

/** Returns a text that identifies an exercise, and that is the same for every answer to it. */
export function taskOf({ description, table, runs }: RunSet): string {
  const ownTable = table && [table.name, runs[0].scene.training_rows, runs[0].scene.features];
  return JSON.stringify([{ ...description.exercise, answer: undefined }, ownTable]);
}

const storageKey = (task: string) => `topodrape exercise ${task}`;

export function storedWork(task: string): Work {
  try {
    return JSON.parse(localStorage.getItem(storageKey(task)) ?? "{}") ?? {};
  } catch {
    // A sandboxed frame has no storage, so its exercises always start afresh.
    return {};
  }
}

export function storeWork(task: string, work: Work): void {
  try {
    localStorage.setItem(storageKey(task), JSON.stringify({ ...storedWork(task), ...work }));
  } catch {
    // If the storage is forbidden or full, the work lasts as long as the page does.
  }
}
