// Plays one preset: opens its runs, paces them together, and takes the user's changes.

import { yieldToEventLoop } from "./jobs.js";
import type { LiveRun } from "./live-run.js";
import { automaticSpeed, type Span } from "./pace.js";
import { type AcquiredHost, acquireHost, type RemoteHost } from "./pool.js";
import { toProblem } from "./problem.js";
import { settingOf } from "./run-data.js";
import { RunGroup } from "./run-group.js";
import type { Table } from "./table.js";
import type { Busy, Problem, Value } from "./types.js";

/** `open`: a new run. `change`: its preset was amended. `frame`: it moved. `status`: anything else. */
export type PlayerEvent = "open" | "change" | "frame" | "finish" | "problem" | "status";

interface Request {
  preset: string;
  table?: Table;
}

const LONGEST_TICK_SECONDS = 0.25;

export class Player {
  group?: RunGroup;
  /** The user's own table, for presets with `data=table`. */
  table?: Table;
  playing = false;
  /** Why the last request was refused. The run that was there before is untouched. */
  problem?: Problem;
  /** What was refused, if it was a whole preset. */
  refused?: Request;
  /** Set while a preset is being opened. */
  opening?: { group: RunGroup; busy?: Busy };
  /** Whether a new run may start by itself. */
  mayAutoplay = true;

  #awake = true;
  #clock = 0;
  #sought?: number;
  #hosts: AcquiredHost[] = [];
  #listeners = new Set<(event: PlayerEvent) => void>();
  /** Requests run one at a time, so that each sees what the one before it did. */
  #queue: Promise<unknown> = Promise.resolve();
  /** A change waits for the run that the one before it opens, or it would undo that change. */
  #changing: Promise<void> = Promise.resolve();
  #driving?: Promise<void>;

