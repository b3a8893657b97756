// Keeps a student's work on each exercise in the browser's own storage, so that the work survives a reload.

import type { RunSet } from "../../engine/playback/run-set.js";
import type { Attempt } from "../../engine/types.js";
import { store, stored } from "../storage.js";

export interface Work {
  /** The student's changes to the task, such as `width=5`. */
  answer?: string;
  /** The last finished check, and a fingerprint of the answer that it judged. */
  check?: { subject: string; attempts: Attempt[]; isSolved?: boolean };
}

/** A place for the work on exercises. `save` keeps the fields that `work` leaves out. */
export interface ExerciseStore {
  load(task: string): Work;
  save(task: string, work: Work): void;
  /** The seeds with which this student's answer is checked. Without this, they are the seeds from 1 to `count`. */
  seeds?(count: number): number[];
}

export const firstSeeds = (count: number): number[] => Array.from({ length: count }, (_, at) => at + 1);

export const passesIn = (attempts: Attempt[]): number => attempts.filter(({ passed }) => passed).length;

/** Returns a text that identifies an exercise, and that is the same for every answer to it. */
export function taskOf({ description, table, runs }: RunSet): string {
  const ownTable = table && [table.name, runs[0].scene.training_rows, runs[0].scene.features];
  return JSON.stringify([{ ...description.exercise, answer: undefined }, ownTable]);
}

const storageKey = (task: string) => `topodrape exercise ${task}`;

export const browserStore: ExerciseStore = {
  load: (task) => stored<Work>(storageKey(task)) ?? {},
  save: (task, work) => store(storageKey(task), { ...browserStore.load(task), ...work }),
};
