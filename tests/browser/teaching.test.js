// Tests stories, exercises, typed rules and the home page, in the way that lecturers and students use them.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { PROGRAM } from "../cli.js";
import { deck, frameOf, slideNumber } from "./deck.js";
import {
  addressOf,
  button,
  cli,
  downloaded,
  eventually,
  FULL_SPEED,
  field,
  figure,
  finished,
  giveFile,
  heading,
  openingIsLive,
  PHONE,
  script,
  site,
  stage,
  type,
  visit,
  visitCourse,
} from "./harness.js";
import { coursePage } from "./site.js";

const RUN = "algorithm=som&rows=5&cols=5&steps=2000&speed=4000";
const HOSTILE = '<img src=x onerror="throw 1"> 50% & #more';
const sentenceOf = (scope) => scope.locator(".sentences [role=status]").textContent();
const isResting = (scope, step) => async () =>
  (await button(scope, "Pause").count()) === 0 &&
  (await scope.locator(".reading .step").textContent()).includes(` ${step} of`);

/** Collects what the reader sees at each stop. `turn` goes from one stop to the next. */
async function playThrough(scope, steps, turn) {
  const seen = [];
  for (const [at, step] of steps.entries()) {
    if (at) await turn();
    await eventually(() => scope.locator(".turns span").textContent()).toBe(`${at + 1} of ${steps.length}`);
    await eventually(isResting(scope, step)).toBe(true);
    seen.push([
      await sentenceOf(scope),
      (await scope.locator(".large canvas").first().getAttribute("aria-label")).split(".")[0],
    ]);
  }
  return seen;
}

async function addStop(page, number, sentence) {
  await button(page, "Add a stop here").click();
  await page.getByLabel(`Sentence of stop ${number}`).fill(sentence);
  await page.keyboard.press("Tab");
}

test("a story recorded in the lab plays the same from a link, in reveal.js, and from disk", async () => {
  const lab = await visit(`#${RUN}&at=300`);
  await eventually(isResting(lab, 300)).toBe(true);
  await button(lab, "Tell a story, or set an exercise…").click();
  await lab.getByLabel("Title", { exact: true }).fill(HOSTILE);
  await addStop(lab, 1, "Halfway.");
  await lab.getByLabel("Timeline").fill("1000");
  await finished(lab);
  await button(lab, "Enlarge U-matrix").click();
  await lab.locator(".large canvas[aria-label^=U-matrix]").waitFor();
  await addStop(lab, 2, HOSTILE);
  await button(lab, "Enlarge Data space").click();
  await lab.getByLabel("Timeline").fill("0");
  await eventually(isResting(lab, 0)).toBe(true);
  await addStop(lab, 3, "The start.");
  await button(lab, "Move stop 3 up").click();
  await eventually(() => lab.getByLabel("Sentence of stop 2").inputValue()).toBe("The start.");
  await button(lab, "Move stop 2 up").click();
  await eventually(() => lab.getByLabel("Sentence of stop 1").inputValue()).toBe("The start.");
  expect(await heading(lab)).toContain(HOSTILE);
  await button(lab, "Share").click();
  const link = await lab.getByLabel("Link", { exact: true }).inputValue();
  await lab.keyboard.press("Escape");
  await button(lab, "Embed").click();
  await button(lab, "Element").click();
  const code = await lab.getByLabel("Element code").inputValue();
  await button(lab, "Single file").click();
  const file = join(site.folder, "story.html");
  writeFileSync(file, await downloaded(lab, "Download the file"));

  const steps = [0, 300, "2,000"];
  const story = [
    ["The start.", "Data space"],
    ["Halfway.", "Data space"],
    [HOSTILE, "U-matrix"],
  ];
  for (const [address, key] of [
    [link, "ArrowRight"],
    [pathToFileURL(file).href, "PageDown"],
  ]) {
    const page = await visit(address);
    expect(await playThrough(page, steps, () => page.keyboard.press(key))).toEqual(story);
  }
  const slides = await deck(code.split("\n")[1], "The end");
  expect(await playThrough(slides, steps, () => slides.keyboard.press("PageDown"))).toEqual(story);
  await slides.keyboard.press("PageDown");
  expect(await slideNumber(slides)).toBe(1);
  await slides.keyboard.press("PageUp");
  await slides.keyboard.press("PageUp");
  await eventually(() => sentenceOf(slides)).toBe("Halfway.");
});

test("an iframe's story takes the clicker while its slide shows, and hands it back", async () => {
  const page = await deck("Title", frameOf(`${RUN}&stops=${encodeURIComponent("One.\nat=50 | Two.")}`), "The end");
  const frame = page.frameLocator("iframe");
  await frame.locator("topodrape-figure").evaluate((it) => it.goToStop(1));
  await page.keyboard.press("PageDown");
  await eventually(() => frame.locator("body").evaluate(() => document.hasFocus())).toBe(true);
  expect(await playThrough(frame, [0, 50], () => page.keyboard.press("PageDown"))).toHaveLength(2);
  await page.keyboard.press("PageDown");
  await eventually(() => slideNumber(page)).toBe(2);
});

