// Plays one preset: opens its runs, moves them, and takes the user's changes.
//
// The state (player-state.ts) says where the runs should go, and changes at once. All work on the runs goes through
// one queue: the user's changes in their order, and between them one slice at a time of what the state asks for.

import { OWN_TABLE } from "../constants.js";
import { abortable } from "../host/abortable.js";
import type { RemoteHost } from "../host/pool.js";
import { LoadError, toProblem } from "../problem.js";
import { valueIn } from "../run-data.js";
import type { Table } from "../table/table.js";
import type { Busy, Problem, Value } from "../types.js";
import type { LiveRun } from "./live-run.js";
import type { Span } from "./pace.js";
import type { PlayerEnvironment } from "./player-environment.js";
import { type PlayerAction, type PlayerState, transition } from "./player-state.js";
import type { OpenRequest, RunFiles, RunGroup } from "./run-set.js";
import { GroupClock } from "./shared-clock.js";
import { type Work, WorkQueue } from "./work-queue.js";

/** `open`: a new run. `change`: its preset was amended. `frame`: it moved. `status`: anything else. */
export type PlayerEvent = "open" | "change" | "frame" | "finish" | "problem" | "status";

export interface Refused extends OpenRequest {
  /** Its preset is sound, and is for a table of the user's. */
  isForOwnTable: boolean;
}

interface Opening {
  /** Aborting it closes the runs. */
  lifetime: AbortController;
  busy?: Busy;
}

interface Loaded {
  group: RunGroup;
  clock: GroupClock;
  lifetime: AbortController;
  /** The values that the user has set in mid-run, by their keys. */
  tuned: URLSearchParams;
}

export class Player {
  /** The user's last table, which stays at hand while runs are on other data. */
  table?: Table;
  /** Why the last request was refused. The run that was there before is untouched. */
  problem?: Problem;
  /** What was refused, if it was a whole preset. */
  refused?: Refused;
  /** Set if the problem may pass, as a lost connection does. */
  retry?: () => unknown;
  /** What the last `change` event was about: its keys, or the kind of edit. Nothing if only the step was recorded. */
  lastChange?: string;
  /** Whether a new run may start by itself. */
  mayAutoplay = true;
  /** Whether playing again starts with the values that the user set on the way, instead of replaying their changes. */
  replaysAsTuned = false;

