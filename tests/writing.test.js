// Tests what the lesson editor does to a lesson's text, without a browser.

import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { CoreHost } from "../www/engine/host/core-host.ts";
import { figureBlockOf, figureTextOf, withBlockAtEnd } from "../www/lab/authoring/block-text.ts";
import { readLesson } from "../www/lesson/format/read.ts";
import { withRun } from "../www/lesson/marks/judge.ts";
import { checkLesson } from "../www/lesson/package/check.ts";
import { findAgain, mergedLines } from "../www/pages/write/merge.ts";

const GLOSSARY = readFileSync("www/content/glossary.md", "utf8");
const host = new CoreHost();

beforeAll(() => host.start(new WebAssembly.Module(readFileSync("www/engine/wasm/topodrape_bg.wasm"))));

const fence = (...lines) => ["```figure", ...lines, "```"].join("\n");
const read = (...parts) => readLesson(["# Title", ...parts].join("\n\n"), GLOSSARY);
const spelledOut = (preset) =>
  withRun(host, preset, ({ stops }, id) => host.presetWith(id, stops[0]?.display_changes ?? ""));

test("a block that is written from a run opens that run again", async () => {
  const ofCourse = readdirSync("www/content/lessons")
    .filter((name) => /tangles|som|radii/.test(name))
    .flatMap((name) => readLesson(readFileSync(`www/content/lessons/${name}`, "utf8"), GLOSSARY).lesson.blocks);
  const presets = [
    ...ofCourse.filter(({ kind }) => kind !== "by-hand").map(({ preset }) => preset),
    "v=1&algorithm=lde&b.algorithm=som&title=50%25 %26 %231",
    "algorithm=som&phase_x=width:1,2&phase_y=rate:0.1,0.2&goal=dead_units=0",
    "algorithm=som&stops=at=0 width=1 | Narrow.%0Aat=end width=4 | Wide.",
  ];
  expect(presets.length).toBeGreaterThan(10);
  for (const preset of presets) {
    const { lesson, mistakes } = read(figureBlockOf(await figureTextOf(host, preset)));
    expect(mistakes).toEqual([]);
    expect(await spelledOut(lesson.blocks[0].preset)).toBe(await spelledOut(preset));
  }
});

test("a block has short keys first, and an answered exercise is written as its task and its solution", async () => {
  const task = "algorithm=som&width=0.5&may_change=width&goal=folded_share=0&title=A%20knot";
  const answered = await withRun(host, task, (_, id) => host.change(id, "width=4"));
  expect(figureBlockOf(await figureTextOf(host, answered))).toBe(
    fence(
      "algorithm=som&data=square&width=0.5&may_change=width",
      "title: A knot",
      "goal: folded_share=0",
      "solution: width=4",
    ),
  );
});

test("a new block goes before the data of the images", () => {
  expect(withBlockAtEnd("Text\n\n[a]: data:x\n", "Block")).toBe("Text\n\nBlock\n\n[a]: data:x\n");
});

test.each([
  [["algorithm=som", "title: A", "rows: many"], 6],
  [["algorithm=som&rows=many", "title: A"], 4],
  [["algorithm=som", "at=0 | One.", "", "title: A", "at=soon | Two."], 8],
  [["algorithm=som", "at=0 | One.", "at=5 width=-1 | Two."], 6],
  [["algorithm=som&may_change=width", "solution: width=2", "goal: flat"], 6],
])("the core's mistake in %j is named at line %i", async (lines, line) => {
  expect((await checkLesson(host, read(fence(...lines)))).mistakes).toMatchObject([{ line }]);
});

describe("a figure that comes back from the lab", () => {
  const ring = fence("algorithm=som&data=ring&rows=5", "title: A ring");
  const square = fence("algorithm=som&data=square&rows=5", "title: A square");
  const indexAfter = (before, index, now) => {
    const { sources } = read(...now);
    return sources.indexOf(findAgain(read(...before).sources, index, sources));
  };

  test.each([
    ["that has moved", [ring, square], 0, [square, ring], 1],
    ["that was edited", [ring, square], 0, [square, ring.replace("rows=5", "rows=6")], 1],
    ["among equal blocks", [ring, ring], 1, [square, ring, ring], 2],
    ["whose twin was edited", [ring, ring], 1, [ring.replace("rows=5", "rows=6"), ring], 1],
    [
      "nowhere if the block is gone and a similar block was edited",
      [ring, square],
      0,
      [square.replace("A ", "My ")],
      -1,
    ],
  ])("finds its block %s", (_, before, index, now, expected) => {
    expect(indexAfter(before, index, now)).toBe(expected);
  });

  async function merged(left, now, changes) {
    const { sources, lesson } = read(left);
    const [{ preset }] = lesson.blocks;
    const before = await figureTextOf(host, preset);
    const after = await figureTextOf(host, host.changed(preset, changes));
    return mergedLines(read(now).sources[0], { original: sources[0], before, after });
  }

  test("keeps what was edited in the draft and not in the lab", async () => {
    const now = fence("algorithm=som&data=ring&rows=5", "title: Newer", "hint: Look.");
    expect(await merged(ring, now, "rows=7")).toEqual([
      "algorithm=som&data=ring&rows=7",
      "title: Newer",
      "hint: Look.",
    ]);
    expect(await merged(ring, now, "")).toBeUndefined();
  });

  test("names no key twice, wherever the block had it", async () => {
    const block = fence("algorithm=som&title=Old&caption=Kept", "rows: 5");
    expect(await merged(block, block, "title=New")).toEqual([
      "algorithm=som&data=square&rows=5",
      "title: New",
      "caption: Kept",
    ]);
  });
});
