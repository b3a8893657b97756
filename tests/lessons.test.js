// Checks the shape of each lesson, and every claim that a lesson or the home page makes about a figure.
//
// tests/claims/lessons/ID.js maps a phrase of the lesson to a check. The check gets the figure at the passage that holds
// the phrase, and `states(decimals, ...values)`, which says whether that passage gives those numbers. It returns a
// condition or a list of conditions.

import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import * as core from "../www/engine/wasm/topodrape.js";
import { readGlossary } from "../www/lesson/format/glossary.ts";
import { readLesson } from "../www/lesson/format/read.ts";
import { runsAt } from "../www/thumbnails.ts";
import { offeredCurves } from "../www/views/charts.ts";
import { chosenViews, figureViews } from "../www/views/index.ts";
import { layersOf } from "../www/views/stage/layers.ts";
import { NO_CLAIM } from "./claims/geometry.js";
import { passagesOf, stating, wordCount } from "./claims/passages.js";
import { describe as descriptionOf, END, figureAt, passesOf, presetAt } from "./claims/runs.js";

const FOLDER = "www/content/lessons";
const GLOSSARY = readFileSync("www/content/glossary.md", "utf8");
const CLAIMS = import.meta.glob("./claims/lessons/*.js", { import: "default", eager: true });
const LESSONS = readdirSync(FOLDER).map((name) => [
  name.replace(/^\d+-|\.md$/g, ""),
  readFileSync(`${FOLDER}/${name}`, "utf8"),
]);
const HOME = ["home", readFileSync("www/content/home.md", "utf8")];

/** Words in a stop, each with the views or the layer of which one must then be on show. */
const CITATIONS = [
  [/\bcurves?\b/, { views: ["curves", "radius"] }],
  [/\bchart\b/, { views: ["plateau", "spectrum", "magnification"] }],
  [/second panel/, { views: ["embedding"] }],
  [/\barrows\b/, { views: ["clusters"] }],
  [/\bcircles?\b(?! are hidden| is a top)/, { layer: "kernels" }],
];

beforeAll(() => core.default({ module_or_path: readFileSync("www/engine/wasm/topodrape_bg.wasm") }));

describe.each([...LESSONS, HOME])("the claims of %s", (id, text) => {
  const { blocks } = readLesson(text, GLOSSARY).lesson;
  const claims = CLAIMS[`./claims/lessons/${id}.js`];
  const passages = passagesOf(text);

  function figureOf({ block, stop }) {
    const shown = blocks.slice(0, block + 1).findLast(({ kind }) => kind !== "by-hand").preset;
    const { stops } = descriptionOf(shown);
    const at = stops.at(stop ?? -1);
    return at ? figureAt(presetAt(shown, at), at.step) : figureAt(shown, END);
  }

  test("every stop, caption, right answer and computed number has a check", () => {
    const isChecked = (passage) => Object.keys(claims).some((phrase) => passage.text.includes(phrase));
    expect(passages.filter((passage) => passage.needsCheck && !isChecked(passage)).map((it) => it.text)).toEqual([]);
  });

  test("every phrase occurs in exactly one passage", () => {
    const count = (phrase) => passages.filter((passage) => passage.text.includes(phrase)).length;
    expect(Object.keys(claims).filter((phrase) => count(phrase) !== 1)).toEqual([]);
  });

  test.each(Object.entries(claims).filter(([, check]) => check !== NO_CLAIM))("%s", (phrase, check) => {
    const passage = passages.find((it) => it.text.includes(phrase));
    const conditions = [check(figureOf(passage), stating(passage.text))].flat();
    expect(conditions).toEqual(conditions.map(() => true));
  });

  test("no stop overrides a display key of its preset by accident", () => {
    // Once any stop sets a key, the stops before it show the key's default, and not the preset's value.
    for (const { preset } of blocks.filter(({ kind }) => kind !== "by-hand")) {
      const ofStops = new URLSearchParams(descriptionOf(preset).stops[0]?.display_changes);
      expect([...new URLSearchParams(preset).keys()].filter((key) => ofStops.has(key))).toEqual([]);
    }
  });

  test("every stop shows the views, curves and layers that it names", () => {
    for (const { preset } of blocks.filter(({ kind }) => kind !== "by-hand")) {
      for (const stop of descriptionOf(preset).stops) {
        const cited = CITATIONS.filter(([words]) => words.test(stop.sentence));
        if (!cited.length) continue;
        // By this step, every run has all its parts and the first values of its curves.
        const runs = runsAt(presetAt(preset, stop), 6, { watched: true });
        const shown = chosenViews(runs, figureViews);
        const curves = Object.fromEntries(runs[0].description.values).curves.split(",");
        for (const [, { views = ["stage"], layer }] of cited) {
          expect(views.filter((view) => shown.includes(view)).length, stop.sentence).toBeGreaterThan(0);
          if (layer) expect([...layersOf(runs[0])], stop.sentence).toContain(layer);
        }
        if (shown.includes("curves"))
          expect(offeredCurves(runs).map(({ key }) => key)).toEqual(expect.arrayContaining(curves));
      }
    }
  });
});

describe.each(LESSONS)("the shape of %s", (_, text) => {
  const { lesson, solutions, mistakes } = readLesson(text, GLOSSARY);
  const exercises = lesson.blocks.flatMap((block, at) => (solutions[at] ? { ...block, solution: solutions[at] } : []));

  test("it has a question, a prediction, a rule, a slider, a recap, hints and a source", () => {
    expect(mistakes).toEqual([]);
    expect(lesson.lead).toMatch(/\?$/);
    expect(lesson.blocks[0].kind).toBe("prediction");
    expect(text).toMatch(/\$\$.*\\(sample|winner|neighborhood|radius)/);
    expect(text).toContain("&sliders=");
    expect(text).toMatch(/## What to remember\n\n(- .+\n){3}\n## Exercise\n[\s\S]+\n## Read next\n\n.+\n$/);
    expect(exercises.length).toBeGreaterThan(0);
    for (const { hints } of exercises) expect([2, 3]).toContain(hints.length);
  });

  test("it has 800 to 1,500 words", () => {
    expect(wordCount(text)).toBeGreaterThanOrEqual(800);
    expect(wordCount(text)).toBeLessThanOrEqual(1500);
  });

  test("each exercise fails as it is handed out, and has a solution among its free keys", () => {
    const isSolved = ({ passes, needed }) => passes >= needed;
    for (const { preset, solution } of exercises) {
      const task = descriptionOf(preset);
      expect(task.exercise.free_keys).toEqual(expect.arrayContaining([...new URLSearchParams(solution).keys()]));
      expect([preset, core.changed(task.preset, solution)].map(passesOf).map(isSolved)).toEqual([false, true]);
    }
  });
});

test("the course links to every term of the glossary", () => {
  const { glossary, mistakes } = readGlossary(GLOSSARY);
  const html = LESSONS.map(([, text]) => readLesson(text, GLOSSARY).lesson.html).join("");
  expect(mistakes).toEqual([]);
  expect(Object.keys(glossary).filter((slug) => !html.includes(`data-term="${slug}"`))).toEqual([]);
});
