// A queue that does one piece of asynchronous work at a time, so that each piece sees the results of the one before.

export type Work<T = void> = () => Promise<T>;

interface Entry {
  run: Work;
  /** Skips the work, and resolves its promise with undefined. */
  drop(): void;
}

export interface QueueOwner {
  /** Whether the queued work has to wait. */
  isHeld(): boolean;
  /** Returns the work to do while no queued work can run. The queue asks each time, so this work never piles up. */
  backgroundWork(): Work | undefined;
}

export class WorkQueue {
  #waiting: Entry[] = [];
  #running?: Entry;

  constructor(private owner: QueueOwner) {}

  /** Queues work. The promise resolves with the work's result, or with undefined if the work was dropped. */
  add<T>(work: Work<T>): Promise<T | undefined> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ run: () => work().then(resolve, reject), drop: () => resolve(undefined) });
      this.resume();
    });
  }

  /**
   * Starts the next piece of work, unless one is running. The owner calls this whenever `isHeld` or `backgroundWork`
   * may have changed.
   */
  resume(): void {
    if (this.#running) return;
    const entry = this.#next();
    if (!entry) return;
    this.#running = entry;
    entry.run().finally(() => {
      if (this.#running !== entry) return;
      this.#running = undefined;
      this.resume();
    });
  }

  dropWaiting(): void {
    for (const entry of this.#waiting.splice(0)) entry.drop();
  }

  /** Drops the queued work, and also stops waiting for the piece that is running. */
  dropAll(): void {
    this.dropWaiting();
    this.#running?.drop();
    this.#running = undefined;
  }

  #next(): Entry | undefined {
    if (this.#waiting.length && !this.owner.isHeld()) return this.#waiting.shift();
    const run = this.owner.backgroundWork();
    return run && { run, drop: () => undefined };
  }
}
