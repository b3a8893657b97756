// Sets the pace of playback. Maps change most in their first steps, so playback starts slowly and then speeds up.

/** The time that a whole run takes at the automatic speed. */
export const SECONDS = 15;
/** The timeline is roughly linear in the step up to the knee, and logarithmic after it. */
const KNEE = { least: 40, share: 1 / 400 };
const SLOWEST = 2;
/** The least distance between two ticks, as a share of the timeline. */
const TICK_GAP = 0.16;

export interface Span {
  end: number;
  /**
   * Whether to keep a constant pace. This is for moving data, whose late steps are as interesting as the early ones.
   */
  even: boolean;
}

const knee = ({ end, even }: Span) => (even ? 1000 * Math.max(end, 1) : Math.max(KNEE.least, KNEE.share * end));

/** Returns the position of `step` on the timeline, from 0 to 1. */
export function shareAt(span: Span, step: number): number {
  return span.end > 0 ? Math.log1p(step / knee(span)) / Math.log1p(span.end / knee(span)) : 0;
}

export function stepAt(span: Span, share: number): number {
  return Math.round(knee(span) * Math.expm1(share * Math.log1p(span.end / knee(span))));
}

/** Returns round steps to label on the timeline. Powers of ten come first, and other steps fill the gaps. */
export function ticksOf(span: Span): number[] {
  const powers = Array.from({ length: String(Math.floor(span.end)).length }, (_, power) => 10 ** power).reverse();
  const candidates = [1, 5, 2].flatMap((factor) => powers.map((power) => factor * power));
  const ticks = [0];
  const isClear = (step: number) =>
    ticks.every((tick) => Math.abs(shareAt(span, step) - shareAt(span, tick)) > TICK_GAP);
  for (const step of candidates) if (step <= span.end && isClear(step)) ticks.push(step);
  return ticks.sort((a, b) => a - b);
}

/** Returns the steps per second at which the whole run takes about 15 seconds, or 30 seconds at a constant pace. */
export function automaticSpeed(span: Span, step: number): number {
  const seconds = span.even ? 2 * SECONDS : SECONDS;
  return Math.max(SLOWEST, ((knee(span) + step) * Math.log1p(span.end / knee(span))) / seconds);
}
