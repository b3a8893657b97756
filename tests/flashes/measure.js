// Measures a sequence of pictures against the general flash and red flash thresholds of WCAG 2.1, pixel by pixel.
// The measure does not use WCAG's exception for fine, balanced patterns.

/** WCAG's estimate of ten degrees of the visual field, in pixels. */
const FIELD = { width: 341, height: 256 };
/** Flashes may cover this share of any such field. */
export const LIMIT = 0.25;
/** A flash is two opposing transitions, so a seventh transition in a second makes more than three flashes. */
const MOST_TRANSITIONS = 6;

const LINEAR = Float32Array.from({ length: 256 }, (_, byte) =>
  byte / 255 <= 0.04045 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
);

/** `level` is the quantity that changes, and `least` its smallest change that counts. One end must be `eligible`. */
export const GENERAL = {
  level: (r, g, b) => 0.2126 * r + 0.7152 * g + 0.0722 * b,
  least: 0.1,
  eligible: (level) => level < 0.8,
};
export const RED = {
  level: (r, g, b) => Math.max(0, 320 * (r - g - b)),
  least: 20,
  eligible: (_, r, g, b) => r > 0 && r / (r + g + b) >= 0.8,
};

/** Returns the largest share of any field that the given pixels cover. */
function largestShare(pixels, width, height) {
  const stride = width + 1;
  const sums = new Int32Array(stride * (height + 1));
  for (const pixel of pixels) sums[pixel + Math.floor(pixel / width) + stride + 1] = 1;
  const across = Math.min(FIELD.width, width);
  const down = Math.min(FIELD.height, height) * stride;
  let most = 0;
  for (let y = 1; y <= height; y++) {
    for (let x = 1; x <= width; x++) {
      const at = y * stride + x;
      sums[at] += sums[at - 1] + sums[at - stride] - sums[at - stride - 1];
      if (x >= across && at >= down)
        most = Math.max(most, sums[at] - sums[at - across] - sums[at - down] + sums[at - down - across]);
    }
  }
  return most / (FIELD.width * FIELD.height);
}

/**
 * WCAG limits the area of flashes that occur "concurrently", which has two readings. `sameSecond` counts all pixels that
 * flash more than three times in the same second. `sameMoment` counts those of them that also make a transition, in
 * either direction, in the same two consecutive frames. Each is the largest share of any field at any time.
 */
export class FlashMeasure {
  sameSecond = 0;
  sameMoment = 0;
  /** For each frame of the last second, the pixels that made a transition in it. */
  #recent = [];
  #before;

  constructor(width, height, framesPerSecond, kind = GENERAL) {
    Object.assign(this, { width, height, framesPerSecond, kind });
    const count = width * height;
    this.counts = new Uint8Array(count);
    // A pixel's lowest and highest level since its last transition, and whether each of those states is eligible.
    this.low = new Float32Array(count).fill(Infinity);
    this.high = new Float32Array(count).fill(-Infinity);
    this.lowIsEligible = new Uint8Array(count);
    this.highIsEligible = new Uint8Array(count);
    this.direction = new Int8Array(count);
  }

  /** Adds the next frame, which must be opaque. */
  add(rgba) {
    const { counts, width, height } = this;
    const moved = this.#transitions(rgba);
    for (const pixel of moved) counts[pixel]++;
    this.#recent.push(moved);
    if (this.#recent.length > this.framesPerSecond) for (const pixel of this.#recent.shift()) counts[pixel]--;
    const isFlashing = (pixel) => counts[pixel] > MOST_TRANSITIONS;
    if (!moved.some(isFlashing)) return;
    const flashing = [];
    for (let pixel = 0; pixel < counts.length; pixel++) if (isFlashing(pixel)) flashing.push(pixel);
    const larger = (share, pixels) =>
      pixels.length > share * FIELD.width * FIELD.height ? Math.max(share, largestShare(pixels, width, height)) : share;
    this.sameSecond = larger(this.sameSecond, flashing);
    this.sameMoment = larger(this.sameMoment, moved.concat(this.#recent.at(-2) ?? []).filter(isFlashing));
  }

  /** A transition runs from a peak to the next valley or back, however many frames that takes. */
  #transitions(rgba) {
    const { low, high, lowIsEligible, highIsEligible, direction, kind } = this;
    const words = new Uint32Array(rgba.slice().buffer);
    const before = this.#before;
    this.#before = words;
    const moved = [];
    for (let pixel = 0; pixel < words.length; pixel++) {
      if (before && words[pixel] === before[pixel]) continue;
      const r = LINEAR[rgba[4 * pixel]];
      const g = LINEAR[rgba[4 * pixel + 1]];
      const b = LINEAR[rgba[4 * pixel + 2]];
      const level = kind.level(r, g, b);
      const isEligible = kind.eligible(level, r, g, b);
      const rises = direction[pixel] <= 0 && level - low[pixel] >= kind.least && (isEligible || lowIsEligible[pixel]);
      const falls = direction[pixel] >= 0 && high[pixel] - level >= kind.least && (isEligible || highIsEligible[pixel]);
      if (rises || falls) {
        direction[pixel] = rises ? 1 : -1;
        moved.push(pixel);
      }
      if (rises || falls || level < low[pixel]) {
        low[pixel] = level;
        lowIsEligible[pixel] = isEligible;
      }
      if (rises || falls || level > high[pixel]) {
        high[pixel] = level;
        highIsEligible[pixel] = isEligible;
      }
    }
    return moved;
  }
}
