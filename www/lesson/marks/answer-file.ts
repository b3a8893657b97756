// The file that a student hands in. It holds answers and no marks, because the lecturer's replay computes the marks.

import { isTask, type Lesson } from "../format/lesson.js";
import type { Answer, LessonWork } from "../work.js";
import { fingerprintOfSeeds } from "./seeds.js";

const FORMAT = "topodrape-answers";
const VERSION = 1;
/** Thirty long answers take a hundredth of this. */
export const MOST_ANSWER_FILE_BYTES = 2_000_000;

export interface Student {
  name: string;
  /** The student's id on a course platform. */
  id?: string;
}

export interface AnswerFile extends Student {
  format: typeof FORMAT;
  version: number;
  /** The lesson's title. */
  lesson: string;
  /** By the task's id: the first right answer, or else the latest answer. An exercise also names its fair `seeds`. */
  answers: Record<string, Answer & { seeds?: string }>;
}

/** The text from which a student's instances are derived. Letter case and spacing of a typed name do not matter. */
export function identityOf({ id, name }: Student): string {
  return id ? `id ${id}` : `name ${name.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ")}`;
}

export function answerFileOf(lesson: Lesson, student: Student, work: LessonWork): AnswerFile {
  const answers: AnswerFile["answers"] = {};
  for (const block of lesson.blocks.filter(isTask)) {
    const { solved, answer, attempt = 0 } = work.of(block);
    const given = solved ?? (answer === undefined ? undefined : { attempt, answer });
    if (given) answers[block.id] = { ...given, seeds: fingerprintOfSeeds(block) };
  }
  return { format: FORMAT, version: VERSION, lesson: lesson.title, ...student, answers };
}

function jsonOf(text: string): Partial<AnswerFile> {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}

const isAnswer = (it: Answer) => typeof it?.answer === "string" && Number.isSafeInteger(it.attempt) && it.attempt >= 0;

export function readAnswerFile(text: string): AnswerFile {
  const { format, version, lesson, name, id, answers } = jsonOf(text);
  if (format !== FORMAT) throw new Error("This is not an answer file, or the file is incomplete.");
  if (version !== VERSION)
    throw new Error("This answer file comes from a later release of Topodrape. Update, and try again.");
  const hasTexts = typeof lesson === "string" && typeof name === "string" && typeof (id ?? "") === "string";
  const isWhole = hasTexts && (id || name.trim()) && answers && typeof answers === "object" && !Array.isArray(answers);
  if (!isWhole || !Object.values(answers).every(isAnswer)) throw new Error("This answer file is damaged.");
  return { format, version, lesson, name, id, answers };
}
