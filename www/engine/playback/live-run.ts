import type { RemoteHost } from "../host/pool.js";
import { type Answers, isLargeTable, type RunData } from "../run-data.js";
import type { Description, Frame, Question, Scene } from "../types.js";

/** Identifies a run inside a host. */
export interface RunHandle {
  host: RemoteHost;
  id: number;
}

/**
 * The time spent on training between two frames. It leaves the worker time to send a frame within one screen refresh.
 */
const SLICE_MS = 10;
/** The user of a large table waits for the result, and drawing every frame would take processor time from training. */
const LARGE_TABLE_SLICE_MS = 50;
/**
 * When drawing is slow, a slice grows to last as long as the drawing did, up to this limit. Training then gets half the
 * time.
 */
const LONGEST_SLICE_MS = 100;
/** While a run is moving, an analysis waits this many times its own duration before it is repeated. */
const REST = 3;
const LEAST_REST_MS = 60;
const REST_AFTER_FAILURE_MS = 2000;

/** These analyses read all rows. They are asked one after another, so that each can reuse the earlier results. */
const PASSES: Question["kind"][] = ["winners", "groups", "labels", "measures", "diagnosis", "heldout"];

const texts = new WeakMap<Question, string>();

/** The text is remembered, because a question about a large selection is long, and is looked at for every frame. */
function textOf(question: Question): string {
  if (!texts.has(question)) texts.set(question, JSON.stringify(question));
  return texts.get(question) as string;
}

/** The most recent question of one kind. */
interface Asked {
  text: string;
  version: number;
  /** The earliest time to repeat the question while the run is moving. It is `Infinity` while the answer is pending. */
  restsUntil: number;
  /** Resolves when the answer has arrived, or has failed. */
  done?: Promise<unknown>;
  hasFailed?: boolean;
}

/** One run on the screen, with its latest frame and the answers that its views have asked for. */
export class LiveRun implements RunData {
  answers: Answers = {};
  /** Counts the changes to the model, so that we can tell when an answer is stale. */
  #version = 0;
  /** The time at which the last slice ended, if that slice did not reach its target. */
  #unfinishedAt?: number;
  #lastPass: Promise<unknown> = Promise.resolve();
  #asked = new Map<Question["kind"], Asked>();

  constructor(
    readonly handle: RunHandle,
    readonly label: string,
    /** The prefix of this run's keys in the whole preset, such as `b.`. */
    readonly prefix: string,
    public description: Description,
    readonly scene: Scene,
    public frame: Frame,
  ) {}

  /** Advances toward `target` for one slice, and returns whether the run reached the target or its own end. */
  async advance(target: number): Promise<boolean> {
    const began = performance.now();
    const least = isLargeTable(this) ? LARGE_TABLE_SLICE_MS : SLICE_MS;
    const slice = Math.min(Math.max(this.#unfinishedAt ? began - this.#unfinishedAt : 0, least), LONGEST_SLICE_MS);
    const { frame, arrived } = await this.handle.host.advance(this.handle.id, target, slice);
    this.#unfinishedAt = arrived ? undefined : began + slice;
    if (frame.step !== this.frame.step) this.invalidate();
    // The groups of an embedding's rows are asked for only at its end, so nothing would keep them up to date.
    if (this.frame.finished && !frame.finished && !frame.centers) this.#forget("groups");
    this.frame = frame;
    return arrived;
  }

  /** A number that changes whenever the model does, or a setting of its analysis. */
  get version(): number {
    return this.#version;
  }

  invalidate(): void {
    this.#version++;
  }

  /** Whether this question has been answered for the current step and settings, or has failed for them. */
  isCurrent(question: Question): boolean {
    const last = this.#asked.get(question.kind);
    if (last?.text !== textOf(question) || last.restsUntil === Infinity) return false;
    return last.version === this.#version || this.#dependsOnlyOnData(question);
  }

  /** Whether the last attempt at this question failed. `answers` then holds no answer of its kind. */
  hasFailed(question: Question): boolean {
    const last = this.#asked.get(question.kind);
    return Boolean(last?.hasFailed) && last?.text === textOf(question);
  }

  /** Whether a question is too slow to be asked while the run moves. */
  waitsForRest({ kind }: Question): boolean {
    return (PASSES.includes(kind) || kind === "contrast") && isLargeTable(this);
  }

  /**
   * Updates the answer to a question, unless it is current, pending or asked too recently. Returns whether it asked.
   */
  async refresh(question: Question, moving: boolean): Promise<boolean> {
    const last = this.#asked.get(question.kind);
    const text = textOf(question);
    if (last?.restsUntil === Infinity || this.isCurrent(question)) return false;
    const isResting = last?.text === text && performance.now() < last.restsUntil;
    // Names would flicker if their order changed while the run moves.
    if (moving && (isResting || this.waitsForRest(question) || question.kind === "typical")) return false;
    const asked: Asked = { text, version: this.#version, restsUntil: Infinity };
    this.#asked.set(question.kind, asked);
    const answering = this.#ask(question, asked);
    asked.done = answering.catch(() => undefined);
    await answering;
    return true;
  }

  /**
   * Resolves once the answer is current. Unlike `refresh`, this also waits for an answer that is already under way, and
   * gives a failed question one more try.
   */
  async answered(question: Question): Promise<void> {
    const pending = () => this.#asked.get(question.kind)?.done;
    await pending();
    if (this.hasFailed(question)) this.#forget(question.kind);
    await this.refresh(question, false);
    await pending();
  }

  async #ask(question: Question, asked: Asked): Promise<void> {
    const began = performance.now();
    const isPass = PASSES.includes(question.kind);
    const ask = async () => await this.handle.host.ask(this.handle.id, question);
    const answering = isPass ? this.#lastPass.then(ask) : ask();
    if (isPass) this.#lastPass = answering.catch(() => undefined);
    const answer = await answering.catch((thrown) => {
      asked.hasFailed = true;
      asked.restsUntil = performance.now() + REST_AFTER_FAILURE_MS;
      // An earlier answer must not pass for the current answer.
      if (this.#asked.get(question.kind) === asked) this.answers = { ...this.answers, [question.kind]: undefined };
      throw thrown;
    });
    if (this.#asked.get(question.kind) !== asked) return;
    const now = performance.now();
    this.answers = { ...this.answers, [question.kind]: answer };
    asked.restsUntil = now + Math.max(LEAST_REST_MS, REST * (now - began));
  }

  #forget(kind: Question["kind"]): void {
    this.#asked.delete(kind);
    this.answers = { ...this.answers, [kind]: undefined };
  }

  #dependsOnlyOnData(question: Question): boolean {
    if (question.kind === "contrast") return question.units.length === 0;
    if (question.kind === "truth") return !this.scene.moves;
    return ["vectors", "columns", "neighbors"].includes(question.kind);
  }
}
