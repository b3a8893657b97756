import { expect, test } from "vitest";
import { typedNumber, typedValues } from "../www/ui/controls/typed-number.ts";

const SHARE = { kind: { type: "real" }, limits: [0, 10] };
const WIDE = { kind: { type: "real" }, limits: [0, 1e9] };
const COUNT = { kind: { type: "whole" }, limits: [1, 1e9] };

test.each([
  ["0,3", SHARE, 0.3],
  ["0,300", WIDE, 0.3],
  [" 1,500 ", SHARE, 1.5],
  ["1.500", WIDE, 1.5],
  ["1,000,000", WIDE, 1e6],
  ["1e-3", SHARE, 0.001],
  ["100,000", COUNT, 1e5],
  ["100.000", COUNT, 1e5],
  ["100 000", COUNT, 1e5],
])("%j is read as a number", (text, parameter, expected) => {
  expect(Number(typedNumber(text, parameter))).toBe(expected);
});

test("a number that could be two is refused with both", () => {
  expect(() => typedNumber("1,500", WIDE)).toThrow("1500 or 1.5");
});

test("what is no number is left for the core to name", () => {
  expect(typedNumber("a lot", COUNT)).toBe("a lot");
});

test.each(["1,2,4", "1, 2, 4", "1 2 4", "1;2;4,", " 1,2,4 "])("%j is a list of three", (text) => {
  expect(typedValues(text, COUNT)).toEqual(["1", "2", "4"]);
});

test("a list may have decimal commas or grouped thousands, if something else parts its values", () => {
  expect(typedValues("0,1; 0,25", SHARE)).toEqual(["0.1", "0.25"]);
  expect(typedValues("1,000, 10,000", COUNT)).toEqual(["1000", "10000"]);
});
