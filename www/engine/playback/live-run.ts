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
/**
 * When drawing is slow, a slice grows to last as long as the drawing did, up to this limit. Training then gets half the
 * time.
 */
const LONGEST_SLICE_MS = 100;
/** While a run is moving, an analysis waits this many times its own duration before it is repeated. */
const REST = 3;
const LEAST_REST_MS = 60;

/** These analyses read all rows. They are asked one after another, so that each can reuse the earlier results. */
const PASSES: Question["kind"][] = ["winners", "groups", "labels", "measures", "diagnosis"];

/** The most recent question of one kind. */
interface Asked {
  text: string;
  version: number;
  /** The earliest time to repeat the question while the run is moving. It is `Infinity` while the answer is pending. */
  restsUntil: number;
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
    const slice = Math.min(Math.max(this.#unfinishedAt ? began - this.#unfinishedAt : 0, SLICE_MS), LONGEST_SLICE_MS);
    const { frame, arrived } = await this.handle.host.advance(this.handle.id, target, slice);
    this.#unfinishedAt = arrived ? undefined : began + slice;
    if (frame.step !== this.frame.step) this.invalidate();
    this.frame = frame;
    return arrived;
  }

  invalidate(): void {
    this.#version++;
  }

  /**
   * Updates the answer to a question, unless it is current, pending or asked too recently. Returns whether it asked.
   */
  async refresh(question: Question, moving: boolean): Promise<boolean> {
    const { kind } = question;
    const last = this.#asked.get(kind);
    const asked = { text: JSON.stringify(question), version: this.#version, restsUntil: Infinity };
    const began = performance.now();
    const isPass = PASSES.includes(kind);
    if (last?.restsUntil === Infinity || (isPass && moving && isLargeTable(this))) return false;
    if (last?.text === asked.text) {
      const neverChanges = kind === "vectors" || (kind === "truth" && !this.scene.moves);
      if (neverChanges || last.version === asked.version || (moving && began < last.restsUntil)) return false;
    }
    this.#asked.set(kind, asked);
    const ask = async () => await this.handle.host.ask(this.handle.id, question);
    const answering = isPass ? this.#lastPass.then(ask) : ask();
    if (isPass) this.#lastPass = answering.catch(() => undefined);
    const answer = await answering;
    const now = performance.now();
    this.answers = { ...this.answers, [kind]: answer };
    asked.restsUntil = now + Math.max(LEAST_REST_MS, REST * (now - began));
    return true;
  }
}