test("a table goes into a link or a figure only when its author says so", async () => {
  const table = readFileSync("data/iris.csv", "utf8");
  const lab = await visit(`#${RUN}`);
  await giveFile(lab, "Open a table…", "flowers.csv", table);
  await eventually(() => addressOf(lab).get("data")).toBe("table");
  await button(lab, "Share").click();
  const link = lab.getByLabel("Link", { exact: true });
  expect(await link.inputValue()).not.toContain("setosa");
  await lab.getByLabel("Put the table in the link").check();
  await lab.getByText("Whoever gets the link gets your whole table").waitFor();
  const shared = await link.inputValue();
  expect(lab.url()).not.toContain("setosa");
  const expected = cli("run", shared).centers;
  const centersOf = (page) =>
    page.locator("topodrape-figure").evaluate(async (it) => {
      await it.seek(Infinity);
      return (await it.result()).centers;
    });
  expect(await centersOf(await visit(shared.replace("#", "embed.html#")))).toEqual(expected);
  const source = `data:text/csv,${encodeURIComponent(table)}`;
  expect(
    await centersOf(
      await visitCourse(`${script()}<topodrape-figure preset="algorithm=som" src="${source}"></topodrape-figure>`),
    ),
  ).toEqual(expected);
  await (await visit(shared)).getByText("Learning from 150 rows").waitFor();
});

test("a large table travels inside the single file", async () => {
  const lab = await visit(`#${RUN}`);
  await giveFile(lab, "Open a table…", "digits.csv", readFileSync("data/digits.csv"));
  await eventually(() => addressOf(lab).get("data")).toBe("table");
  await button(lab, "Embed").click();
  await button(lab, "Include the table").click();
  await button(lab, "Single file").click();
  expect(await button(lab, "Iframe").count()).toBe(0);
  const file = join(site.folder, "digits.html");
  writeFileSync(file, await downloaded(lab, "Download the file"));
  const page = await visit(pathToFileURL(file).href);
  expect(await page.locator("topodrape-figure").evaluate(async (it) => (await it.result()).assignments.length)).toBe(
    1797,
  );
});

test("a student solves an exercise in the page, and the lecturer's check agrees", async () => {
  const task = "algorithm=som&steps=5000&width=1&goal=folded_share%3D0&goal_passes=9&may_change=width";
  const page = await visit(coursePage(script() + figure(task)), PHONE);
  await button(page, "Check").click();
  await page.getByText(/Not yet: \d of 10/).waitFor();
  await type(page, "width", "5");
  await eventually(() => page.getByText("Not yet").count()).toBe(0);
  await button(page, "Check").click();
  await page.getByText("Hand it in").click();
  const answer = await page.getByLabel("Your answer").inputValue();
  const input = `Ana ${answer}\nBo ${task.replace("%3D0", "%3C1")}\n`;
  const verdicts = execFileSync(PROGRAM, ["check", task, "--class", "-"], { input, encoding: "utf8" });
  expect(verdicts).toMatch(/^pass\tAna\t.*\nfail\tBo\t/);
});

test("a mistyped formula keeps the run and its text, and one click mends it", async () => {
  const page = await visit(`#algorithm=own-rule&steps=2000&${FULL_SPEED}`);
  await finished(page);
  await type(page, "pull", "rate * (r <= widht)");
  await page.getByText("Did you mean width?").waitFor();
  expect(await field(page, "pull").inputValue()).toContain("widht");
  await button(page, "Use width").click();
  await eventually(() => addressOf(page).get("pull")).toBe("rate * (r <= width)");
  await button(page, "Compare with the built-in").click();
  await eventually(() => addressOf(page).get("b.neighborhood")).toBe("box");
});

test("the home page plays at once, takes a sample by hand, and leads to the lab", async () => {
  const page = await visit("");
  const [opening, byHand] = await page
    .locator(".idea")
    .first()
    .waitFor()
    .then(() => page.locator("topodrape-figure").all());
  await openingIsLive(page);
  await opening.evaluate((it) => it.seek(Infinity));
  expect(await opening.evaluate(async (it) => (await it.result()).measures.folded_share)).toBe(0);
  await byHand.scrollIntoViewIfNeeded();
  await stage(byHand).click();
  await eventually(() => byHand.evaluate((it) => it.step === 1 && it.preset)).toMatch(/edits=0:sample:0.[45]/);
  await giveFile(page, "Choose a table…", "few.csv", "a,b\n1,2\n3,5\n4,1\n6,7\n");
  await page.getByText("Learning from 4 rows").waitFor();
});

test("under reduced motion a story leaps from stop to stop", async () => {
  const page = await visit(`#algorithm=som&speed=1&stops=${encodeURIComponent("One.\nat=900 | Two.")}`, {
    reducedMotion: "reduce",
  });
  expect(await playThrough(page, [0, 900], () => button(page, "Next").click())).toHaveLength(2);
});
