// Does one piece of work at a time, so that each sees what the one before it did.

export type Work<T = void> = () => Promise<T>;

interface Entry {
  run: Work;
  /** Resolves its promise with nothing. */
  drop(): void;
}

export interface QueueOwner {
  /** Whether added work has to wait. */
  isHeld(): boolean;
  /** What to do while no added work can be done. It is asked for anew each time, so it never piles up. */
  backgroundWork(): Work | undefined;
}

export class WorkQueue {
  #waiting: Entry[] = [];
  #running?: Entry;

  constructor(private owner: QueueOwner) {}

  /** Gives the work's result, or nothing if it was dropped. */
  add<T>(work: Work<T>): Promise<T | undefined> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ run: () => work().then(resolve, reject), drop: () => resolve(undefined) });
      this.resume();
    });
  }

  /** Starts the next piece, unless one is under way. The owner calls this whenever its answers may have changed. */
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

  /** Also stops waiting for the piece that is under way. */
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
