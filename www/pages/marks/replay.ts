// Judges a class's answers to one lesson on all cores.

import { type AcquiredHost, acquireAllHosts } from "../../engine/host/pool.js";
import { LoadError, toProblem } from "../../engine/problem.js";
import { type Block, isTask, type Lesson } from "../../lesson/format/lesson.js";
import { type AnswerFile, identityOf } from "../../lesson/marks/answer-file.js";
import { isRight } from "../../lesson/marks/judge.js";
import { fingerprintOfSeeds } from "../../lesson/marks/seeds.js";
import type { Answer } from "../../lesson/work.js";

export interface Verdict {
  isRight: boolean;
  /** Why the answer could not be judged. */
  reason?: string;
}

interface Job {
  block: Block;
  student: string;
  answer: Answer;
}

export class Replay {
  readonly tasks: Block[];
  /** A verdict is kept, so that a later drop replays only its own files. */
  #verdicts = new Map<Answer, Verdict>();

  constructor(readonly lesson: Lesson) {
    this.tasks = lesson.blocks.filter(isTask);
  }

  /** Says why a file cannot be marked against this lesson, if it cannot. */
  objectionTo({ lesson, answers, name, id }: AnswerFile): string | undefined {
    if (lesson !== this.lesson.title) return `${name || id} answered another lesson, “${lesson.slice(0, 100)}”.`;
    const fits = ([answered, { seeds }]: [string, { seeds?: string }]) =>
      this.tasks.some((task) => task.id === answered && (!seeds || seeds === fingerprintOfSeeds(task)));
    if (Object.entries(answers).every(fits)) return undefined;
    return `${name || id} answered another version of this lesson's tasks. Mark this file with the version that the student had.`;
  }

  verdictOn(answer: Answer): Verdict | undefined {
    return this.#verdicts.get(answer);
  }

  /** Judges the answers that have no verdict yet. It throws if the fault is not an answer's, as when a worker stops. */
  async judge(files: AnswerFile[], onProgress: (done: number, total: number) => void): Promise<void> {
    const jobsOf = (file: AnswerFile): Job[] =>
      this.tasks
        .filter(({ id }) => Object.hasOwn(file.answers, id))
        .map((block) => ({ block, student: identityOf(file), answer: file.answers[block.id] }));
    const fitting = files.filter((file) => !this.objectionTo(file));
    const jobs = fitting.flatMap(jobsOf).filter(({ answer }) => !this.#verdicts.has(answer));
    if (!jobs.length) return;
    const queue = jobs.values();
    let done = 0;
    const takeTurns = async (worker: AcquiredHost) => {
      try {
        for (const job of queue) {
          this.#verdicts.set(job.answer, await verdictOf(worker, job));
          onProgress(++done, jobs.length);
        }
      } finally {
        worker.release();
      }
    };
    onProgress(done, jobs.length);
    const outcomes = await Promise.allSettled(acquireAllHosts().map(takeTurns));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }
}

async function verdictOf(worker: AcquiredHost, { block, student, answer }: Job): Promise<Verdict> {
  const host = await worker.host;
  if (!answer.answer) return { isRight: false, reason: "The answer is empty, or changes no setting." };
  try {
    return { isRight: await isRight(host, block, student, answer) };
  } catch (thrown) {
    if (worker.ended.aborted || thrown instanceof LoadError) throw thrown;
    return { isRight: false, reason: toProblem(thrown).message };
  }
}
