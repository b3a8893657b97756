// Checks the sentence for a paper's methods section against the preset, the notes and package.json.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import loadCore, { catalog } from "../www/engine/wasm/topodrape.js";
import { methodsSentence } from "../www/export/methods-sentence.ts";
import { runsAt } from "../www/thumbnails.ts";

await loadCore({ module_or_path: readFileSync("www/engine/wasm/topodrape_bg.wasm") });

const END = Number.MAX_SAFE_INTEGER;
const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const sentenceAt = (preset, step = END) => methodsSentence(runsAt(`${preset}&views=none`, step));

test.each(catalog().algorithms.map(({ id, name }) => [id, name]))("the sentence for %s is complete", (id, name) => {
  const runs = runsAt(`algorithm=${id}&data=iris&seed=31&views=none`, 0);
  const [{ description }] = runs;
  const sentence = methodsSentence(runs);
  const [, relation, citation] = sentence.match(/, (a variant of|based on) (.+? \(\d{4}\)), in Topodrape/);
  const note = readFileSync(`www/content/notes/${id}.md`, "utf8");
  expect(note).toContain(`<cite>${citation}</cite>`);
  expect(relation === "a variant of").toBe(note.includes(`Our variant of <cite>${citation}`));
  for (const words of [`We ran ${name},`, `Topodrape ${version}`, "150 rows and 4 features", "seed = 31"])
    expect(sentence).toContain(words);
  expect(sentence).toContain("column scaling = equal variance");
  expect(sentence).not.toMatch(/undefined|null|NaN|= auto\b/);

  const settings = sentence.toLowerCase().split(/, with |, and |, | and |; /);
  for (const { key, label, section, kind } of description.parameters) {
    if (section !== "method" || ["until", "quantizer"].includes(key)) continue;
    const [, written] = settings.find((it) => it.startsWith(`${label.toLowerCase()} = `)).split(" = ");
    const value = new Map(description.values).get(key);
    const isNumber = ["whole", "real"].includes(kind.type) && value !== 0;
    if (isNumber) expect(Number(written.replaceAll(",", "").replace("−", "-")) / value, label).toBeCloseTo(1, 4);
  }
});

test("an automatic value is spelled out, or its rule is given", () => {
  const sentence = sentenceAt("algorithm=tsne&data=square&samples=60", 0);
  expect(sentence).toContain("perplexity = 19,");
  expect(sentence).toContain("= automatic (the number of points divided by the exaggeration)");
});

test("a run that is unfinished says so, and lists only the edits that it has reached", () => {
  const preset = "algorithm=som&data=iris&steps=1000&rate=0.2&edits=100:rate:0.7,500:drag:3:0.1:0.1";
  const early = sentenceAt(preset, 300);
  expect(early).toMatch(
    /rate = 0\.2, .*rate set to 0\.7 at \w+ 100\); the figure shows the unfinished run at \w+ 300\.$/,
  );
  expect(early).not.toContain("dragged");
  expect(sentenceAt(preset)).toMatch(/; unit 3 dragged at \w+ 500\)/);
});

test("the source follows the settings", () => {
  expect(sentenceAt("algorithm=lde&rule=printed", 0)).toContain("based on Van Hulle (2002)");
  expect(sentenceAt("algorithm=isomap&data=iris&quantizer=kmeans", 0)).toContain("based on Lloyd (1982)");
});

test("the data's size and scaling are those of the training", () => {
  expect(sentenceAt("algorithm=som&data=iris&holdout=0.2&scale=range", 0)).toContain(
    "(120 training rows and 4 features; column scaling = equal range; held-out share = 0.2)",
  );
});

test("each run of a comparison is described", () => {
  const sentence = sentenceAt("algorithm=tsne&data=iris&steps=20&b.perplexity=5&c.algorithm=pca");
  expect(sentence).toMatch(
    /^For run A, we ran t-SNE.*\. Run B had the settings of run A, except perplexity = 5\. For run C, we ran Principal/,
  );
});
