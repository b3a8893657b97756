// The player opens the runs of one preset, advances them, and applies the user's changes.
//
// Its state (player-state.ts) says where the runs should go, and changes immediately. All work on the runs goes through
// one queue. The queue applies the user's changes in order, and between them it advances the runs, one slice at a time,
// as the state requires.

import { OWN_TABLE, STOP_KEYS } from "../constants.js";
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
import type { OpenRequest, RunFiles, RunSet } from "./run-set.js";
import { SharedClock } from "./shared-clock.js";
import { type Work, WorkQueue } from "./work-queue.js";

/**
 * `open` means that new runs have opened, `change` that their preset was edited, `frame` that they moved, `finish` that
 * they ended, and `problem` that a request was refused. `status` covers everything else.
 */
export type PlayerEvent = "open" | "change" | "frame" | "finish" | "problem" | "status";

/** No answer of the core depends on these keys, so changing them leaves all answers current. */
const DISPLAY_KEYS = [...STOP_KEYS, "theme", "legend", "speed", "title", "caption"];

export interface Refused extends OpenRequest {
  /** Whether the refused preset is valid in itself and is meant for the user's own table. */
  isForOwnTable: boolean;
}

interface Opening {
  /** Aborting this controller closes the runs. */
  lifetime: AbortController;
  busy?: Busy;
}

interface Loaded {
  runSet: RunSet;
  clock: SharedClock;
  lifetime: AbortController;
  /** The live parameters that the user has set during the run, by key. */
  tuned: URLSearchParams;
}

export class Player {
  /** The user's most recent table. It stays available while the runs use other data. */
  table?: Table;
  /** The reason why the last request was refused. A refusal leaves the current runs untouched. */
  problem?: Problem;
  /** The request that was refused, if it was a request to open a preset. */
  refused?: Refused;
  /** Repeats the request. It is set if the problem may be temporary, such as a lost connection. */
  retry?: () => unknown;
  /**
   * The subject of the last `change` event: the changed keys, or the kind of edit. It is undefined if the event only
   * recorded the current step.
   */
  lastChange?: string;
  /** Whether a new run may start playing by itself. */
  mayAutoplay = true;
  /** If true, a new run waits for `play` whatever its preset says, as before a prediction. */
  waitsAtStart = false;
  /** If true, playing again uses the user's latest values from the first step, instead of replaying each change. */
  replaysAsTuned = false;
  /** If true, the edits that a preset opens with are its author's, and Reset keeps them. In a story they always are. */
  keepsAuthoredEdits = false;
  /** The edits that the preset was opened with, as the value of the key `edits`. */
  authoredEdits = "";
  /** Whether the current runs were opened from a whole preset, and not by a change to earlier runs. */
  isAsAuthored = true;
  /** Returns the display changes that have to accompany a change, such as dropping a caption that it makes untrue. */
  consequencesOf?: (changes: string) => string;

