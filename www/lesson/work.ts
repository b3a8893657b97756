// A student's work on the tasks of one lesson.

import type { Work as ExerciseWork } from "../ui/figure/student-work.js";
import { store, stored } from "../ui/storage.js";
import { hashOf } from "./format/blocks.js";
import type { Block } from "./format/lesson.js";

export interface TaskWork extends ExerciseWork {
  /** How many hints the student has opened. */
  hints?: number;
  /** The number of the current instance of a step by hand, counted from 0. `answer` belongs to that instance. */
  attempt?: number;
  /** Whether the task has been solved or, for a prediction, answered at all. */
  isDone?: boolean;
  /** The first right answer. Later practice does not change it. */
  solved?: { attempt: number; answer: string };
}

export interface LessonWork {
  /** A text that differs from student to student. The student's instances are derived from it. */
  readonly student: string;
  of(block: Block): TaskWork;
  /** Stores the given fields, and keeps the others. */
  update(block: Block, work: TaskWork): void;
}

export const seedOf = (student: string, block: Block, attempt: number): number =>
  hashOf(`${student}\n${block.id}\n${attempt}`);

/** Records an answer that has been judged. */
export function recordAnswer(
  work: LessonWork,
  block: Block,
  answer: string,
  isRight: boolean,
  more: TaskWork = {},
): void {
  const { solved: earlier, attempt = 0 } = work.of(block);
  const solved = earlier ?? (isRight ? { attempt, answer } : undefined);
  work.update(block, { ...more, answer, solved, isDone: solved !== undefined || block.kind === "prediction" });
}

/** Keeps the work in the browser's own storage, or only in memory if there is none. Each update is a `change` event. */
export class BrowserWork extends EventTarget implements LessonWork {
  #key: string;
  #record: { student: string; tasks: Record<string, TaskWork> };

  constructor(lessonId: string) {
    super();
    this.#key = `topodrape lesson ${lessonId}`;
    this.#record = stored(this.#key) ?? { student: String(Math.random()), tasks: {} };
  }

  get student(): string {
    return this.#record.student;
  }

  of({ id }: Pick<Block, "id">): TaskWork {
    return this.#record.tasks[id] ?? {};
  }

  update(block: Block, work: TaskWork): void {
    // Another tab may have stored work on other tasks in the meantime.
    const { tasks } = stored<{ tasks: Record<string, TaskWork> }>(this.#key) ?? this.#record;
    this.#record.tasks = { ...this.#record.tasks, ...tasks, [block.id]: { ...this.of(block), ...work } };
    store(this.#key, this.#record);
    this.dispatchEvent(new Event("change"));
  }

  get hasBegun(): boolean {
    return Object.keys(this.#record.tasks).length > 0;
  }

  clear(): void {
    this.#record.tasks = {};
    store(this.#key, undefined);
  }
}
