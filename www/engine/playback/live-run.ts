import type { RemoteHost } from "../host/pool.js";
import { type Answers, isLargeTable, type RunData } from "../run-data.js";
import type { Description, Frame, Question, Scene } from "../types.js";

/** A run at a host. */
export interface RunHandle {
  host: RemoteHost;
  id: number;
}

/** Work between two frames. It leaves the worker time to send the frame within one screen refresh. */
const SLICE_MS = 10;
/** Where drawing is slow, a slice lasts as long as the drawing did, so that the run gets half the time. */
const LONGEST_SLICE_MS = 100;
/** While a run moves, an analysis rests for this many times as long as it took. */
const REST = 3;
const LEAST_REST_MS = 60;

/** These pass over all rows. Asked in turn, each can use what the one before has found. */
const PASSES: Question["kind"][] = ["winners", "groups", "labels", "measures", "diagnosis"];

/** The last question of one kind. */
interface Asked {
  text: string;
  version: number;
  /** When it may be asked again of a moving run. `Infinity` while its answer is awaited. */
  restsUntil: number;
}

/** One run on screen: its latest frame, and the answers that its views have asked for. */
export class LiveRun implements RunData {
  answers: Answers = {};
  /** Counts the changes to the model, so that an answer can be known as stale. */
  #version = 0;
  /** When the last slice ended, if it left work undone. */
  #unfinishedAt?: number;
  #lastPass: Promise<unknown> = Promise.resolve();
  #asked = new Map<Question["kind"], Asked>();

  constructor(
    readonly handle: RunHandle,
    readonly label: string,
    /** What its keys begin with in the whole preset. */
    readonly prefix: string,
    public description: Description,
    readonly scene: Scene,
    public frame: Frame,
  ) {}

  /** Works toward `target` for one slice, and says whether it got there, or to its end. */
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

  /** Brings an answer up to date, unless that is under way or too soon. Says whether it asked. */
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
