// A student's work on the tasks of one lesson.

import type { Work as ExerciseWork } from "../ui/figure/student-work.js";
import { store, stored } from "../ui/storage.js";
import type { Block } from "./format/lesson.js";

export interface Answer {
  /** The number of the instance of a step by hand, counted from 0. */
  attempt: number;
  /** A prediction's choice, the answer to a step by hand, or an exercise's changes. */
  answer: string;
}

export interface TaskWork extends ExerciseWork, Partial<Answer> {
  /** How many hints the student has opened. */
  hints?: number;
  /** Whether the task has been solved or, for a prediction, answered at all. */
  isDone?: boolean;
  /** The first right answer. Later practice does not change it. */
  solved?: Answer;
}

/** The work on each task, by the task's id. */
export type Tasks = Record<string, TaskWork>;

/** Work that lasts as long as the page. Each update is a `change` event, and each judged answer also a `check` event. */
export class LessonWork extends EventTarget {
  constructor(
    /** A text that differs from student to student. The student's instances and seeds are derived from it. */
    readonly student: string,
    public tasks: Tasks = {},
  ) {
    super();
  }

  of({ id }: Pick<Block, "id">): TaskWork {
    return this.tasks[id] ?? {};
  }

  /** Takes in the work that the student has done in another tab. Work that is kept only in memory has no other tab. */
  refresh(): void {}

  /** Stores the given fields, and keeps the others. */
  update(block: Block, work: TaskWork): void {
    this.refresh();
    this.tasks = { ...this.tasks, [block.id]: { ...this.of(block), ...work } };
    this.dispatchEvent(new Event("change"));
  }
}

/** Records an answer that has been judged. */
export function recordAnswer(
  work: LessonWork,
  block: Block,
  answer: string,
  isRight: boolean,
  more: TaskWork = {},
): void {
  work.refresh();
  const { solved: earlier, attempt = 0 } = work.of(block);
  const solved = earlier ?? (isRight ? { attempt, answer } : undefined);
  work.update(block, { ...more, answer, solved, isDone: solved !== undefined || block.kind === "prediction" });
  work.dispatchEvent(new CustomEvent("check", { detail: block }));
}

function progressOf({ solved, isDone, attempt = 0, answer }: TaskWork = {}): number[] {
  // A platform with little room may have kept that a task is solved, but not the answer that solved it.
  return [Boolean(solved), Boolean(solved?.answer), Boolean(isDone), attempt, answer !== undefined].map(Number);
}

/** Joins two records of the same student's work. Each task keeps the work that is further along, or else `first`'s. */
export function furthest(first: Tasks, second: Tasks): Tasks {
  const joined = { ...second, ...first };
  for (const id of Object.keys(second)) {
    const ahead = progressOf(second[id]).map((value, at) => value - progressOf(first[id])[at]);
    if ((ahead.find(Boolean) ?? 0) > 0) joined[id] = second[id];
  }
  return joined;
}

interface Stored {
  student: string;
  tasks: Tasks;
  /** Whether a course platform has accepted all of this work. */
  isDelivered?: boolean;
}

/** Work that is also kept in the browser's own storage, if there is any. */
export class BrowserWork extends LessonWork {
  /** Whether the last update could be stored. */
  isStored = true;
  #key: string;

  /** A reader of the course has no name, and so gets a random `student`. */
  constructor(name: string, student?: string) {
    const key = `topodrape lesson ${name}`;
    const record = stored<Stored>(key);
    super(student ?? record?.student ?? String(Math.random()), record?.tasks);
    this.#key = key;
    this.addEventListener("change", () => this.save());
  }

  override refresh(): void {
    this.tasks = furthest(this.tasks, stored<Stored>(this.#key)?.tasks ?? {});
  }

  save({ isDelivered = false } = {}): void {
    this.isStored = store(this.#key, { student: this.student, tasks: this.tasks, isDelivered });
  }

  /**
   * Goes on from the work that a platform holds. Work that the platform has refused is added. Work that it has accepted
   * and no longer holds was reset on purpose, and only supplies the right answers that were too long for the platform.
   */
  resumeFrom(onPlatform: Tasks): void {
    const { isDelivered } = stored<Stored>(this.#key) ?? {};
    const own = Object.entries(this.tasks).filter(([id]) => !isDelivered || onPlatform[id]?.solved);
    this.tasks = furthest(onPlatform, Object.fromEntries(own));
    this.save();
  }

  get hasBegun(): boolean {
    return Object.keys(this.tasks).length > 0;
  }

  clear(): void {
    this.tasks = {};
    store(this.#key, undefined);
  }
}
