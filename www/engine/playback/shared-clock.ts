// The clock that keeps the runs of a preset in sync with each other and with real time.

import { isLargeTable, settingOf } from "../run-data.js";
import type { LiveRun } from "./live-run.js";
import { automaticSpeed, type Span } from "./pace.js";

export interface TimeSource {
  /** Returns the current time in milliseconds. */
  now(): number;
  /** Calls back at the next animation frame, which may never come on a hidden page. */
  requestFrame(callback: () => void): void;
}

const LONGEST_TICK_SECONDS = 0.25;
/** Used in place of `Infinity`. Both JavaScript and Rust represent this number exactly. */
const FARTHEST_STEP = 1e15;
/** A run may be ahead of the slowest run by this many slices of that run's work. */
const SLICES_OF_LEAD = 4;
/** The lead shrinks only this much per slice, because a run's pace dips whenever the run measures its map. */
const LEAD_DECAY = 0.9;

export class SharedClock {
  /** The clock's position in steps, including a fraction of a step. */
  #position: number;
  #lastTickMs?: number;
  #awaitsFrame = false;
  /** The position that the runs were last sent to, as long as some of them have not reached it. */
  #meeting?: number;
  /** How far a run may be ahead of the slowest run. It adapts to a few slices of the slowest run's work. */
  #lead = 1;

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

  /** Whether the runs have caught up with the clock, so that further work must wait for the next animation frame. */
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

  /** Stops the clock. The time from now until the next tick is not counted. */
  stop(): void {
    this.#lastTickMs = undefined;
  }

  /** Returns the position that the runs should have reached by now. */
  tick(): number {
    const now = this.time.now();
    const seconds = (now - (this.#lastTickMs ?? now)) / 1000;
    this.#lastTickMs = now;
    return this.#position + this.#speed() * Math.min(seconds, LONGEST_TICK_SECONDS);
  }

  /** The step that the runs are heading for, while some of them may be ahead of the others. */
  get meetingStep(): number | undefined {
    return this.#meeting === undefined ? undefined : Math.floor(this.#meeting);
  }

  /** Like `advance`, but a fast run waits for the slowest run instead of leaving it behind. */
  async follow(position: number): Promise<boolean> {
    if (this.runs.length === 1) return this.advance(position);
    const from = this.#slowestPosition();
    const meeting = Math.max(this.#meeting ?? 0, Math.min(position, Math.max(from + this.#lead, this.#position)));
    this.#meeting = meeting;
    const arrived = await this.#advanceRuns(meeting);
    const progress = this.#slowestPosition() - from;
    if (arrived) this.#meeting = undefined;
    if (arrived && meeting < position) this.#lead *= SLICES_OF_LEAD;
    if (!arrived && progress > 0) this.#lead = Math.max(SLICES_OF_LEAD * progress, LEAD_DECAY * this.#lead, 1);
    return arrived && meeting >= position;
  }

  /** The position of the run that is farthest behind, or the clock's own position if no unfinished run is behind it. */
  #slowestPosition(): number {
    const { end } = this.longestRun.frame;
    const positionOf = (run: LiveRun) =>
      run.frame.step * (this.#countsLikeFirst(run) ? 1 : end / Math.max(run.frame.end, 1));
    return Math.min(this.#position, ...this.runs.filter(({ frame }) => !frame.finished).map(positionOf));
  }

  /** Advances toward `position` for one slice, and returns whether every run reached that position or its own end. */
  advance(position: number): Promise<boolean> {
    this.#meeting = undefined;
    return this.#advanceRuns(position);
  }

  async #advanceRuns(position: number): Promise<boolean> {
    const target = Math.floor(position);
    const arrivals = await Promise.all(this.runs.map((run) => run.advance(this.#targetOf(run, target))));
    // The clock waits for slow runs. If it ran ahead, they would jump forward as soon as they got faster.
    const { frame } = this.longestRun;
    const othersGoOn = frame.finished && !this.finished;
    this.#position = othersGoOn ? position : Math.min(position, frame.step + 1);
    return arrivals.every(Boolean);
  }

  /** Sets the clock back to the step that the runs have reached. */
  rewindToRuns(): void {
    this.#position = this.longestRun.frame.step;
  }

  #countsLikeFirst(run: LiveRun): boolean {
    return run.description.step_name === this.runs[0].description.step_name;
  }

  /** A run that counts another kind of step, such as epochs, advances by the same share of its total length. */
  #targetOf(run: LiveRun, target: number): number {
    const share = target / Math.max(this.longestRun.frame.end, 1);
    const own = this.#countsLikeFirst(run) ? target : Math.ceil(share * run.frame.end);
    return Math.min(own, FARTHEST_STEP);
  }

  /** Returns the playback speed in steps per second. */
  #speed(): number {
    const chosen = Number(settingOf(this.runs[0], "speed"));
    if (chosen) return chosen;
    if (isLargeTable(this.runs[0])) return FARTHEST_STEP;
    // After a drag or an extension of the run, the pace starts slowly again, so that the user can watch the effect.
    const start = this.longestRun.frame.restarted_at;
    const { end, even } = this.span;
    return automaticSpeed({ end: end - start, even }, Math.max(0, this.#position - start));
  }
}
