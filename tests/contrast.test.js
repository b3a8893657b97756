// Computes WCAG's contrast ratios from the palette, because axe-core cannot see into a canvas.

import { readFileSync } from "node:fs";
import { lab, rgb } from "d3-color";
import { describe, expect, test } from "vitest";
import { DARK, inkOn, LIGHT, levelsOf, mixed } from "../www/views/palette.ts";
import { drawMarkName } from "../www/views/stage/mark-name.ts";
import { latticeColoring } from "../www/views/stage/mesh.ts";

function channels(color) {
  const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  const { r, g, b } = rgb(color);
  return [r, g, b].map((byte) => linear(byte / 255));
}

function luminance(color) {
  const [r, g, b] = channels(color);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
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

  test("every label, group and line of a lattice has 3:1 on a canvas", () => {
    const lattices = [1, 10].map((rows) => latticeColoring(palette, { rows, cols: 10, shape: "rectangular" }).colors);
    expectContrast([...palette.classes, ...palette.groups, ...lattices.flat()], [tokens.surface], 3);
  });

  test("the name of a mark has 4.5:1, even over a line of ink", () => {
    for (const color of named("ink warning winner sample")) {
      let ground = tokens.ink;
      const path = ({ fill, alpha }) => {
        ground = mixed(ground, fill, alpha);
      };
      drawMarkName({ painter: { path, text() {} }, viewState: { palette, fontSize: 12 } }, "name", [0, 0], color);
      expectContrast([color], [ground], 4.5);
    }
  });
});

/** Machado, Oliveira and Fernandes (2009) simulate each kind of color blindness by a matrix on linear RGB. */
const VISIONS = {
  protanopia: [0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998],
  deuteranopia: [0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.01182, 0.04294, 0.968881],
  tritanopia: [1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.3039],
};

/** Returns the least CIELAB distance between any two of the colors, as seen through `matrix`. */
function leastDistance(colors, matrix = [1, 0, 0, 0, 1, 0, 0, 0, 1]) {
  const encoded = (value) => 255 * (value <= 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055);
  const seen = colors.map((color) => {
    const [r, g, b] = channels(color);
    const channel = (at) => encoded(matrix[at] * r + matrix[at + 1] * g + matrix[at + 2] * b);
    return lab(rgb(channel(0), channel(3), channel(6)).clamp());
  });
  const distance = (one, other) => Math.hypot(one.l - other.l, one.a - other.a, one.b - other.b);
  return Math.min(...seen.flatMap((one, at) => seen.slice(0, at).map((other) => distance(one, other))));
}

test.each(["classes", "groups"])("the light theme's %s stay apart, also for color-blind readers", (kind) => {
  expect(leastDistance(LIGHT[kind])).toBeGreaterThan(20);
  for (const matrix of Object.values(VISIONS)) expect(leastDistance(LIGHT[kind], matrix)).toBeGreaterThan(8);
});

test("the report has the light theme's colors of groups", () => {
  const styles = readFileSync("src/export/report/report.css", "utf8");
  expect([...styles.matchAll(/\.g\d \{\s+--color: (#\w+)/g)].map(([, color]) => color)).toEqual(LIGHT.groups);
});
