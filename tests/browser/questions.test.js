// Tests the parts of a lesson that a student acts on: predictions, steps by hand, hints, terms, progress and the handout.

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readLesson } from "../../www/lesson/format/read.ts";
import { button, eventually, PHONE, pixelsOf, stage, visit } from "./harness.js";

const read = (path) => readFileSync(`www/content/${path}`, "utf8");
const LESSONS = readdirSync("www/content/lessons").map((name) => ({
  id: name.replace(/^\d+-|\.md$/g, ""),
  ...readLesson(read(`lessons/${name}`), read("glossary.md")).lesson,
}));

/** Opens the first lesson that has a wanted block, and scrolls to that block. */
async function visitBlock(isWanted, options = {}) {
  const lesson = LESSONS.find(({ blocks }) => blocks.some(isWanted));
  const index = lesson.blocks.findIndex(isWanted);
  const page = await visit(`#/lessons/${lesson.id}`, { reducedMotion: "reduce", ...options });
  const place = page.locator(`[data-block="${index}"]`);
  await place.scrollIntoViewIfNeeded();
  return { page, place, lesson, block: lesson.blocks[index] };
}

const byHand = (method, ask) => (block) => block.ask === ask && block.preset.includes(`algorithm=${method}`);
const numbersIn = (text) => text.match(/\d+(\.\d+)?/g).map(Number);

/** Reads the instance from the page, and ranks its units by their distance to the sample. */
async function instanceIn(place) {
  await place.locator(".coordinates").waitFor();
  const units = (await place.locator(".coordinates li").allTextContents()).map(numbersIn);
  const sample = numbersIn((await place.locator(".prompt").textContent()).match(/\(\d+,\s\d+\)/)[0]);
  const distances = units.map(([x, y]) => Math.hypot(x - sample[0], y - sample[1]));
  return { units, sample, winner: distances.indexOf(Math.min(...distances)) };
}

test("a prediction holds its figure until the reader commits, and is remembered until it is cleared", async () => {
  const { page, place, block } = await visitBlock(
    ({ kind, preset }) => kind === "prediction" && preset.includes("stops="),
  );
  await stage(place).waitFor();
  expect(await place.locator("topodrape-figure button:not(.zoom *)").count()).toBe(0);
  await stage(place).press("PageDown");
  const stopOf = () => place.locator("topodrape-figure").evaluate((it) => it.stop);
  expect(await stopOf()).toBe(1);
  const choices = place.locator(".choices button");
  const wrong = choices.nth(block.right === 0 ? 1 : 0);
  await wrong.press("Enter");
  await place.getByText("The answer is:").waitFor();
  expect(await stopOf()).toBe(2);
  await choices.nth(block.right).press("Enter");
  await page.reload();
  await place.getByText("The answer is:").waitFor();
  expect(await wrong.getAttribute("aria-pressed")).toBe("true");
  await page.getByRole("link", { name: "Lessons", exact: true }).click();
  await page.getByText(/^1 of \d+ tasks done$/).waitFor();
  await page.getByText("Clear all my answers…").click();
  await button(page, "Yes, clear them").click();
  expect(await page.getByText("tasks done").count()).toBe(0);
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("lesson")))).toEqual([]);
});

test("a missed winner is explained, and the next instance can be answered with the keyboard", async () => {
  const { page, place } = await visitBlock(({ ask, preset }) => ask === "winner" && !preset.includes("lde"));
  const first = await instanceIn(place);
  await place
    .locator(".unit")
    .nth(first.winner === 0 ? 1 : 0)
    .click();
  await place.getByText(/Not quite.*Another unit is nearer.*squared distances/).waitFor();
  await page.reload();
  await place.getByText("Not quite.").waitFor();
  await button(place, "Try other numbers").click();
  await place.getByText("Click the unit").waitFor();
  const second = await instanceIn(place);
  expect(second).not.toEqual(first);
  await place.locator(".unit").nth(second.winner).press("Enter");
  await place.getByText("That is right.").waitFor();
});

