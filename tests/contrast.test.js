// Computes WCAG's contrast ratios from the palette, because axe-core cannot see into a canvas.

import { rgb } from "d3-color";
import { describe, expect, test } from "vitest";
import { DARK, inkOn, LIGHT, levelsOf } from "../www/views/palette.ts";

function luminance(color) {
  const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  const { r, g, b } = rgb(color);
  return 0.2126 * linear(r / 255) + 0.7152 * linear(g / 255) + 0.0722 * linear(b / 255);
}

function contrast(first, second) {
  const both = [luminance(first), luminance(second)];
  return (Math.max(...both) + 0.05) / (Math.min(...both) + 0.05);
}

test("black on white has the ratio 21, and #767676 is the lightest gray that passes", () => {
  expect(contrast("#000", "#fff")).toBeCloseTo(21);
  expect([contrast("#767676", "#fff") >= 4.5, contrast("#777", "#fff") >= 4.5]).toEqual([true, false]);
});

describe.each([LIGHT, DARK])("in the $name theme", (palette) => {
  const { tokens } = palette;
  const expectContrast = (colors, grounds, least) => {
    for (const color of colors)
      for (const ground of grounds) expect(contrast(color, ground), `${color} on ${ground}`).toBeGreaterThan(least);
  };
  const named = (names) => names.split(" ").map((name) => tokens[name]);

  test("every color of text has 4.5:1 on every background", () => {
    const inks = named("ink muted accent warning winner sample neighborhood radius");
    expectContrast(inks, named("page surface faint tint warning-tint caution-tint"), 4.5);
    expectContrast(named("on-accent"), named("accent"), 4.5);
  });

  test("text in a colored cell has 4.5:1", () => {
    for (const ground of [...levelsOf(palette.level), ...palette.classes, ...palette.groups, tokens.line])
      expectContrast([inkOn(ground)], [ground], 4.5);
  });

  test("the outlines of fields, the focus ring and the red lines of faults have 3:1", () => {
    expectContrast([tokens.edge, tokens.accent, palette.fold], named("page surface faint"), 3);
  });
});

test("the dark theme gives every label and group 3:1", () => {
  for (const color of [...DARK.classes, ...DARK.groups])
    expect(contrast(color, DARK.tokens.surface)).toBeGreaterThan(3);
});
