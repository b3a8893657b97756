import { expect, test } from "vitest";
import { fillCells, shelfIn } from "../www/views/draw/grid.ts";

test("the tiny cells of a full shelf are drawn where they are picked", () => {
  const grid = shelfIn({ x: 0, y: 0, width: 40, height: 40 }, 100);
  const drawn = [];
  const rect = (fill) => (x, y, width, height) => drawn.push([fill, grid.unitAt([x + width / 2, y + height / 2])]);
  const painter = { path: ({ fill }, trace) => trace({ rect: rect(fill) }), image() {} };
  fillCells({ painter }, grid, ["red", "blue"], (unit) => Number(unit === 3));
  expect(drawn.filter(([fill]) => fill === "blue")).toEqual([["blue", 3]]);
});
