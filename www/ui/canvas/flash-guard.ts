// Decides how often a moving picture may change without flashing. WCAG 2.3.1 allows more than three flashes a second in
// at most a quarter of any area of 341 × 256 pixels, and a lattice that shakes at every frame covers far more than that.

/** A picture is judged by one pixel in each square of this side. */
export const SAMPLE_SPACING = 6;
const FIELD = { columns: Math.floor(341 / SAMPLE_SPACING), rows: Math.floor(256 / SAMPLE_SPACING) };
/** A transition is a change of relative luminance by this much. Two opposing transitions make a flash. */
const LEAST_CHANGE = 0.1;
const MOST_TRANSITIONS = 6;
/** This is longer than a second, because a fade delays a picture's transitions. */
const WINDOW_MS = 1100;

/** The times between two pictures that are tried, from the shortest. At 60 Hz, each is a whole number of frames. */
const INTERVALS_MS = [0, 33, 50, 67, 83, 100, 117, 133];
/** Five pictures a second cannot flash more than three times, whatever they show. */
export const SAFE_INTERVAL_MS = 200;
/** The interval for a motion that has not been watched for long enough to judge it. */
const FIRST_INTERVAL_MS = 133;
/** A picture may come this much too early, because frames do not arrive evenly. */
const SLACK_MS = 6;
/** An interval is used only if it keeps the flashing share of every field below this. */
const USUAL_SHARE = 0.14;
/** A picture that would raise the share above this is not shown. The margin to a quarter allows for the sampling. */
const MOST_SHARE = 0.2;

const LINEAR = Float32Array.from({ length: 256 }, (_, byte) =>
  byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
);

function luminances(rgba: Uint8ClampedArray): Float32Array {
  const levels = new Float32Array(rgba.length / 4);
  for (let at = 0; at < levels.length; at++)
    levels[at] = 0.2126 * LINEAR[rgba[4 * at]] + 0.7152 * LINEAR[rgba[4 * at + 1]] + 0.0722 * LINEAR[rgba[4 * at + 2]];
  return levels;
}

/** Counts the recent transitions of each sampled pixel in one sequence of pictures. */
class Transitions {
  lastTime = -Infinity;
  /** Each sample's latest peak or valley, and whether the sample last rose (1) or fell (-1). */
  #extremes: Float32Array;
  #directions: Int8Array;
  #counts: Uint16Array;
  #recent: { time: number; samples: number[] }[] = [];

  constructor(
    first: Float32Array,
    private columns: number,
  ) {
    this.#extremes = first.slice();
    this.#directions = new Int8Array(first.length);
    this.#counts = new Uint16Array(first.length);
  }

  add(levels: Float32Array, time: number): void {
    const samples: number[] = [];
    for (let at = 0; at < levels.length; at++) {
      const change = levels[at] - this.#extremes[at];
      if (this.#turns(at, change)) {
        this.#directions[at] = Math.sign(change);
        this.#counts[at]++;
        samples.push(at);
      }
      if (change * this.#directions[at] > 0) this.#extremes[at] = levels[at];
    }
    this.#forgetBefore(time - WINDOW_MS);
    this.#recent.push({ time, samples });
    this.lastTime = time;
  }

  /** Returns the largest share of any field that flashes, or that would flash if the picture `next` were added. */
  flashingShare(time: number, next?: Float32Array): number {
    this.#forgetBefore(time - WINDOW_MS);
    const { columns } = this;
    const rows = this.#counts.length / columns;
    // A picture that is smaller than a field may have similar pictures beside it, so it is judged by its own area.
    const across = Math.min(FIELD.columns, columns);
    const down = Math.min(FIELD.rows, rows);
    const inColumn = new Uint16Array(columns);
    const flashes = new Uint8Array(this.#counts.length);
    let most = 0;
    for (let row = 0; row < rows; row++) {
      let inField = 0;
      for (let column = 0; column < columns; column++) {
        const at = row * columns + column;
        const coming = next && this.#turns(at, next[at] - this.#extremes[at]) ? 1 : 0;
        flashes[at] = this.#counts[at] + coming > MOST_TRANSITIONS ? 1 : 0;
        inColumn[column] += flashes[at] - (row < down ? 0 : flashes[at - down * columns]);
        inField += inColumn[column] - (column < across ? 0 : inColumn[column - across]);
        most = Math.max(most, inField);
      }
    }
    return most / (across * down);
  }

  #turns(at: number, change: number): boolean {
    return Math.abs(change) >= LEAST_CHANGE && change * this.#directions[at] <= 0;
  }

  #forgetBefore(time: number): void {
    while (this.#recent[0]?.time <= time) for (const at of this.#recent.shift()?.samples ?? []) this.#counts[at]--;
  }
}

/** Watches every picture of one motion, and picks as many of them as can be shown. */
export class FlashGuard {
  /** What the reader would have seen at each of the intervals. */
  #trials: Transitions[];
  #shown: Transitions;
  #interval = 0;

  constructor(
    first: ImageData,
    private began: number,
  ) {
    const levels = luminances(first.data);
    this.#trials = INTERVALS_MS.map(() => new Transitions(levels, first.width));
    this.#shown = new Transitions(levels, first.width);
  }

  /** Returns the time until the next picture may be shown, or undefined if this picture must be left out. */
  admit(samples: ImageData, time: number): number | undefined {
    const levels = luminances(samples.data);
    const isDue = ({ lastTime }: Transitions, interval: number) => time - lastTime >= interval - SLACK_MS;
    for (const [at, trial] of this.#trials.entries()) if (isDue(trial, INTERVALS_MS[at])) trial.add(levels, time);
    if (!isDue(this.#shown, this.#interval) || this.#shown.flashingShare(time, levels) > MOST_SHARE) return undefined;
    this.#shown.add(levels, time);
    const least = time - this.began < WINDOW_MS ? FIRST_INTERVAL_MS : 0;
    const isCalm = (interval: number, at: number) =>
      interval >= least && this.#trials[at].flashingShare(time) < USUAL_SHARE;
    this.#interval = INTERVALS_MS.find(isCalm) ?? SAFE_INTERVAL_MS;
    return this.#interval;
  }
}
