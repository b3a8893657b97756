// The clock of a run. Maps change most in their first steps, so it starts slowly and speeds up.

const SECONDS = 15;
/** The clock is about linear up to its knee, and logarithmic after it. */
const KNEE = { least: 40, share: 1 / 400 };
const SLOWEST = 2;

export interface Span {
  end: number;
  /** Data that moves is as interesting late as early. */
  even: boolean;
}

const knee = ({ end, even }: Span) => (even ? 1000 * Math.max(end, 1) : Math.max(KNEE.least, KNEE.share * end));

/** How far along the clock `step` is, from 0 to 1. */
export function shareAt(span: Span, step: number): number {
  return span.end > 0 ? Math.log1p(step / knee(span)) / Math.log1p(span.end / knee(span)) : 0;
}

export function stepAt(span: Span, share: number): number {
  return Math.round(knee(span) * Math.expm1(share * Math.log1p(span.end / knee(span))));
}

/** The steps per second at which the whole span takes about 15 seconds, or twice that if it is even. */
export function automaticSpeed(span: Span, step: number): number {
  const seconds = span.even ? 2 * SECONDS : SECONDS;
  return Math.max(SLOWEST, ((knee(span) + step) * Math.log1p(span.end / knee(span))) / seconds);
}
