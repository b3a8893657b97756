// Tests figures inside the real reveal.js.

import { expect, test } from "vitest";
import { deck, frameOf, slideNumber } from "./deck.js";
import { eventually, figure, stage } from "./harness.js";

const PRESET = "algorithm=som&rows=4&cols=4&steps=1000&speed=100&sliders=rate";

const stepOf = (element) => element.evaluate((it) => it.step);

test("an element waits for its slide, keeps its own keys, and lets a clicker through", async () => {
  const page = await deck(figure(PRESET), figure(PRESET), "The end");
  const [first, second] = await page.locator("topodrape-figure").all();
  await eventually(() => stepOf(first)).toBeGreaterThan(50);
  expect(await stepOf(second)).toBe(0);
  await stage(first).press("ArrowRight");
  await first.getByLabel("Timeline").press("ArrowRight");
  expect(await slideNumber(page)).toBe(0);
  await page.keyboard.press("PageDown");
  expect(await slideNumber(page)).toBe(1);
  await eventually(() => stepOf(second)).toBeGreaterThan(0);
});

test("an iframe starts afresh when its slide comes, and a clicker works after a click in it", async () => {
  const page = await deck("Title", frameOf(PRESET.replace("speed=100", "speed=300")), "The end");
  const element = page.frameLocator("iframe").locator("topodrape-figure");
  await element.evaluate((it) => it.seek(Infinity));
  await page.keyboard.press("PageDown");
  await eventually(() => element.evaluate((it) => it.playing && it.step < 1000)).toBe(true);
  await stage(element).click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("PageDown");
  await eventually(() => slideNumber(page)).toBe(2);
});

test("a story has its fragments before its figure opens, and going back arrives at its last stop", async () => {
  const page = await deck("Title", "<div></div>", "The end");
  await page.evaluate(() => window.Reveal.slide(2));
  const story = figure(`${PRESET}&stops=${encodeURIComponent("One.\n\nTwo.\nThree.")}`);
  await page.locator("section > div").evaluate((it, html) => it.insertAdjacentHTML("beforeend", html), story);
  const element = page.locator("topodrape-figure");
  await eventually(() => element.locator(".fragment").count()).toBe(2);
  expect(await element.evaluate((it) => it.stop)).toBe(0);
  await page.keyboard.press("PageUp");
  await eventually(() => element.evaluate((it) => it.stop)).toBe(3);
  expect(await slideNumber(page)).toBe(1);
});
