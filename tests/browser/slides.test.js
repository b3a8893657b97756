// Tests figures inside the real reveal.js.

import { expect, test } from "vitest";
import { deck, deckWith, frameOf, slideNumber } from "./deck.js";
import { eventually, figure, PHONE, stage } from "./harness.js";

const PRESET = "algorithm=som&rows=4&cols=4&steps=1000&speed=100&sliders=rate";
const storyOf = (...stops) => `${PRESET}&stops=${encodeURIComponent(stops.join("\n"))}`;
const STORY = storyOf("One.", "at=5 | Two.", "at=10 | Three.");

const stopOf = (element) => element.evaluate((it) => it.stop);
const framed = (page) => page.frameLocator("iframe").locator("topodrape-figure");
/** Waits until the frame's story has opened and has taken the keyboard focus. */
async function frameHasClicker(page) {
  await eventually(() => stopOf(framed(page))).toBeGreaterThan(0);
  await eventually(() => framed(page).evaluate(() => document.hasFocus())).toBe(true);
}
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

test("an element's fragments exist when reveal.js starts, so a reload returns to the same stop", async () => {
  const counter = "<script>window.early = document.querySelectorAll('.fragment').length</script>";
  const page = await deckWith({ config: { hash: true } }, figure(STORY) + counter, "The end");
  expect(await page.evaluate(() => window.early)).toBe(2);
  await page.keyboard.press("PageDown");
  await eventually(() => page.url()).toMatch(/#\/0\/0\/0$/);
  await page.reload();
  await eventually(() => stopOf(page.locator("topodrape-figure"))).toBe(2);
});

test("the print view draws every figure, with a page for each stop", async () => {
  const page = await deckWith({ address: "?print-pdf" }, "Title", figure(PRESET), figure(STORY));
  const elements = page.locator(".pdf-page topodrape-figure");
  await eventually(() => elements.evaluateAll((all) => all.map((it) => it.step))).toEqual([1000, 0, 5, 10]);
  await eventually(() => elements.locator(".large canvas[width]").count()).toBe(4);
  const overhang = (it) => it.getBoundingClientRect().bottom - it.closest(".pdf-page").getBoundingClientRect().bottom;
  for (const element of await elements.all()) await eventually(() => element.evaluate(overhang)).toBeLessThan(0);
});

test("the scroll view of a narrow window opens a figure when the reader gets there", async () => {
  const page = await deckWith({}, "Title", "Text", figure(PRESET));
  const element = page.locator("topodrape-figure");
  await page.setViewportSize(PHONE.viewport);
  await page.locator(".scroll-page topodrape-figure").scrollIntoViewIfNeeded();
  await eventually(() => stepOf(element)).toBeGreaterThan(0);
});

test("an element fits its slide on its first showing, and a finger on it does not turn the slide", async () => {
  const page = await deckWith({ browser: { hasTouch: true } }, "Title", figure(`${STORY}&title=Knot`), "The end");
  await page.keyboard.press("PageDown");
  const element = page.locator("topodrape-figure");
  await stage(element).waitFor();
  const overhang = (it) => it.getBoundingClientRect().bottom - it.closest(".slides").getBoundingClientRect().bottom;
  await eventually(() => element.evaluate(overhang)).toBeLessThan(0);
  const { x, y, width, height } = await element.getByLabel("Timeline").boundingBox();
  const input = await page.context().newCDPSession(page);
  const touch = (type, share) =>
    input.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: x + share * width, y: y + height / 2 }] });
  await touch("touchStart", 0.01);
  for (const share of [0.2, 0.4, 0.6]) await touch("touchMove", share);
  await touch("touchEnd", 0.6);
  await eventually(() => stepOf(element)).toBeGreaterThan(10);
  expect(await slideNumber(page)).toBe(1);
});

test("an iframe's story plays when the deck opens on its slide, with every key and linear navigation", async () => {
  const story = frameOf(storyOf("One.", "Two.", "Three.", "Four."));
  const stack = `<section>${story}</section><section>Below</section>`;
  const page = await deckWith({ address: "#/1", config: { navigationMode: "linear" } }, "Title", stack, "The end");
  for (const [at, key] of ["Space", "n", "ArrowDown"].entries()) {
    await frameHasClicker(page);
    await page.keyboard.press(key);
    await eventually(() => stopOf(framed(page))).toBe(at + 2);
  }
  await page.keyboard.press("ArrowRight");
  await eventually(() => page.evaluate(() => window.Reveal.getIndices())).toMatchObject({ h: 1, v: 1 });
});

test("an iframe that was left on the way to a stop goes on to that stop, and no farther", async () => {
  const page = await deck(frameOf(storyOf("One.", "at=300 | Two.")), "The end");
  const element = framed(page);
  await frameHasClicker(page);
  await page.keyboard.press("PageDown");
  await eventually(() => stepOf(element)).toBeGreaterThan(0);
  await page.keyboard.press("PageDown");
  await eventually(() => slideNumber(page)).toBe(1);
  await page.evaluate(() => window.Reveal.prev());
  await eventually(() => element.evaluate((it) => !it.playing && it.step)).toBe(300);
});
