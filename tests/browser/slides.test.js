// Figures in real reveal.js, under the transition that Quarto uses.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { eventually, figure, script, site, stage, visitCourse } from "./harness.js";

const PRESET = "algorithm=som&rows=4&cols=4&steps=1000&speed=100&sliders=rate";
const frameOf = (preset) =>
  `<iframe src="${site.url}embed.html#${preset}" width="900" height="600" sandbox="allow-scripts"></iframe>`;

async function deck(...slides) {
  const sections = slides.map((slide) => `<section>${slide}</section>`).join("");
  const styles = `<style>${readFileSync("node_modules/reveal.js/dist/reveal.css")}</style>`;
  const page = await visitCourse(`${styles}${script()}<div class="reveal"><div class="slides">${sections}</div></div>`);
  await page.addScriptTag({ path: "node_modules/reveal.js/dist/reveal.js" });
  await page.evaluate(() => window.Reveal.initialize({ transition: "none" }));
  return page;
}

const slideNumber = (page) => page.evaluate(() => window.Reveal.getIndices().h);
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
