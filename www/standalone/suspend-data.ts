// Packs a student's work into `cmi.suspend_data`, which holds at most 4,096 characters.

import { greatest } from "d3-array";
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import type { Tasks, TaskWork } from "../lesson/work.js";

export const MOST_SUSPEND_CHARACTERS = 4096;
const VERSION = "1:";

/** A text is `null` if there is none, or if it had to be left out. `solvedAttempt` is `null` for an unsolved task. */
type Row = [
  id: string,
  isDone: number,
  hints: number,
  attempt: number,
  answer: string | null,
  solvedAttempt: number | null,
  solution: string | null,
];

const ANSWER = 4;
const SOLUTION = 6;
/** Leaving out a text of this length or less would gain nothing, and would let a prediction be made again. */
const LONGEST_KEPT = 12;

function rowOf([id, { isDone, hints = 0, attempt = 0, answer, solved }]: [string, TaskWork]): Row {
  return [id, Number(Boolean(isDone)), hints, attempt, answer ?? null, solved?.attempt ?? null, solved?.answer ?? null];
}

function workOf([id, isDone, hints, attempt, answer, solvedAttempt, solution]: Row): [string, TaskWork] {
  const solved = solvedAttempt === null ? undefined : { attempt: solvedAttempt, answer: solution ?? "" };
  return [id, { isDone: Boolean(isDone), hints, attempt, answer: answer ?? undefined, solved }];
}

const written = (rows: Row[]) => VERSION + btoa(strFromU8(deflateSync(strToU8(JSON.stringify(rows))), true));

/**
 * If the work does not fit, the longest texts are left out: first the answers in progress, and then the right answers.
 * Which tasks are solved is always kept.
 */
export function packed(tasks: Tasks): string {
  const rows = Object.entries(tasks).map(rowOf);
  for (const field of [ANSWER, SOLUTION] as const) {
    while (written(rows).length > MOST_SUSPEND_CHARACTERS) {
      const longest = greatest(rows, (row) => row[field]?.length ?? 0) as Row;
      if ((longest[field]?.length ?? 0) <= LONGEST_KEPT) break;
      longest[field] = null;
    }
  }
  return written(rows);
}

/** Data that this lesson did not write, such as that of a package that it replaced, counts as no work. */
export function unpacked(data: string): Tasks {
  try {
    const rows: Row[] = JSON.parse(strFromU8(inflateSync(strToU8(atob(data.slice(VERSION.length)), true))));
    return Object.fromEntries(rows.map(workOf));
  } catch {
    return {};
  }
}
