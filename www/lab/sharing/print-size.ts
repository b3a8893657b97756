// Reads the width and the font size that the user types for a printed picture.

import type { Parameter } from "../../engine/types.js";
import { leastMillimeters, type PrintSize } from "../../export/paper.js";
import { typedNumber } from "../../ui/controls/typed-number.js";

export type TypedSize = Record<keyof PrintSize, string>;

/** One column of a journal's page. */
export const USUAL_SIZE: TypedSize = { millimeters: "85", points: "8" };

const FIELDS: Record<keyof PrintSize, { name: string; unit: RegExp; limits: Parameter["limits"] }> = {
  millimeters: { name: "width", unit: /mm\s*$/i, limits: [30, 500] },
  points: { name: "font size", unit: /pt\s*$/i, limits: [4, 36] },
};

export class SizeError extends Error {
  constructor(
    readonly field: keyof PrintSize,
    message: string,
  ) {
    super(message);
  }
}

function numberIn(typed: TypedSize, field: keyof PrintSize): number {
  const { name, unit, limits } = FIELDS[field];
  const [low, high] = limits;
  const number = Number(typedNumber(typed[field].replace(unit, ""), { kind: { type: "real" }, limits }));
  if (number >= low && number <= high) return number;
  throw new SizeError(field, `The ${name} must be a number from ${low} to ${high} ${field}.`);
}

/** Returns the size that the user typed, or throws a `SizeError` that says what to change. */
export function printSizeOf(typed: TypedSize): PrintSize {
  const millimeters = numberIn(typed, "millimeters");
  const points = numberIn(typed, "points");
  const least = leastMillimeters(points);
  if (millimeters >= least) return { millimeters, points };
  const advice = "Make the picture wider or the font smaller.";
  throw new SizeError("points", `Text of ${points} points needs a width of at least ${least} millimeters. ${advice}`);
}
