// Checks the measure of flashes and the flash guard on sequences whose answers are known.

import { describe, expect, test } from "vitest";
import { FlashGuard } from "../www/ui/canvas/flash-guard.ts";
import { FlashMeasure, GENERAL, RED } from "./flashes/measure.js";

const WIDTH = 360;
const HEIGHT = 270;
const FIELD = 341 * 256;
const RATE = 24;
const gray = (byte) => 0xff000000 + 0x010101 * byte;
const [BLACK, WHITE] = [gray(0), gray(255)];

/** Measures a second and a half. `colorAt` returns a pixel's four bytes as one number. */
function measured(colorAt, kind = GENERAL) {
  const measure = new FlashMeasure(WIDTH, HEIGHT, RATE, kind);
  const words = new Uint32Array(WIDTH * HEIGHT);
  for (let frame = 0; frame < 1.5 * RATE; frame++) {
    for (let at = 0; at < words.length; at++) words[at] = colorAt(at % WIDTH, Math.floor(at / WIDTH), frame);
    measure.add(new Uint8ClampedArray(words.buffer));
  }
  return [measure.sameSecond, measure.sameMoment];
}

const isOn = (frame, hertz) => Math.floor((2 * hertz * frame) / RATE) % 2 === 1;
const square =
  (side, hertz, on = BLACK, off = WHITE) =>
  (x, y, frame) =>
    x >= WIDTH - side && y >= HEIGHT - side && isOn(frame, hertz) ? on : off;
const both = (share) => [share, share];

describe("the measure of flashes", () => {
  test.each([147, 148])("gives the area of a blinking square of side %i, on either side of the limit", (side) => {
    expect(measured(square(side, 4))).toEqual(both(side ** 2 / FIELD));
  });

  test("allows three flashes a second", () => {
    expect(measured(square(200, 3))).toEqual(both(0));
  });

  test("ignores a change below 0.1, and a change whose darker state is above 0.8", () => {
    // The relative luminances of the grays 89, 90, 230 and 233 are 0.0999, 0.102, 0.791 and 0.815.
    expect(measured(square(200, 6, gray(89), BLACK))).toEqual(both(0));
    expect(measured(square(200, 6, gray(90), BLACK))).toEqual(both(200 ** 2 / FIELD));
    expect(measured(square(200, 6, gray(233)))).toEqual(both(0));
    expect(measured(square(200, 6, gray(230)))).toEqual(both(200 ** 2 / FIELD));
  });

  test("adds up the small changes of a gradual transition", () => {
    expect(measured((_x, _y, frame) => gray([0, 60, 80, 100, 80, 60][frame % 6]))).toEqual(both(1));
  });

  test("counts blinking stripes by their area, and stripes that swap places in full", () => {
    expect(measured((_, y, frame) => (y % 16 < 8 && isOn(frame, 6) ? BLACK : WHITE))).toEqual(both(0.5));
    expect(measured((_, y, frame) => (y % 16 < 8 === isOn(frame, 6) ? BLACK : WHITE))).toEqual(both(1));
  });

  test("finds no flash in a single moving line", () => {
    expect(measured((x, _, frame) => (Math.floor(x / 4) === 2 * frame ? BLACK : WHITE))).toEqual(both(0));
  });

  test("tells the two readings apart where rows blink in turn", () => {
    const [sameSecond, sameMoment] = measured((_, y, frame) => (isOn(frame + (y % 3), 4) ? BLACK : WHITE));
    expect(sameSecond).toBe(1);
    expect(sameMoment).toBeCloseTo(2 / 3, 2);
  });

  test("finds a red flash between red and a gray of the same luminance", () => {
    const blinking = square(200, 6, 0xff0000ff, gray(127));
    expect(measured(blinking)).toEqual(both(0));
    expect(measured(blinking, RED)).toEqual(both(200 ** 2 / FIELD));
    expect(measured(square(200, 6), RED)).toEqual(both(0));
  });
});

describe("the flash guard", () => {
  const SIDE = 60;

  /** Offers five seconds of pictures at 60 Hz, and returns those that are admitted. Each has one gray in its top rows. */
  function admitted(grayAt, rows = SIDE) {
    const picture = (frame) => {
      const words = new Uint32Array(SIDE * SIDE).fill(WHITE).fill(gray(grayAt(frame)), 0, rows * SIDE);
      return { data: new Uint8ClampedArray(words.buffer), width: SIDE };
    };
    const guard = new FlashGuard(picture(0), 0);
    const frames = Array.from({ length: 300 }, (_, frame) => frame);
    return frames.filter((frame) => guard.admit(picture(frame), (1000 * frame) / 60) !== undefined);
  }

  test.each([1, 2, 3, 5, 8])("tames a strobe that starts suddenly and switches every %i frames", (period) => {
    const grayAt = (frame) => (frame > 120 && Math.floor(frame / period) % 2 ? 0 : 255);
    const frames = admitted(grayAt);
    const changes = frames.filter((frame, at) => at > 0 && grayAt(frame) !== grayAt(frames[at - 1]));
    for (const frame of changes) expect(changes.filter((it) => it >= frame && it <= frame + 60).length).toBeLessThan(7);
    expect(frames.at(-1)).toBeGreaterThan(240);
  });

  test("admits every picture of a slow change or a small flicker, once it has watched them", () => {
    const lastSecond = (frames) => frames.filter((frame) => frame >= 240).length;
    expect(lastSecond(admitted((frame) => Math.min(frame, 255)))).toBe(60);
    expect(lastSecond(admitted((frame) => 255 * (frame % 2), 3))).toBe(60);
  });
});