  listen(listener: (event: PlayerEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  emit(event: PlayerEvent): void {
    for (const listener of this.#listeners) listener(event);
  }

  get runs(): LiveRun[] {
    return this.group?.runs ?? [];
  }

  /** The run whose steps the clock counts: the longest. */
  get longestRun(): LiveRun | undefined {
    const [first] = this.runs;
    const peers = this.runs.filter((run) => run.description.step_name === first.description.step_name);
    return peers.sort((a, b) => b.frame.end - a.frame.end)[0];
  }

  get step(): number {
    return this.#sought ?? this.longestRun?.frame.step ?? 0;
  }

  get span(): Span {
    return { end: this.longestRun?.frame.end ?? 0, even: this.longestRun?.scene.moves ?? false };
  }

  get finished(): boolean {
    return this.runs.length > 0 && this.runs.every((run) => run.frame.finished);
  }

  get moving(): boolean {
    return this.playing || this.#sought !== undefined;
  }

  /** A display key's value. */
  value(key: string): Value | undefined {
    return this.runs[0] && settingOf(this.runs[0], key);
  }

  /** A player that is not awake does no work until it is. */
  set awake(awake: boolean) {
    this.#awake = awake;
    this.#drive();
  }

  host(at = 0): Promise<RemoteHost> {
    this.#hosts[at] ??= acquireHost();
    // A host that did not start is tried anew the next time.
    this.#hosts[at].host.catch(() => delete this.#hosts[at]);
    return this.#hosts[at].host;
  }

  /** Replaces the run, and says whether that worked. A later call cancels this one. */
  async open(preset: string, table = this.table): Promise<boolean> {
    this.cancel();
    const opening: Player["opening"] = { group: new RunGroup() };
    this.opening = opening;
    const progress = (busy: Busy) => {
      opening.busy = busy;
      this.emit("status");
    };
    try {
      await opening.group.open(preset, table, (at) => this.host(at), progress);
    } catch (thrown) {
      if (this.opening === opening) {
        this.cancel();
        this.refuse(thrown, { preset, table });
      }
    }
    if (this.opening !== opening) return false;
    this.group?.close();
    [this.group, this.table, this.opening, this.problem] = [opening.group, table, undefined, undefined];
    const at = Number(this.value("at"));
    this.#clock = 0;
    this.#sought = at || undefined;
    this.playing = !at && this.mayAutoplay && this.value("autoplay") === "yes";
    this.emit("open");
    this.#drive();
    return true;
  }

  /** Gives up on a preset that is still being opened. */
  cancel(): void {
    this.opening?.group.close();
    this.opening = undefined;
    this.emit("status");
  }

  refuse(thrown: unknown, request?: Request): void {
    this.refused = request;
    this.problem = thrown === undefined ? undefined : toProblem(thrown);
    this.emit(this.problem ? "problem" : "status");
  }

  /** Takes `key=value` pairs. A live parameter becomes part of this run; any other starts a new one. */
  change(changes: string): Promise<void> {
    this.#changing = this.#changing.then(async () => {
      const wasPlaying = this.playing;
      const preset = await this.#amend((group) => group.change(changes), true);
      if (preset && (await this.open(preset)) && wasPlaying) this.play();
    });
    return this.#changing;
  }

  /** Applies one of the problem's fixes to whatever was refused. */
  async applyFix(changes: string): Promise<void> {
    if (!this.refused) return this.change(changes);
    const { preset, table } = this.refused;
    await this.open(await (await this.host()).changed(preset, changes), table);
  }

  async drag(unit: number, x: number, y: number): Promise<void> {
    await this.#amend(({ presetHandle }) => presetHandle.host.drag(presetHandle.id, unit, x, y), true);
    this.#clock = this.step;
    this.play();
  }

  async pointAt(x: number, y: number): Promise<void> {
    // A run that is over has no steps left to follow the pointer with.
    if (this.finished) await this.change("edits=");
    await this.#amend(({ presetHandle }) => presetHandle.host.pointAt(presetHandle.id, x, y), true);
  }

  play(): void {
    if (!this.group || this.playing) return;
    if (this.finished && this.#sought === undefined) this.#sought = 0;
    this.playing = true;
    this.#markStep(0);
    this.#drive();
  }

  async pause(): Promise<void> {
    [this.playing, this.#sought] = [false, undefined];
    this.emit("status");
    await this.#driving;
    await this.#markRest();
  }

  /** Pauses at `step`, or at the end if that comes first. */
  async seek(step: number): Promise<void> {
    [this.playing, this.#sought] = [false, Math.max(0, Math.floor(step))];
    this.emit("status");
    await this.#drive();
    await this.#markRest();
  }

  /** Pauses first, so that the step is taken on its own and can be shown. */
  async stepOnce(): Promise<void> {
    if (this.playing) await this.pause();
    await this.seek(this.step + 1);
  }

  /** Starts over with the settings as they stand, and without the drags made on the way. */
  async reset(): Promise<void> {
    const playing = this.playing || this.finished;
    await this.change("edits=");
    await (playing && this.mayAutoplay ? this.play() : this.seek(0));
  }

  async newSeed(): Promise<void> {
    await this.change(`seed=${await this.group?.presetHandle.host.freshSeed()}`);
  }

  async presetWith(changes: string): Promise<string | undefined> {
    return this.group?.presetHandle.host.presetWith(this.group.presetHandle.id, changes);
  }

  /** Frees everything. The player can open another preset afterward. */
  close(): void {
    this.cancel();
    this.group?.close();
    for (const held of this.#hosts.splice(0)) held?.release();
    [this.group, this.playing, this.#sought, this.#driving] = [undefined, false, undefined, undefined];
    [this.#queue, this.#changing] = [Promise.resolve(), Promise.resolve()];
  }

  #inTurn<T>(work: (group: RunGroup) => Promise<T>): Promise<T | undefined> {
    const group = this.group;
    const result = this.#queue.then(() => (group && group === this.group ? work(group) : undefined));
    const settled = result.catch((thrown) => void (group === this.group && this.refuse(thrown)));
    this.#queue = settled;
    return settled;
  }

  /** Makes a change to the runs, unless `work` gives a preset to open instead. */
  #amend<T>(work: (group: RunGroup) => Promise<T>, byUser: boolean): Promise<T | undefined> {
    return this.#inTurn(async (group) => {
      const result = await work(group);
      if (result) return result;
      await group.reread();
      if (byUser) this.problem = undefined;
      if (byUser) for (const run of group.runs) run.invalidate();
      this.emit("change");
      return undefined;
    });
  }

  /** Keeps `at` true, so that the preset of a paused run opens at its step. */
  async #markStep(step: number): Promise<void> {
    await this.#amend((group) => group.change(`at=${step}`), false);
  }

  async #markRest(): Promise<void> {
    if (!this.moving) await this.#markStep(this.finished ? 0 : this.step);
  }

  #drive(): Promise<void> {
    this.#driving ??= this.#loop().then(() => {
      this.#driving = undefined;
      if (this.#hasWork()) return this.#drive();
    });
    return this.#driving;
  }

  #hasWork(): boolean {
    return this.group !== undefined && (this.#sought !== undefined || (this.playing && this.#awake));
  }

  async #loop(): Promise<void> {
    let last = performance.now();
    while (this.#hasWork()) {
      const [group, sought, now] = [this.group, this.#sought, performance.now()];
      const wanted = sought ?? this.#clock + this.#speed() * Math.min((now - last) / 1000, LONGEST_TICK_SECONDS);
      last = now;
      const arrived = await this.#inTurn(() => this.#advance(Math.floor(wanted)));
      if (group !== this.group) continue;
      if (arrived === undefined) [this.playing, this.#sought] = [false, undefined];
      if (arrived && this.#sought === sought) this.#sought = undefined;
      // A clock that ran ahead of slow runs would make them leap once they got faster.
      const reached =
        this.longestRun?.frame.finished && !this.finished ? Infinity : (this.longestRun?.frame.step ?? 0) + 1;
      this.#clock = Math.min(wanted, reached);
      const over = this.finished && this.#sought === undefined;
      if (over) this.playing = false;
      this.emit("frame");
      if (over) this.emit("finish");
      if (this.#hasWork())
        await (arrived && sought === undefined ? new Promise(requestAnimationFrame) : yieldToEventLoop());
    }
  }

  #speed(): number {
    // After a drag the clock starts over, so that the recovery can be watched too.
    const [from, span] = [this.longestRun?.frame.dragged_at ?? 0, this.span];
    return (
      Number(this.value("speed")) || automaticSpeed({ ...span, end: span.end - from }, Math.max(0, this.#clock - from))
    );
  }

  /** Runs that count other steps than the longestRun keep to the same share of their way. */
  async #advance(target: number): Promise<boolean> {
    const longestRun = this.longestRun as LiveRun;
    const targetOf = ({ description, frame }: LiveRun) =>
      description.step_name === longestRun.description.step_name
        ? target
        : Math.ceil((target / Math.max(longestRun.frame.end, 1)) * frame.end);
    const arrivals = await Promise.all(this.runs.map((run) => run.advance(Math.min(targetOf(run), 1e15))));
    return arrivals.every(Boolean);
  }
}