test.each(["mouse", "arrow keys", "fields"])("a unit of the SOM is moved to its place with the %s", async (tool) => {
  const { page, place, block } = await visitBlock(byHand("som", "move"), tool === "fields" ? PHONE : {});
  const { units, sample, winner } = await instanceIn(place);
  const asked = (await place.locator(".movable").textContent()).trim().charCodeAt(0) - "A".charCodeAt(0);
  const keys = new URLSearchParams(block.preset);
  const share = (keys.get("rate") ?? 0.5) * Math.exp(-(((asked - winner) / (keys.get("width") ?? 1)) ** 2) / 2);
  const move = units[asked].map((value, axis) => share * (sample[axis] - value));
  if (tool === "mouse") {
    await place.locator(".movable").hover();
    const unit = await place.locator(".movable .disc").boundingBox();
    const cell = (await place.locator(".grid").first().boundingBox()).width / 10;
    await page.mouse.down();
    await page.mouse.move(unit.x + unit.width / 2 + cell * move[0], unit.y + unit.height / 2 - cell * move[1]);
    await page.mouse.up();
    await button(place, "Check").click();
  } else if (tool === "arrow keys") {
    await place.locator(".movable").focus();
    for (const [axis, arrows] of [
      ["Left", "Right"],
      ["Down", "Up"],
    ].entries()) {
      const arrow = `Arrow${arrows[Number(move[axis] > 0)]}`;
      for (let presses = Math.round(10 * Math.abs(move[axis])); presses > 0; presses--)
        await page.keyboard.press(arrow);
    }
    await page.keyboard.press("Enter");
  } else {
    for (const [axis, name] of ["x", "y"].entries()) {
      await place.getByLabel(name, { exact: true }).clear();
      await place.getByLabel(name, { exact: true }).pressSequentially((units[asked][axis] + move[axis]).toFixed(2));
    }
    await page.keyboard.press("Enter");
  }
  await eventually(() => place.locator(".verdict").textContent()).toContain("That is right.");
});

test("hints open one at a time, and a term shows its definition in place", async () => {
  const { page, place } = await visitBlock(({ hints }) => hints.length > 1);
  const hints = place.locator(".hints p");
  expect(await hints.count()).toBe(0);
  await place.getByRole("button", { name: /^Show hint 1/ }).click();
  await page.reload();
  await place.getByRole("button", { name: /^Show hint 2/ }).waitFor();
  expect(await hints.count()).toBe(1);
  const term = page.locator("a[data-term]").first();
  const address = page.url();
  await term.press("Enter");
  const definition = await page.locator(".definition p").first().textContent();
  await page.keyboard.press("Escape");
  expect([await page.locator(".definition").count(), page.url()]).toEqual([0, address]);
  await page.goto(await term.evaluate((it) => it.href));
  expect(await page.locator(".sought + dd p").first().textContent()).toBe(definition);
});

test("pointing at a symbol in the text highlights it in the figure", async () => {
  const { page, place } = await visitBlock(
    ({ kind, preset }) => kind === "figure" && /stops=[^|&]*?move%20%7C/.test(preset),
  );
  const { stops } = await place.locator("topodrape-figure").evaluate(async (it) => {
    await it.goToStop(1);
    return Object.fromEntries(new URLSearchParams(it.preset));
  });
  const stop = stops.split("\n").findIndex((line) => /\bmove\b.*\|/.test(line)) + 1;
  await place.locator("topodrape-figure").evaluate((it, stop) => it.goToStop(stop).then(() => it.pause()), stop);
  await place.scrollIntoViewIfNeeded();
  await page.waitForTimeout(500);
  const plain = await pixelsOf(stage(place));
  const symbol = page.locator(".lesson > p .symbol-winner").first();
  await symbol.dispatchEvent("pointerover");
  await eventually(() => pixelsOf(stage(place))).not.toBe(plain);
  await symbol.dispatchEvent("pointerout");
  await eventually(() => pixelsOf(stage(place))).toBe(plain);
});

test("the handout has a picture for every stop, with that stop's text", async () => {
  const stopsOf = ({ preset }) => new URLSearchParams(preset).get("stops")?.split("\n") ?? [];
  const { page, place, lesson, block } = await visitBlock((it) => stopsOf(it).length > 2);
  await page.evaluate(() => {
    window.print = () => document.body.setAttribute("data-printed", "");
  });
  await button(page, "Print").click();
  await page.locator("[data-printed]").waitFor();
  await page.emulateMedia({ media: "print" });
  expect(await page.locator(".printed.ready").count()).toBe(lesson.blocks.filter(({ ask }) => !ask).length);
  const pictures = await place
    .locator(".printed img:visible")
    .evaluateAll((all) => Promise.all(all.map(async ({ src }) => (await fetch(src)).text())));
  expect(new Set(pictures).size).toBe(stopsOf(block).length);
  const captions = await place.locator(".printed figcaption").allTextContents();
  for (const [at, stop] of stopsOf(block).entries()) expect(captions[at]).toContain(stop.match(/\| ([\w ,]*)/)[1]);
  expect(await page.locator("canvas:visible, nav:visible").count()).toBe(0);
});