  #state: PlayerState = { name: "empty" };
  /** Present in every state but `empty`. */
  #loaded?: Loaded;
  /** The runs that are loaded play on while others open. */
  #opening?: Opening;
  #awake = true;
  /** The callers of `pause` and `seek` that have yet to hear back. */
  #awaitingRest: (() => void)[] = [];
  #listeners = new Set<(event: PlayerEvent) => void>();
  #queue = new WorkQueue({
    // A change is for the runs that are being opened, and would be lost on those that they replace.
    isHeld: () => this.#opening !== undefined,
    backgroundWork: () => this.#workForState(),
  });

  constructor(private environment: PlayerEnvironment) {}

  listen(listener: (event: PlayerEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  get group(): RunGroup | undefined {
    return this.#loaded?.group;
  }

  get runs(): LiveRun[] {
    return this.group?.runs ?? [];
  }

  /** The run whose steps the clock counts. */
  get longestRun(): LiveRun | undefined {
    return this.#loaded?.clock.longestRun;
  }

  /** Set while a preset is being opened. */
  get opening(): { busy?: Busy } | undefined {
    return this.#opening;
  }

  /** During a seek, the step that was chosen. */
  get step(): number {
    if (this.#state.name === "seeking") return Math.min(this.#state.target, this.span.end);
    return this.longestRun?.frame.step ?? 0;
  }

  get span(): Span {
    return this.#loaded?.clock.span ?? { end: 0, even: false };
  }

  get finished(): boolean {
    return this.#loaded?.clock.finished ?? false;
  }

  /** A map that was saved without its table stays at its step. */
  get canMove(): boolean {
    return this.runs[0]?.scene.has_rows ?? false;
  }

  get playing(): boolean {
    const state = this.#state;
    return state.name === "playing" || (state.name === "seeking" && state.next === "playing");
  }

  get moving(): boolean {
    return this.#state.name === "playing" || this.#state.name === "seeking";
  }

  /** A player that is not awake does not play on until it is. It still seeks, and takes changes. */
  set awake(awake: boolean) {
    this.#awake = awake;
    if (!awake) this.#loaded?.clock.stop();
    this.#queue.resume();
  }

  /** A value of the whole preset, such as a display key's. */
  value(key: string): Value | undefined {
    return this.group && valueIn(this.group.description.values, key);
  }

  host(): Promise<RemoteHost> {
    return this.environment.host();
  }

  /** Rejects if the runs are closed first. */
  async presetWith(changes: string): Promise<string | undefined> {
    const loaded = this.#loaded;
    return loaded && abortable(loaded.group.presetWith(changes), loaded.lifetime.signal);
  }

  /** As `presetWith`, and the values that the user set on the way hold from the start. */
  presetAsTuned(changes: string): Promise<string | undefined> {
    return this.presetWith(`${this.#loaded?.tuned ?? ""}&${changes}`);
  }

  /** Replaces the runs, and says whether that worked. It overrules earlier openings, and changes that still wait. */
  open(preset: string, files: RunFiles = {}): Promise<boolean> {
    this.#queue.dropWaiting();
    return this.#open({ preset, ...files }, false);
  }

  /** Gives up on a preset that is still being opened. */
  cancel(): void {
    this.#opening?.lifetime.abort();
    this.#opening = undefined;
    this.#announce("status");
  }

  /** Frees everything, and settles every promise. The player can open another preset afterward. */
  close(): void {
    this.#queue.dropAll();
    this.#loaded?.lifetime.abort(new Error("This run was closed."));
    this.#loaded = undefined;
    this.#dispatch({ name: "closed" });
    this.#releaseAwaiting();
    this.cancel();
    this.environment.releaseHosts();
  }

  /** Shows why something was not done. With nothing, takes that away. */
  refuse(thrown: unknown, request?: Refused, retry?: () => unknown): void {
    this.refused = request;
    this.retry = thrown instanceof LoadError ? retry : undefined;
    this.problem = thrown === undefined ? undefined : toProblem(thrown);
    this.#announce(this.problem ? "problem" : "status");
  }

  /** Words the problem anew, with the same ways out. */
  reword(message: string): void {
    if (this.problem) this.problem = { ...this.problem, message };
    this.#announce("status");
  }

  play(): void {
    const loaded = this.#loaded;
    if (!loaded || this.playing || !this.canMove) return;
    if (this.finished && this.replaysAsTuned && loaded.tuned.size) return void this.#replayAsTuned(loaded);
    this.#dispatch({ name: "play", again: this.finished });
    this.#enqueueFor(loaded, () => this.#recordStep(loaded));
    this.#announce("status");
  }

  /** Plays on to `step` and rests there. It leaps if that lies behind, or if motion is not wanted. */
  playTo(step: number): void {
    const loaded = this.#loaded;
    if (!loaded) return;
    if (step <= this.step || !this.mayAutoplay) return void this.#restAt(step);
    this.#dispatch({ name: "playTo", until: step });
    this.#enqueueFor(loaded, () => this.#recordStep(loaded));
    this.#announce("status");
  }

  /** Resolves once the runs rest. A seek that is under way gets to its step first. */
  pause(): Promise<void> {
    return this.#comeToRest({ name: "pause" });
  }

  togglePlay(): void {
    if (this.playing) this.pause();
    else this.play();
  }

  /** Pauses at `step`, or at the end if that comes first. A later seek takes its place. */
  seek(step: number): Promise<void> {
    return this.#comeToRest({ name: "seek", target: Math.max(0, Math.floor(step)) });
  }

  /** Pauses first, so that the step is taken on its own and can be shown. */
  async stepOnce(): Promise<void> {
    if (this.playing) await this.pause();
    await this.#restAt(this.step + 1);
  }

  /** Takes a single step, with a sample at this place on the stage. */
  async placeSample(x: number, y: number): Promise<void> {
    await this.pause();
    const loaded = this.#loaded;
    if (!loaded || this.finished) return;
    await this.#enqueueFor(loaded, async () => {
      await loaded.group.placeSample(x, y);
      await this.#showEdit(loaded, "sample");
    });
    await this.stepOnce();
  }

  /** Starts over with the settings as they stand, and without the drags made on the way. */
  async reset(): Promise<void> {
    const playsOn = this.playing || this.finished;
    await this.change("edits=");
    if (playsOn && this.mayAutoplay) this.play();
    else await this.seek(0);
  }

  /** Takes `key=value` pairs. A live parameter becomes part of this run; any other starts a new one. */
  change(changes: string): Promise<void> {
    return this.#change(async () => changes);
  }

  newSeed(): Promise<void> {
    return this.#change(async () => {
      const host = await this.host();
      const seed = await host.freshSeed();
      const sweep = this.group?.description.sweep;
      if (sweep?.key !== "seed") return `seed=${seed}`;
      return `sweep=seed:${sweep.values.map((_, at) => seed + at).join()}`;
    });
  }

  /** Applies one of the problem's fixes to whatever was refused. */
  async applyFix(changes: string): Promise<void> {
    const { refused } = this;
    if (!refused) return this.change(changes);
    try {
      const preset = await this.#queue.add(async () => {
        const host = await this.host();
        return host.changed(refused.preset, changes);
      });
      if (preset) await this.open(preset, { table: refused.table });
    } catch (thrown) {
      this.refuse(thrown, refused);
    }
  }

  drag(unit: number, x: number, y: number): Promise<void> {
    return this.#editAndPlay("drag", (group) => group.drag(unit, x, y));
  }

  /** Makes the run longer, from the map as it stands. */
  trainOn(steps: number): Promise<void> {
    return this.#editAndPlay("more", (group) => group.trainOn(steps));
  }

  async pointAt(x: number, y: number): Promise<void> {
    // A run that is over has no steps left to follow the pointer with.
    if (this.finished) await this.change("edits=");
    const loaded = this.#loaded;
    if (!loaded) return;
    await this.#enqueueFor(loaded, async () => {
      await loaded.group.pointAt(x, y);
      await this.#showEdit(loaded, "pointer");
    });
  }

  async #replayAsTuned(loaded: Loaded): Promise<void> {
    const preset = await this.presetAsTuned("at=").catch(() => undefined);
    if (preset && loaded === this.#loaded) await this.#open({ preset, table: loaded.group.table }, true);
  }

  async #editAndPlay(kind: string, edit: (group: RunGroup) => Promise<void>): Promise<void> {
    const loaded = this.#loaded;
    if (!loaded) return;
    await this.#enqueueFor(loaded, async () => {
      await edit(loaded.group);
      await this.#showEdit(loaded, kind);
      loaded.clock.rewindToRuns();
    });
    if (loaded === this.#loaded && !this.finished) this.play();
  }

  #dispatch(action: PlayerAction): void {
    this.#state = transition(this.#state, action);
    if (this.#state.name !== "playing") this.#loaded?.clock.stop();
  }

  /** Tells the listeners, and sets the queue to work on whatever is new. */
  #announce(event: PlayerEvent): void {
    for (const listener of this.#listeners) listener(event);
    this.#queue.resume();
  }

  async #open(request: OpenRequest, keepPlaying: boolean): Promise<boolean> {
    this.#opening?.lifetime.abort();
    const opening: Opening = { lifetime: new AbortController() };
    this.#opening = opening;
    this.#announce("status");
    const { signal } = opening.lifetime;
    const progress = (busy: Busy) => {
      opening.busy = busy;
      this.#announce("status");
    };
    let group: RunGroup;
    try {
      signal.throwIfAborted();
      group = await abortable(this.environment.openGroup(request, { signal, progress }), signal);
      signal.throwIfAborted();
    } catch (thrown) {
      const isForOwnTable = !signal.aborted && !(thrown instanceof LoadError) && (await this.#isForOwnTable(request));
      if (signal.aborted) return false;
      opening.lifetime.abort();
      this.#opening = undefined;
      this.refuse(thrown, { ...request, isForOwnTable }, () => this.#open(request, keepPlaying));
      return false;
    }
    this.#loaded?.lifetime.abort(new Error("This run was replaced."));
    this.#loaded = {
      group,
      clock: new GroupClock(group.runs, this.environment),
      lifetime: opening.lifetime,
      tuned: new URLSearchParams(),
    };
    this.#opening = undefined;
    this.table = group.table ?? this.table;
    this.problem = undefined;
    const at = Number(this.value("at")) || undefined;
    const autoplays = at === undefined && !request.map && this.mayAutoplay && this.value("autoplay") === "yes";
    // A story says itself how far to play.
    this.#dispatch({ name: "opened", at, play: (keepPlaying || autoplays) && !this.value("stops") });
    this.#announce("open");
    return true;
  }

  async #isForOwnTable({ preset }: OpenRequest): Promise<boolean> {
    try {
      const host = await this.host();
      return (await host.dataOf(preset)) === OWN_TABLE;
    } catch {
      return false;
    }
  }

  /** The changes are for whichever runs are loaded when their turn comes. */
  async #change(changesOf: () => Promise<string>): Promise<void> {
    let opened: Promise<boolean> | undefined;
    const change = async (loaded: Loaded) => {
      const changes = await changesOf();
      const preset = await loaded.group.change(changes);
      if (!preset) return this.#showChanges(loaded, new URLSearchParams(changes));
      const overruled = this.#opening !== undefined || loaded !== this.#loaded;
      // A map that came without its table must not be trained anew on some other table.
      const table = loaded.group.isOnOwnTable ? loaded.group.table : this.table;
      if (!overruled) opened = this.#open({ preset, table }, this.playing);
    };
    await this.#queue.add(async () => {
      const loaded = this.#loaded;
      if (loaded) await this.#attempt(loaded, () => change(loaded));
    });
    await opened;
  }

  /** Work that is for these runs only. */
  #enqueueFor(loaded: Loaded, work: Work): Promise<void> {
    return this.#queue.add(() => this.#attempt(loaded, work));
  }

  /** What goes wrong becomes the problem, unless the runs are gone by then. */
  async #attempt(loaded: Loaded, work: Work): Promise<void> {
    try {
      if (loaded === this.#loaded) await work();
    } catch (thrown) {
      if (loaded === this.#loaded) this.refuse(thrown);
    }
  }

  #showChanges(loaded: Loaded, changes: URLSearchParams): Promise<void> {
    for (const [key, value] of changes) {
      const declared = loaded.group.description.parameters.find((it) => it.key === key);
      if (declared?.live) loaded.tuned.set(key, value);
    }
    return this.#showEdit(loaded, [...changes.keys()].join());
  }

  async #showEdit(loaded: Loaded, subject: string): Promise<void> {
    await loaded.group.reread();
    if (loaded !== this.#loaded) return;
    this.problem = undefined;
    this.lastChange = subject;
    for (const run of loaded.group.runs) run.invalidate();
    this.#announce("change");
  }

  /** Keeps `at` true, so that the preset of a paused run opens at its step. */
  async #recordStep(loaded: Loaded): Promise<void> {
    const at = this.moving || this.finished ? 0 : this.step;
    await loaded.group.change(`at=${at}`);
    await loaded.group.reread();
    if (loaded !== this.#loaded) return;
    this.lastChange = undefined;
    this.#announce("change");
  }

  #restAt(target: number): Promise<void> {
    return this.#comeToRest({ name: "seek", target, showsLastStep: true });
  }

  #comeToRest(action: PlayerAction): Promise<void> {
    if (!this.#loaded) return Promise.resolve();
    const rested = new Promise<void>((resolve) => this.#awaitingRest.push(resolve));
    this.#dispatch(action);
    this.#announce("status");
    return rested;
  }

  /** Answers the first `count` callers of `pause` and `seek`. */
  #releaseAwaiting(count = this.#awaitingRest.length): void {
    for (const resolve of this.#awaitingRest.splice(0, count)) resolve();
  }

  #workForState(): Work | undefined {
    const state = this.#state;
    const loaded = this.#loaded;
    if (!loaded) return undefined;
    if (state.name === "seeking") {
      const stopsShort = state.showsLastStep && !this.finished && loaded.clock.longestRun.frame.step < state.target - 1;
      return () => this.#advance(loaded, stopsShort ? state.target - 1 : state.target);
    }
    if (this.#awaitingRest.length) return () => this.#rest(loaded);
    if (state.name === "playing" && this.#awake && !loaded.clock.awaitsFrame) return () => this.#advance(loaded);
    return undefined;
  }

  /** However many pauses and seeks led here, the step is recorded once. */
  async #rest(loaded: Loaded): Promise<void> {
    const count = this.#awaitingRest.length;
    if (!this.playing) await this.#attempt(loaded, () => this.#recordStep(loaded));
    if (loaded === this.#loaded) this.#releaseAwaiting(count);
  }

  /** One slice of work toward a seek's target, or else toward where the clock stands. */
  async #advance(loaded: Loaded, target?: number): Promise<void> {
    const { clock } = loaded;
    const position = target ?? clock.tick();
    const until = this.#state.name === "playing" ? this.#state.until : undefined;
    if (until !== undefined && position >= until) return void this.#restAt(until);
    let arrived: boolean;
    try {
      arrived = await clock.advance(position);
    } catch (thrown) {
      if (loaded !== this.#loaded) return;
      this.#dispatch({ name: "failed" });
      this.#releaseAwaiting();
      return this.refuse(thrown);
    }
    if (loaded !== this.#loaded) return;
    if (arrived && target !== undefined) this.#dispatch({ name: "arrived", target });
    if (arrived && target === undefined) clock.awaitFrame(() => this.#queue.resume());
    const isOver = clock.finished && this.#state.name !== "seeking";
    if (isOver) this.#dispatch({ name: "finished" });
    this.#announce("frame");
    if (isOver) this.#announce("finish");
    // Where the host is on this thread, nothing else would get a turn between two slices.
    if (!arrived) await this.environment.yieldToEventLoop();
  }
}
