// Keeps the runs of a group in step with each other, and with the time.

import { isLargeTable, settingOf } from "../run-data.js";
import type { LiveRun } from "./live-run.js";
import { automaticSpeed, type Span } from "./pace.js";

export interface TimeSource {
  /** In milliseconds. */
  now(): number;
  /** A hidden page may never call back. */
  requestFrame(callback: () => void): void;
}

const LONGEST_TICK_SECONDS = 0.25;
/** Stands for `Infinity`, and is exact in both languages. */
const FARTHEST_STEP = 1e15;

export class GroupClock {
  /** In steps, with their fraction. */
  #position: number;
  #lastTickMs?: number;
  #awaitsFrame = false;

  constructor(
    private runs: LiveRun[],
    private time: TimeSource,
  ) {
    this.#position = this.longestRun.frame.step;
  }

  /** The run whose steps the clock counts. */
  get longestRun(): LiveRun {
    const alike = this.runs.filter((run) => this.#countsLikeFirst(run));
    return alike.sort((a, b) => b.frame.end - a.frame.end)[0];
  }

  get span(): Span {
    const { frame, scene } = this.longestRun;
    return { end: frame.end, even: scene.moves };
  }

  get finished(): boolean {
    return this.runs.every((run) => run.frame.finished);
  }

  /** Whether the runs are as far as the time, so that more work has to wait for the next frame. */
  get awaitsFrame(): boolean {
    return this.#awaitsFrame;
  }

  awaitFrame(onFrame: () => void): void {
    this.#awaitsFrame = true;
    this.time.requestFrame(() => {
      this.#awaitsFrame = false;
      onFrame();
    });
  }

  /** The time until the next tick does not count. */
  stop(): void {
    this.#lastTickMs = undefined;
  }

  /** Gives the position that the runs should have by now. */
  tick(): number {
    const now = this.time.now();
    const seconds = (now - (this.#lastTickMs ?? now)) / 1000;
    this.#lastTickMs = now;
    return this.#position + this.#speed() * Math.min(seconds, LONGEST_TICK_SECONDS);
  }

  /** Works toward `position` for one slice, and says whether every run got there, or to its end. */
  async advance(position: number): Promise<boolean> {
    const target = Math.floor(position);
    const arrivals = await Promise.all(this.runs.map((run) => run.advance(this.#targetOf(run, target))));
    // A clock that ran ahead of slow runs would make them leap once they got faster.
    const { frame } = this.longestRun;
    const othersGoOn = frame.finished && !this.finished;
    this.#position = othersGoOn ? position : Math.min(position, frame.step + 1);
    return arrivals.every(Boolean);
  }

  /** Goes on from the step that the runs are at. */
  rewindToRuns(): void {
    this.#position = this.longestRun.frame.step;
  }

  #countsLikeFirst(run: LiveRun): boolean {
    return run.description.step_name === this.runs[0].description.step_name;
  }

  /** Runs that count other steps than the clock keep to the same share of their way. */
  #targetOf(run: LiveRun, target: number): number {
    const share = target / Math.max(this.longestRun.frame.end, 1);
    const own = this.#countsLikeFirst(run) ? target : Math.ceil(share * run.frame.end);
    return Math.min(own, FARTHEST_STEP);
  }

  /** In steps per second. */
  #speed(): number {
    const chosen = Number(settingOf(this.runs[0], "speed"));
    if (chosen) return chosen;
    if (isLargeTable(this.runs[0])) return FARTHEST_STEP;
    // After a drag, or to train on, the clock starts over, so that what follows can be watched too.
    const start = this.longestRun.frame.restarted_at;
    const { end, even } = this.span;
    return automaticSpeed({ end: end - start, even }, Math.max(0, this.#position - start));
  }
}
