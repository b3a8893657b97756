// The state of the page of marks: the lesson, the files so far, and the work on them.

import { withHost } from "../../engine/host/pool.js";
import { toProblem } from "../../engine/problem.js";
import type { Problem } from "../../engine/types.js";
import { type LessonFile, type Refusal, type SortedFiles, type Submission, sortFiles } from "./files.js";
import { gradebookCells, type Row, rowsOf } from "./gradebook.js";
import { openLesson } from "./lesson-file.js";
import { Replay } from "./replay.js";

const keyOf = ({ path, file }: Submission) => JSON.stringify([path, file]);

export class Marking extends EventTarget {
  replay?: Replay;
  lessonPath = "";
  rows: Row[] = [];
  /** What is being done, if anything is. */
  work?: { label: string; done?: number; total?: number };
  problem?: Problem;
  /** The same file counts once, however often it is dropped. */
  #submissions = new Map<string, Submission>();
  #refusals = new Map<string, Refusal>();
  #queue = Promise.resolve();

  get fileCount(): number {
    return this.#submissions.size;
  }

  /** The files that get no mark. */
  get refusals(): Refusal[] {
    const misfits = [...this.#submissions.values()].flatMap(({ path, file }) => {
      const cause = this.replay?.objectionTo(file);
      return cause ? { path, cause } : [];
    });
    return [...this.#refusals.values(), ...misfits];
  }

  add(files: File[] | Promise<File[]>): void {
    this.#enqueue(async () => this.#take(await sortFiles(await files)));
  }

  useLesson(file: LessonFile): void {
    this.#enqueue(() => this.#open(file));
  }

  /** The file begins with a byte-order mark, by which Excel recognizes the accents in names. */
  async csv(): Promise<Blob> {
    const cells = gradebookCells(this.replay?.tasks ?? [], this.rows);
    const csv = await withHost((host) => host.csvOf(cells));
    return new Blob(["\ufeff", csv], { type: csv.type });
  }

  #show(work: Marking["work"]): void {
    this.work = work;
    this.dispatchEvent(new Event("change"));
  }

  /** Drops are handled one after the other, and each ends with a replay of whatever has no verdict yet. */
  #enqueue(step: () => Promise<void>): void {
    this.#queue = this.#queue.then(async () => {
      this.problem = undefined;
      this.#show({ label: "Reading the files…" });
      try {
        await step();
        await this.#judge();
      } catch (thrown) {
        this.rows = [];
        this.problem = toProblem(thrown);
      }
      this.#show(undefined);
    });
  }

  #refuse(refusal: Refusal): void {
    this.#refusals.set(refusal.path, refusal);
  }

  /** A student may hand in the lesson by mistake, so a lesson among other files never replaces the current one. */
  async #take({ lessons, submissions, refusals }: SortedFiles): Promise<void> {
    for (const submission of submissions) this.#submissions.set(keyOf(submission), submission);
    for (const refusal of refusals) this.#refuse(refusal);
    const isAlone = submissions.length + refusals.length === 0;
    if (lessons.length === 1 && (isAlone || !this.replay)) return this.#open(lessons[0]);
    const cause = "This is not an answer file. To mark against it as the lesson, drop it alone.";
    for (const { path } of lessons) this.#refuse({ path, cause });
  }

  async #open(file: LessonFile): Promise<void> {
    this.#show({ label: "Checking the lesson…" });
    try {
      this.replay = new Replay(await withHost((host) => openLesson(host, file)));
      this.rows = [];
      this.lessonPath = file.path;
      this.#refusals.delete(file.path);
    } catch (thrown) {
      this.#refuse({ path: file.path, cause: toProblem(thrown).message });
    }
  }

  async #judge(): Promise<void> {
    if (!this.replay) return;
    const submissions = [...this.#submissions.values()];
    await this.replay.judge(
      submissions.map(({ file }) => file),
      (done, total) => this.#show({ label: "Replaying the answers…", done, total }),
    );
    this.rows = rowsOf(this.replay, submissions);
  }
}