  #state: PlayerState = { name: "empty" };
  /** The open runs. This is set in every state except `empty`. */
  #loaded?: Loaded;
  /** The runs that are being opened. The current runs keep playing in the meantime. */
  #opening?: Opening;
  #awake = true;
  /** Resolves the promises of the `pause` and `seek` calls that are still waiting. */
  #awaitingRest: (() => void)[] = [];
  #listeners = new Set<(event: PlayerEvent) => void>();
  #queue = new WorkQueue({
    // Changes wait while new runs open, because a change applied to the old runs would be lost.
    isHeld: () => this.#opening !== undefined,
    backgroundWork: () => this.#workForState(),
  });

  constructor(private environment: PlayerEnvironment) {}

  listen(listener: (event: PlayerEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  get runSet(): RunSet | undefined {
    return this.#loaded?.runSet;
  }

  get runs(): LiveRun[] {
    return this.runSet?.runs ?? [];
  }

  /** The run whose steps the clock counts. */
  get longestRun(): LiveRun | undefined {
    return this.#loaded?.clock.longestRun;
  }

  /** Set while a preset is being opened, with the progress if it is known. */
  get opening(): { busy?: Busy } | undefined {
    return this.#opening;
  }

  /** The current step. During a seek, this is the step that the seek is heading for. */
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

  /** Whether the runs can go to another step. A map that was saved without its table cannot, nor can a phase diagram. */
  get canMove(): boolean {
    return Boolean(this.runs[0]?.scene.has_rows) && !this.runSet?.description.diagram;
  }

  get playing(): boolean {
    const state = this.#state;
    return state.name === "playing" || (state.name === "seeking" && state.next === "playing");
  }

  get moving(): boolean {
    return this.#state.name === "playing" || this.#state.name === "seeking";
  }

  /** Whether the run has ended with a step whose numbers the user asked to see. */
  get explainsFinalStep(): boolean {
    return this.finished && this.#state.name !== "empty" && Boolean(this.#state.explains);
  }

  /** Setting this to false suspends playback, as for a hidden figure. Seeks and changes still work. */
  set awake(awake: boolean) {
    this.#awake = awake;
    if (!awake) this.#loaded?.clock.stop();
    this.#queue.resume();
  }

  /** Returns the value of a key in the whole preset, such as a display key. */
  value(key: string): Value | undefined {
    return this.runSet && valueIn(this.runSet.description.values, key);
  }

  host(): Promise<RemoteHost> {
    return this.environment.host();
  }

  /** Returns the current preset with `changes` applied. Rejects if the runs are closed first. */
  async presetWith(changes: string): Promise<string | undefined> {
    const loaded = this.#loaded;
    return loaded && abortable(loaded.runSet.presetWith(changes), loaded.lifetime.signal);
  }

  /** Like `presetWith`, in the short form of a link. The values that the user set during the run apply from step 0. */
  async linkAsTuned(changes: string): Promise<string | undefined> {
    const loaded = this.#loaded;
    return loaded && abortable(loaded.runSet.linkWith(`${loaded.tuned}&${changes}`), loaded.lifetime.signal);
  }

  /**
   * Opens a preset in place of the current runs, and returns whether that succeeded. This cancels any earlier opening,
   * and drops the changes that are still queued.
   */
  open(preset: string, files: RunFiles = {}): Promise<boolean> {
    this.#queue.dropWaiting();
    return this.#open({ preset, ...files }, false, true);
  }

  /** Cancels the opening of a preset. */
  cancel(): void {
    this.#opening?.lifetime.abort();
    this.#opening = undefined;
    this.#announce("status");
  }

  /** Frees the runs and their hosts, and settles every pending promise. The player can still open another preset. */
  close(): void {
    this.#queue.dropAll();
    this.#loaded?.lifetime.abort(new Error("This run was closed."));
    this.#loaded = undefined;
    this.#dispatch({ name: "closed" });
    this.#releaseAwaiting();
    this.cancel();
    this.environment.releaseHosts();
  }

  /** Shows why a request was refused. Pass undefined to clear the message. */
  refuse(thrown: unknown, request?: Refused, retry?: () => unknown): void {
    this.refused = request;
    this.retry = thrown instanceof LoadError ? retry : undefined;
    this.problem = thrown === undefined ? undefined : toProblem(thrown);
    this.#announce(this.problem ? "problem" : "status");
  }

  /** Replaces the problem's message, and keeps its fixes. */
  reword(message: string): void {
    if (this.problem) this.problem = { ...this.problem, message };
    this.#announce("status");
  }

  play(): void {
    const loaded = this.#loaded;
    if (!loaded || this.playing || !this.canMove) return;
    if (this.finished && this.replaysAsTuned && loaded.tuned.size) return void this.#reopenAsTuned("", true);
    this.#dispatch({ name: "play", again: this.finished });
    this.#enqueueFor(loaded, () => this.#recordStep(loaded));
    this.#announce("status");
  }

  /**
   * Plays to `step` and pauses there. It jumps instead if the step lies behind, or if the user prefers reduced motion.
   * With `explains`, that step has its numbers to show, from whichever side it is reached.
   */
  playTo(step: number, explains = false): void {
    const loaded = this.#loaded;
    if (!loaded) return;
    if (step <= this.step || !this.mayAutoplay) return void this.#restAt(step, explains);
    this.#dispatch({ name: "playTo", until: step, explains });
    this.#enqueueFor(loaded, () => this.#recordStep(loaded));
    this.#announce("status");
  }

  /** Pauses, and resolves once the runs have stopped. A seek that is under way reaches its step first. */
  pause(): Promise<void> {
    const step = this.#state.name === "playing" ? this.#loaded?.clock.meetingStep : undefined;
    // Compared runs pause at one step, so the slower runs catch up first.
    return this.#comeToRest(step === undefined ? { name: "pause" } : { name: "seek", target: step });
  }

  togglePlay(): void {
    if (this.playing) this.pause();
    else this.play();
  }

  /** Goes to `step`, or to the end if that comes first, and pauses. A later seek replaces this one. */
  seek(step: number): Promise<void> {
    return this.#comeToRest({ name: "seek", target: Math.max(0, Math.floor(step)) });
  }

  /** Takes a single step. The player pauses first, so that the details of this step are kept and can be shown. */
  async stepOnce(): Promise<void> {
    if (this.playing) await this.pause();
    await this.#restAt(this.step + 1, true);
  }

  /** Takes a single step whose sample lies at the given position on the stage. A finished run is extended first. */
  async placeSample(x: number, y: number): Promise<void> {
    await this.pause();
    const loaded = this.#loaded;
    const more = loaded?.runSet.description.capabilities.more_steps;
    if (!loaded || (this.finished && !more)) return;
    await this.#enqueueFor(loaded, async () => {
      if (this.finished && more) await loaded.runSet.trainOn(more);
      await loaded.runSet.placeSample(x, y);
      await this.#showEdit(loaded, "sample");
    });
    await this.stepOnce();
  }

  /** Starts the run again with the current settings, and discards the user's edits, such as drags. */
  async reset(): Promise<void> {
    const playsOn = this.playing || this.finished;
    // The core keeps the edits of an exercise itself, except those that a student's value has overruled.
    const isExercise = this.runSet?.description.exercise;
    const keepsEdits = this.authoredEdits && !isExercise && (this.keepsAuthoredEdits || this.value("stops"));
    if (keepsEdits) await this.#reopenAsTuned(`edits=${this.authoredEdits}`, this.playing);
    else await this.change("edits=");
    // A story takes the new run to its current stop.
    if (this.value("stops")) return;
    if (playsOn && this.mayAutoplay) this.play();
    else await this.seek(0);
  }

  /**
   * Applies `key=value` pairs. A live parameter changes within the current run. Any other parameter starts a new run.
   */
  change(changes: string): Promise<void> {
    return this.#change(async () => changes);
  }

  /** Resolves once every change that was made so far has been applied or refused. */
  settled(): Promise<void> {
    return this.#queue.add(async () => undefined);
  }

  newSeed(): Promise<void> {
    return this.#change(async () => {
      const host = await this.host();
      const seed = await host.freshSeed();
      const sweep = this.runSet?.description.sweep;
      if (sweep?.key !== "seed") return `seed=${seed}`;
      return `sweep=seed:${sweep.values.map((_, at) => seed + at).join()}`;
    });
  }

  /** Applies one of the problem's fixes to the refused preset if there is one, or else to the current runs. */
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
    return this.#editAndPlay("drag", (runSet) => runSet.drag(unit, x, y));
  }

  /** Extends the run by `steps`, continuing from the current map. */
  trainOn(steps: number): Promise<void> {
    return this.#editAndPlay("more", (runSet) => runSet.trainOn(steps));
  }

  async pointAt(x: number, y: number): Promise<void> {
    // A finished run has no steps left in which to follow the pointer, so it starts again.
    if (this.finished) await this.change("edits=");
    const loaded = this.#loaded;
    if (!loaded) return;
    await this.#enqueueFor(loaded, async () => {
      await loaded.runSet.pointAt(x, y);
      await this.#showEdit(loaded, "pointer");
    });
  }

  /** Opens the runs again with `changes`. The values that the user set during the run apply from the first step. */
  async #reopenAsTuned(changes: string, keepPlaying: boolean): Promise<void> {
    const loaded = this.#loaded;
    const preset = await this.presetWith(`${changes}&${loaded?.tuned}&at=`).catch(() => undefined);
    if (preset && loaded === this.#loaded) await this.#open({ preset, table: loaded?.runSet.table }, keepPlaying);
  }

  async #editAndPlay(kind: string, edit: (runSet: RunSet) => Promise<void>): Promise<void> {
    const loaded = this.#loaded;
    if (!loaded) return;
    await this.#enqueueFor(loaded, async () => {
      await edit(loaded.runSet);
      await this.#showEdit(loaded, kind);
      loaded.clock.rewindToRuns();
    });
    if (loaded === this.#loaded && !this.finished) this.play();
  }

  #dispatch(action: PlayerAction): void {
    this.#state = transition(this.#state, action);
    if (this.#state.name !== "playing") this.#loaded?.clock.stop();
  }

  /** Notifies the listeners, and lets the queue pick up any new work. */
  #announce(event: PlayerEvent): void {
    for (const listener of this.#listeners) listener(event);
    this.#queue.resume();
  }

  /** `isAuthored` is false if the request comes from a change to the current runs. */
  async #open(request: OpenRequest, keepPlaying: boolean, isAuthored = false): Promise<boolean> {
    this.#opening?.lifetime.abort();
    const opening: Opening = { lifetime: new AbortController() };
    this.#opening = opening;
    this.#announce("status");
    const { signal } = opening.lifetime;
    const progress = (busy: Busy) => {
      opening.busy = busy;
      this.#announce("status");
    };
    let runSet: RunSet;
    try {
      signal.throwIfAborted();
      runSet = await abortable(this.environment.openRunSet(request, { signal, progress }), signal);
      signal.throwIfAborted();
    } catch (thrown) {
      const isForOwnTable = !signal.aborted && !(thrown instanceof LoadError) && (await this.#isForOwnTable(request));
      if (signal.aborted) return false;
      opening.lifetime.abort();
      this.#opening = undefined;
      this.refuse(thrown, { ...request, isForOwnTable }, () => this.#open(request, keepPlaying, isAuthored));
      return false;
    }
    this.#loaded?.lifetime.abort(new Error("This run was replaced."));
    this.#loaded = {
      runSet,
      clock: new SharedClock(runSet.runs, this.environment),
      lifetime: opening.lifetime,
      tuned: new URLSearchParams(),
    };
    this.#opening = undefined;
    this.isAsAuthored = isAuthored;
    this.table = runSet.table ?? this.table;
    this.problem = undefined;
    const { edits_text } = runSet.description;
    // A change that drops all edits, such as another lattice size, drops the author's edits too.
    if (isAuthored || !edits_text) this.authoredEdits = edits_text;
    // A phase diagram rests at step 0. Seeking that step lets its runs find out which measures they have.
    const at = runSet.description.diagram ? 0 : Number(this.value("at")) || undefined;
    const via = at && this.#stepBefore(at);
    const autoplays = at === undefined && !request.map && this.mayAutoplay && this.value("autoplay") === "yes";
    // A story decides for itself how far to play, so it does not autoplay.
    this.#dispatch({
      name: "opened",
      at,
      via,
      play: (keepPlaying || autoplays) && !this.value("stops") && !this.waitsAtStart && !runSet.description.diagram,
    });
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

  /** Queues changes. They apply to whichever runs are open when their turn comes. */
  async #change(changesOf: () => Promise<string>): Promise<void> {
    let opened: Promise<boolean> | undefined;
    const change = async (loaded: Loaded) => {
      const changes = await changesOf();
      const consequences = this.consequencesOf?.(changes);
      if (consequences) await loaded.runSet.change(consequences);
      const preset = await loaded.runSet.change(changes);
      if (!preset) return this.#showChanges(loaded, new URLSearchParams(changes));
      const overruled = this.#opening !== undefined || loaded !== this.#loaded;
      // A map that was opened without its table must not be retrained on some other table.
      const table = loaded.runSet.isOnOwnTable ? loaded.runSet.table : this.table;
      if (!overruled) opened = this.#open({ preset, table }, this.playing);
    };
    await this.#queue.add(async () => {
      const loaded = this.#loaded;
      if (loaded) await this.#attempt(loaded, () => change(loaded));
    });
    await opened;
  }

  /** Queues work that is skipped if other runs have replaced these by then. */
  #enqueueFor(loaded: Loaded, work: Work): Promise<void> {
    return this.#queue.add(() => this.#attempt(loaded, work));
  }

  /** Does the work, and shows any error as the player's problem, unless the runs have been replaced or closed. */
  async #attempt(loaded: Loaded, work: Work): Promise<void> {
    try {
      if (loaded === this.#loaded) await work();
    } catch (thrown) {
      if (loaded === this.#loaded) this.refuse(thrown);
    }
  }

  #showChanges(loaded: Loaded, changes: URLSearchParams): Promise<void> {
    for (const [key, value] of changes) {
      const declared = loaded.runSet.description.parameters.find((it) => it.key === key);
      if (declared?.live) loaded.tuned.set(key, value);
    }
    return this.#showEdit(loaded, [...changes.keys()].join());
  }

  async #showEdit(loaded: Loaded, subject: string): Promise<void> {
    await loaded.runSet.reread();
    if (loaded !== this.#loaded) return;
    this.problem = undefined;
    this.lastChange = subject;
    const isOnlyDisplay = subject.split(",").every((key) => DISPLAY_KEYS.includes(key));
    if (!isOnlyDisplay) for (const run of loaded.runSet.runs) run.invalidate();
    this.#announce("change");
  }

  /** Updates the `at` key, so that the link of a paused run opens at the same step. */
  async #recordStep(loaded: Loaded): Promise<void> {
    const at = this.moving || this.finished ? 0 : this.step;
    await loaded.runSet.change(`at=${at}`);
    await loaded.runSet.reread();
    if (loaded !== this.#loaded) return;
    this.lastChange = undefined;
    this.#announce("change");
  }

  #restAt(target: number, explains = false): Promise<void> {
    const last = Math.min(target, this.span.end);
    const via = explains && last > 0 ? last - 1 : this.#stepBefore(target);
    return this.#comeToRest({ name: "seek", target, via, explains });
  }

  /** Returns the step before `target`, if the runs have to pass that step anyway. */
  #stepBefore(target: number): number | undefined {
    const step = this.longestRun?.frame.step ?? 0;
    return step < target - 1 && !this.finished ? target - 1 : undefined;
  }

  #comeToRest(action: PlayerAction): Promise<void> {
    if (!this.#loaded) return Promise.resolve();
    const rested = new Promise<void>((resolve) => this.#awaitingRest.push(resolve));
    this.#dispatch(action);
    this.#announce("status");
    return rested;
  }

  /** Resolves the first `count` waiting calls of `pause` and `seek`. */
  #releaseAwaiting(count = this.#awaitingRest.length): void {
    for (const resolve of this.#awaitingRest.splice(0, count)) resolve();
  }

  #workForState(): Work | undefined {
    const state = this.#state;
    const loaded = this.#loaded;
    if (!loaded) return undefined;
    if (state.name === "seeking") return () => this.#advance(loaded, state.via ?? state.target);
    if (this.#awaitingRest.length) return () => this.#rest(loaded);
    if (state.name === "playing" && this.#awake && !loaded.clock.awaitsFrame) return () => this.#advance(loaded);
    return undefined;
  }

  /** Records the step once, however many pauses and seeks led to it, and then resolves them. */
  async #rest(loaded: Loaded): Promise<void> {
    const count = this.#awaitingRest.length;
    if (!this.playing) await this.#attempt(loaded, () => this.#recordStep(loaded));
    if (loaded === this.#loaded) this.#releaseAwaiting(count);
  }

  /** Advances the runs for one slice: toward `target` during a seek, and otherwise toward the clock's position. */
  async #advance(loaded: Loaded, target?: number): Promise<void> {
    const { clock } = loaded;
    const position = target ?? clock.tick();
    const { until, explains } = this.#state.name === "playing" ? this.#state : {};
    if (until !== undefined && position >= (explains ? Math.min(until, clock.span.end) : until))
      return void this.#restAt(until, explains);
    let arrived: boolean;
    try {
      arrived = await (target === undefined ? clock.follow(position) : clock.advance(position));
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
    // If the host runs on this thread, nothing else would get a turn between two slices without this.
    if (!arrived) await this.environment.yieldToEventLoop();
  }
}
