// The home page plays a recording until the core arrives. These tests hold the core back, and release it themselves.

import { readFileSync } from "node:fs";
import { afterEach, expect, test } from "vitest";
import { unpacked } from "../../www/opening/recording.ts";
import { button, eventually, PHONE, site, visit } from "./harness.js";

const RECORDING = "thumbnails/opening-run.json";
const { frames } = unpacked(JSON.parse(readFileSync(`dist/${RECORDING}`, "utf8")));

afterEach(() => {
  site.intercept = undefined;
});

/** Holds back the file whose address ends as given. Returns a function that sends it, or other content in its place. */
function holdBack(ending) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  site.intercept = ({ url }, response) =>
    url.endsWith(ending) && released.then((content) => response.end(content ?? readFileSync(`dist${url}`)));
  return release;
}

const recording = (page) => page.locator(".recording");
const figure = (page) => page.locator(".opening topodrape-figure");
const recordedStep = async (page) => Number(await recording(page).getAttribute("data-step"));
const liveStep = (page) => figure(page).evaluate((it) => it.step);
const handedOver = (page) => recording(page).waitFor({ state: "detached" });

/** Returns the mean red, green, blue and opacity of each cell of a coarse grid over the canvas. */
function coarsePixels(canvas) {
  const cells = 40;
  const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const means = new Array(4 * cells * cells).fill(0);
  for (let at = 0; at < width * height; at++) {
    const cell =
      Math.floor((Math.floor(at / width) * cells) / height) * cells + Math.floor(((at % width) * cells) / width);
    const weight = (data[4 * at + 3] / 255) * (cells / width) * (cells / height);
    for (const channel of [0, 1, 2]) means[4 * cell + channel] += weight * data[4 * at + channel];
    means[4 * cell + 3] += weight * 255;
  }
  return means;
}

test.each([
  ["a light desktop", {}],
  ["a dark phone", { ...PHONE, colorScheme: "dark" }],
])("on %s, a paused recording becomes the same picture of the live run", async (_, options) => {
  const release = holdBack(".wasm");
  const page = await visit("", options);
  await eventually(() => recordedStep(page)).toBeGreaterThan(200);
  await button(recording(page), "Pause").press("Enter");
  // The recording comes to rest at its next frame, which is at most ten animation frames away.
  for (let frame = 0; frame < 30; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
  const look = (scope) => scope.locator("canvas").evaluate(coarsePixels);
  const boxes = (scope) => Promise.all([scope.locator("canvas").boundingBox(), button(scope, "Play").boundingBox()]);
  const step = await recordedStep(page);
  const before = await look(recording(page));
  const layout = await boxes(recording(page));

  release();
  await handedOver(page);
  expect(await figure(page).evaluate((it) => [it.step, it.playing])).toEqual([step, false]);
  expect(await boxes(figure(page))).toEqual(layout);
  const after = await look(figure(page));
  const sum = (values) => values.reduce((total, value) => total + value);
  // Rounding shifts a line by up to a third of a pixel, which moves a little of its ink into the next cell.
  expect(sum(after.map((value, at) => Math.abs(value - before[at]))) / sum(before)).toBeLessThan(0.05);
  await page.keyboard.press("Enter");
  await eventually(() => liveStep(page)).toBeGreaterThan(step);
});

test.each([
  ["while it plays", frames[2].step],
  ["after it has run out", frames.at(-1).step],
])("the live run continues from the recording %s", async (_, least) => {
  const release = holdBack(".wasm");
  const page = await visit("");
  await eventually(() => recordedStep(page)).toBeGreaterThanOrEqual(least);
  await figure(page).evaluate((live) => {
    const shown = document.querySelector(".recording");
    const play = live.play.bind(live);
    live.play = () => {
      self.steps ??= { recorded: Number(shown.dataset.step), live: live.step };
      return play();
    };
  });
  release();
  await handedOver(page);
  const { recorded, live } = await page.evaluate(() => self.steps);
  expect(live).toBe(recorded);
  expect(live).toBeGreaterThanOrEqual(least);
  await eventually(() => liveStep(page)).toBeGreaterThan(live);
});

test("a recording that arrives after the core is not shown", async () => {
  const release = holdBack(RECORDING);
  const page = await visit("");
  await eventually(() => liveStep(page)).toBeGreaterThan(0);
  await page.evaluate(() => {
    const note = () => {
      self.wasCovered = true;
    };
    new MutationObserver(note).observe(document.querySelector(".first-run"), { childList: true });
  });
  const finished = page.waitForEvent("requestfinished", (request) => request.url().endsWith(RECORDING));
  release();
  await finished;
  const step = await liveStep(page);
  await eventually(() => liveStep(page)).toBeGreaterThan(step + 100);
  expect(await page.evaluate(() => self.wasCovered)).toBeUndefined();
});

test("if the core does not load, the recording gives way to the message", async () => {
  const release = holdBack(".wasm");
  const page = await visit("");
  await recording(page).waitFor();
  release("Please log in");
  await handedOver(page);
  expect(await figure(page).getByRole("alert").textContent()).toContain("did not load");
  expect(await figure(page).evaluate((it) => it.inert)).toBe(false);
});

test("a reader who visits the lab before the core arrives finds the run playing on return", async () => {
  const release = holdBack(".wasm");
  const page = await visit("");
  await eventually(() => recordedStep(page)).toBeGreaterThan(0);
  await page.getByRole("link", { name: "Open the lab" }).click();
  release();
  await handedOver(page);
  const step = await liveStep(page);
  await page.goBack();
  await eventually(() => liveStep(page)).toBeGreaterThan(step);
});

test.each([
  ["a link to a preset", "#algorithm=som", {}],
  ["a reader who prefers reduced motion", "", { reducedMotion: "reduce" }],
])("%s does not download the recording", async (_, address, options) => {
  const page = await visit(address, options);
  await page.locator("topodrape-panel canvas[width]").first().waitFor();
  expect(page.asked.filter((url) => /opening-(?!poster)/.test(url))).toEqual([]);
});

test("the offline copy starts the live run without the recording", async () => {
  const page = await visit("#/lab", { serviceWorkers: "allow" });
  await page.locator(".ready").waitFor();
  await page.context().setOffline(true);
  await page.goto(site.url);
  await eventually(() => liveStep(page)).toBeGreaterThan(0);
  expect(page.asked.filter((url) => url.endsWith(RECORDING))).toEqual([]);
});
