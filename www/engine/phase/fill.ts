// Fills in a phase diagram on all cores. The work goes on only while some figure wants it, and the results are kept, so
// that a reader who comes back to a diagram finds it filled.

import { mean } from "d3-array";
import { bundledTableForHost } from "../host/assets.js";
import { acquireAllHosts, acquireHost, closeAt, newId } from "../host/pool.js";
import type { RunHandle } from "../playback/live-run.js";
import { MOST_BYTES_TO_COPY, type RunSet } from "../playback/run-set.js";
import { toProblem } from "../problem.js";
import { sizeOf, type Table } from "../table/table.js";
import type { PhaseDiagram, Problem, Trial } from "../types.js";
import { type Cell, DiagramResults } from "./results.js";

/** `asking` means that the diagram would take long, and waits for the user's consent. */
export type FillState = "filling" | "asking" | "stopped" | "done" | "failed";

const MOST_KEPT = 20;
const kept = new Map<string, DiagramFill>();

/** Returns the table that a host needs to open a run on the same data as `runSet`. */
export async function tableOf({ description, table }: RunSet): Promise<Pick<Table, "id" | "content"> | undefined> {
  return (await bundledTableForHost(description.data)) ?? table;
}

/** Hands out the trials in order, each to the next worker that is free. */
async function shareOut(trials: Trial[], workers: RunHandle[], work: (at: RunHandle, trial: Trial) => Promise<void>) {
  const queue = trials.values();
  const takeTurns = async (worker: RunHandle) => {
    for (const trial of queue) await work(worker, trial);
  };
  await Promise.all(workers.map(takeTurns));
}

export class DiagramFill extends EventTarget {
  readonly results: DiagramResults;
  state: FillState = "filling";
  problem?: Problem;
  /** The expected time for the whole diagram. It is known before the first run starts. */
  seconds?: number;
  /** The time that the remaining runs will take at the pace so far. */
  secondsLeft = 0;
  /** The cell whose runs are shown. */
  chosen?: Cell;
  #runSet: RunSet;
  #wanted = 0;
  #hasConsent = false;
  #working?: AbortController;

  /** Returns the fill for the diagram of `runSet`. Figures that show the same diagram share one fill. */
  static of(runSet: RunSet, diagram: PhaseDiagram): DiagramFill {
    const key = `${runSet.table?.id} ${diagram.subject}`;
    const fill = kept.get(key) ?? new DiagramFill(runSet, diagram);
    kept.delete(key);
    kept.set(key, fill);
    const [oldest] = kept.keys();
    if (kept.size > MOST_KEPT) kept.delete(oldest);
    return fill;
  }

  private constructor(runSet: RunSet, diagram: PhaseDiagram) {
    super();
    this.#runSet = runSet;
    this.results = new DiagramResults(diagram);
  }

  /** Keeps the diagram filling until `signal` aborts. */
  want(signal: AbortSignal): void {
    const count = (change: number) => {
      this.#wanted += change;
      this.#enter(this.state);
    };
    signal.addEventListener("abort", () => count(-1));
    count(1);
  }

  stop(): void {
    this.#enter("stopped");
  }

  /** Goes on after a stop or a failure, or starts a diagram that would take long. */
  resume(): void {
    if (this.state === "asking") this.#hasConsent = true;
    this.problem = undefined;
    if (this.state !== "done") this.#enter("filling");
  }

  /** Resolves once the diagram is no longer filling. It keeps filling until then, even if no figure shows it. */
  async rested(): Promise<void> {
    const waiting = new AbortController();
    await new Promise<void>((resolve) => {
      this.addEventListener("change", () => this.state === "filling" || resolve(), { signal: waiting.signal });
      this.want(waiting.signal);
    });
    waiting.abort();
  }

  #enter(state: FillState): void {
    this.state = state;
    if (state !== "filling" || !this.#wanted) {
      this.#working?.abort();
      this.#working = undefined;
    } else if (!this.#working) {
      this.#working = new AbortController();
      this.#work(this.#working.signal);
    }
    this.dispatchEvent(new Event("change"));
  }

  async #work(signal: AbortSignal): Promise<void> {
    const { results } = this;
    try {
      const workers = await this.#openWorkers(signal);
      this.seconds ??= await this.#estimate(workers);
      signal.throwIfAborted();
      if (this.seconds > results.diagram.long_seconds && !this.#hasConsent) return this.#enter("asking");
      const missing = results.missing();
      const began = performance.now();
      await shareOut(missing, workers, async ({ host, id }, trial) => {
        const attempt = await host.judgeTrial(id, trial);
        signal.throwIfAborted();
        results.record(trial, attempt);
        const left = results.total - results.done;
        this.secondsLeft = (left * (performance.now() - began)) / 1000 / (missing.length - left);
        this.dispatchEvent(new Event("change"));
      });
      this.#enter("done");
    } catch (thrown) {
      if (signal.aborted) return;
      this.problem = toProblem(thrown);
      this.#enter("failed");
    }
  }

  /** Opens the diagram's preset once on each core. A large table is not copied, so it gets a single core. */
  #openWorkers(signal: AbortSignal): Promise<RunHandle[]> {
    const { table, description } = this.#runSet;
    const isLarge = table && sizeOf(table.content) >= MOST_BYTES_TO_COPY;
    const opening = (isLarge ? [acquireHost()] : acquireAllHosts()).map(async ({ host: starting, release }) => {
      const id = newId();
      signal.addEventListener("abort", release);
      const host = await starting;
      const table = await tableOf(this.#runSet);
      signal.throwIfAborted();
      signal.addEventListener("abort", () => closeAt(host, id));
      await host.open(id, description.preset, table);
      return { host, id };
    });
    return Promise.all(opening);
  }

  async #estimate(workers: RunHandle[]): Promise<number> {
    const { diagram, total } = this.results;
    const times: number[] = [];
    await shareOut(diagram.samples, workers, async ({ host, id }, trial) => {
      times.push(await host.secondsForTrial(id, trial));
    });
    return ((mean(times) ?? 0) * total) / Math.min(workers.length, total);
  }
}
