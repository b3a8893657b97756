// Reports a student's work to a course platform, and brings back the work of earlier visits.

import { type Block, isTask, type Lesson } from "../lesson/format/lesson.js";
import type { Student } from "../lesson/marks/answer-file.js";
import { scoreOf } from "../lesson/marks/score.js";
import type { LessonWork, Tasks, TaskWork } from "../lesson/work.js";
import type { ScormApi } from "./scorm-api.js";
import { packed, unpacked } from "./suspend-data.js";

const LONGEST_RESPONSE = 255;
const FINAL_STATES = ["completed", "passed"];

const hasAnswered = ({ answer, attempt, solved }: TaskWork) => answer !== undefined || Boolean(attempt || solved);

/** Formats a duration as HH:MM:SS. */
function timespan(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(part).padStart(2, "0")).join(":");
}

/** The constructor, `report` and `log` throw if the platform refuses a call. */
export class Platform {
  readonly student: Student;
  readonly earlierWork: Tasks;
  /** The highest mark that the platform has been given, from 0 to 100. */
  bestPercent: number;
  /** The platform does not record a visit that is only a preview or a review. */
  readonly isForCredit: boolean;
  #isComplete: boolean;

  /** Everything is read before anything is written, so that a failed read cannot lead to overwriting earlier work. */
  constructor(
    private api: ScormApi,
    private lesson: Lesson,
  ) {
    api.initialize();
    this.student = { id: api.get("cmi.core.student_id"), name: api.get("cmi.core.student_name") };
    this.earlierWork = unpacked(api.get("cmi.suspend_data"));
    this.bestPercent = Number(api.get("cmi.core.score.raw")) || 0;
    this.isForCredit = api.get("cmi.core.credit") !== "no-credit";
    this.#isComplete = FINAL_STATES.includes(api.get("cmi.core.lesson_status"));
  }

  /** Stores the work and the mark. A browser may cut off requests while a page closes, so each report is committed. */
  report(work: LessonWork): void {
    const { api, lesson } = this;
    const tasks = lesson.blocks.filter(isTask);
    const { most, percent } = scoreOf(lesson, (block) => Boolean(work.of(block).solved));
    // A visit without any answer earns no mark, and not a mark of 0.
    if (most > 0 && tasks.some((block) => hasAnswered(work.of(block)))) {
      api.set("cmi.core.score.raw", String(Math.max(percent, this.bestPercent)));
      this.bestPercent = Math.max(percent, this.bestPercent);
      api.setOptional("cmi.core.score.min", "0");
      api.setOptional("cmi.core.score.max", "100");
    }
    const isComplete = tasks.every((block) => work.of(block).isDone);
    if (!this.#isComplete) api.set("cmi.core.lesson_status", isComplete ? "completed" : "incomplete");
    this.#isComplete ||= isComplete;
    api.set("cmi.suspend_data", packed(Object.fromEntries(tasks.map((block) => [block.id, work.of(block)]))));
    api.set("cmi.core.exit", "suspend");
    api.commit();
  }

  /** Logs one judged answer, which the platform shows in its reports. The next `report` commits the entry. */
  log(block: Block, work: LessonWork): void {
    const { api } = this;
    const count = api.get("cmi.interactions._count");
    if (count === "") return;
    const { answer = "", attempt = 0, solved } = work.of(block);
    const isFirstRight = solved?.answer === answer && solved.attempt === attempt;
    const fields = {
      id: `task-${this.lesson.blocks.filter(isTask).indexOf(block) + 1}`,
      type: "fill-in",
      student_response: answer.slice(0, LONGEST_RESPONSE),
      result: isFirstRight ? "correct" : solved ? "neutral" : "wrong",
    };
    for (const [name, value] of Object.entries(fields)) api.setOptional(`cmi.interactions.${count}.${name}`, value);
  }

  finish(): void {
    try {
      this.api.set("cmi.core.session_time", timespan(performance.now()));
      this.api.finish();
    } catch {
      // The page is closing, so nobody is left to tell. The work was committed before.
    }
  }
}
