// Turns the verdicts into one row for each student.

import { greatest, group } from "d3-array";
import type { Block } from "../../lesson/format/lesson.js";
import { identityOf, type Student } from "../../lesson/marks/answer-file.js";
import { type Score, scoreOf } from "../../lesson/marks/score.js";
import type { Submission } from "./files.js";
import type { Replay } from "./replay.js";

export interface Mark {
  isAnswered: boolean;
  isRight: boolean;
  points: number;
  /** How many instances of a step by hand the student was given, up to the one that counts. */
  tries?: number;
  reason?: string;
}

export interface Row extends Student {
  path: string;
  /** One mark for each task. */
  marks: Mark[];
  score: Score;
  remarks: string[];
}

function rowOf(replay: Replay, { path, file }: Submission): Row {
  const markOf = ({ id, kind, points }: Block): Mark => {
    const answer = file.answers[id];
    const verdict = replay.verdictOn(answer);
    if (!verdict) return { isAnswered: false, isRight: false, points: 0 };
    const tries = kind === "by-hand" ? answer.attempt + 1 : undefined;
    return { ...verdict, isAnswered: true, points: verdict.isRight ? points : 0, tries };
  };
  const marks = replay.tasks.map(markOf);
  const score = scoreOf(replay.lesson, (block) => markOf(block).isRight);
  const remarks = marks.flatMap(({ reason }, at) => (reason ? `Task ${at + 1} was not judged. ${reason}` : []));
  return { name: file.name, id: file.id, path, marks, score, remarks };
}

/** Of one student's files, the file with the most points counts. */
function bestOf(rows: Row[]): Row {
  const best = greatest(rows, ({ score }) => score.points) as Row;
  if (rows.length === 1) return best;
  const names = [...new Set(rows.map(({ name }) => name))].join(" and ");
  const remark = `There are ${rows.length} files from ${names}. The one with the most points counts: ${best.path}.`;
  return { ...best, remarks: [...best.remarks, remark] };
}

/** Every answer in the submissions must have been judged. */
export function rowsOf(replay: Replay, submissions: Submission[]): Row[] {
  const rows = submissions.filter(({ file }) => !replay.objectionTo(file)).map((it) => rowOf(replay, it));
  return [...group(rows, identityOf).values()].map(bestOf).sort((a, b) => a.name.localeCompare(b.name));
}

export const hasIds = (rows: Row[]): boolean => rows.some(({ id }) => id);

/** Returns the cells of the CSV file, with the headings first. */
export function gradebookCells(tasks: Block[], rows: Row[]): string[][] {
  const withIds = hasIds(rows);
  const triesOf = (marks: Mark[]) =>
    marks.flatMap(({ tries }, at) => (tasks[at].kind === "by-hand" ? (tries ?? 0) : []));
  const headings = [
    "Name",
    withIds ? "ID" : [],
    tasks.map((_, at) => `Task ${at + 1}`),
    "Points",
    "Percent",
    tasks.flatMap(({ kind }, at) => (kind === "by-hand" ? `Tries at task ${at + 1}` : [])),
    "Remarks",
  ];
  const cellsOf = ({ name, id = "", marks, score, remarks }: Row) => [
    name,
    withIds ? id : [],
    marks.map(({ points }) => points),
    score.points,
    score.percent,
    triesOf(marks),
    remarks.join(" "),
  ];
  return [headings, ...rows.map(cellsOf)].map((cells) => cells.flat().map(String));
}
