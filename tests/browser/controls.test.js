// Tests that each control acts on the run that it names, and that the page shows only what really happened.

import { expect, test } from "vitest";
import {
  addressOf,
  button,
  eventually,
  field,
  figure,
  script,
  stage,
  stepText,
  type,
  visit,
  visitCourse,
} from "./harness.js";

const SMALL = "algorithm=som&rows=5&cols=5&steps=3000&autoplay=no";
const presetOf = (scope) => scope.locator("topodrape-figure").evaluate((it) => it.preset);

async function comparing(preset) {
  const page = await visit(`#${preset}`);
  await page.getByText("Compare and sweep").click();
  return page;
}

test("a link's worked step is there at once, and keeps the numbers and the rule that it used", async () => {
  const page = await visit("#algorithm=lde&rows=5&cols=5&at=11");
  const worked = page.locator(".worked");
  await eventually(() => worked.innerText()).toContain("Step 11");
  const before = await worked.innerText();
  await type(page, "rho", "0.8");
  await page.getByText("More about the method").click();
  await field(page, "rule").selectOption("printed");
  await eventually(() => addressOf(page).get("edits")).toBe("11:rho:0.8,11:rule:printed");
  expect(await worked.innerText()).toBe(before);
  await button(page, "Single step").click();
  await eventually(() => worked.locator('[data-value="rho"]:visible').textContent()).toBe("0.8");
});

test("the user chooses the curves", async () => {
  const page = await visit(`#${SMALL}&at=100`);
  await page.getByText("Choose curves").click();
  await button(page, "Dead units").click();
  await eventually(() => addressOf(page).get("curves")).toBe("dead_units");
});

test("run B keeps its own rate, trains as long as A, and is the one that gets swept", async () => {
  const page = await comparing("algorithm=lde&rows=5&cols=5&steps=6000&autoplay=no");
  await button(page, "Add a run to compare").click();
  await page.locator('[aria-pressed="true"]', { hasText: "Run B" }).waitFor();
  await button(page, "Run A").click();
  await type(page, "rate", "0.1");
  await eventually(() => addressOf(page).get("b.rate")).toBe("0.3");
  await button(page, "Run B").click();
  await page.getByLabel("Method", { exact: true }).selectOption("som");
  await eventually(() => addressOf(page).get("b.algorithm")).toBe("som");
  expect(await stepText(page)).toMatch(/of 6,000/);
  await page.getByLabel("Sweep", { exact: true }).selectOption("width");
  await eventually(() => [addressOf(page).get("algorithm"), addressOf(page).has("sweep")]).toEqual(["som", true]);
});

test("a swept key takes a list in its own place, and New seed renews a sweep of seeds", async () => {
  const page = await comparing(`${SMALL}&sweep=width:1,3`);
  await page.getByLabel("one value for each run").fill("1 2 4");
  await page.keyboard.press("Enter");
  await eventually(() => addressOf(page).get("sweep")).toBe("width:1,2,4");
  await page.getByLabel("Sweep", { exact: true }).selectOption("seed");
  await eventually(() => addressOf(page).get("sweep")).toBe("seed:1,2,3,4,5,6");
  await button(page, "New seed").click();
  await eventually(() => addressOf(page).get("sweep")).toMatch(/^seed:(?!1,2,)\d+(,\d+){5}$/);
});

test("numbers are taken as people type them, and an arrow key always moves a slider", async () => {
  const page = await visit("#algorithm=neural-gas&units=5&autoplay=no");
  await page.getByText("More about the method").click();
  await type(page, "steps", "lots");
  await page.getByRole("alert").waitFor();
  await type(page, "steps", "100,000");
  await eventually(() => addressOf(page).get("steps")).toBe("100000");
  expect(await page.getByRole("alert").count()).toBe(0);
  for (const [key, units] of [
    ["ArrowRight", "6"],
    ["ArrowRight", "7"],
    ["ArrowLeft", "6"],
  ]) {
    await page.getByRole("slider", { name: "Units" }).press(key);
    await eventually(() => addressOf(page).get("units")).toBe(units);
  }
});

test("an embedded sweep has its sliders and views", async () => {
  const page = await visitCourse(script() + figure(`${SMALL}&sweep=seed:1,2,3,4,5&sliders=rate&views=stage,umatrix`));
  await type(page, "rate", "0,3");
  await eventually(() => presetOf(page)).toContain("&rate=0.3&");
  expect(await page.getByRole("application", { name: /^U-matrix/ }).count()).toBe(5);
});

test("an embedded comparison has a marked slider for each run, or one for all", async () => {
  const page = await visitCourse(script() + figure(`${SMALL}&b.rate=0.02&sliders=rate,rows`));
  await type(page, "b.rate", "0.5");
  await eventually(() => presetOf(page)).toMatch(/&rate=0.1&.*&b.rate=0.5/);
  expect(await page.locator(".sliders .tag").allTextContents()).toEqual(["run A", "run B", "all runs"]);
});

test("Embed's code follows the preview's values and angle, and warns of a local address", async () => {
  const page = await visit("#algorithm=som&data=s-curve&rows=5&cols=5&samples=200&autoplay=no");
  await stage(page).press("ArrowRight");
  await eventually(() => addressOf(page).get("turn")).toBe("13");
  await button(page, "Embed").click();
  const dialog = page.getByRole("dialog");
  const code = () => dialog.getByLabel("Iframe code").inputValue();
  await dialog.getByText("Views, controls and settings").click();
  await dialog.getByRole("checkbox", { name: "Learning rate" }).check();
  await eventually(code).toContain("sliders=rate");
  await button(dialog, "Copy code").click();
  await dialog.getByText("Copied.").waitFor();
  await field(dialog, "rate").fill("0.33");
  await page.keyboard.press("Enter");
  await eventually(code).toMatch(/;rate=0.33&.*turn=13/);
  expect(await code()).not.toContain("edits=");
  expect(await dialog.getByText("Copied.").count()).toBe(0);
  expect(await dialog.getByRole("note").textContent()).toContain("127.0.0.1");
});

test.each([
  ["algorithm=kmeans", /Drag it/],
  ["algorithm=lle&data=moons&quantizer=kmeans&at=1", /treats its input points as fixed/],
  ["algorithm=som&b.rate=0.2", /side by side/],
])("a unit of %s says what a drag would do", async (preset, hint) => {
  const page = await visit(`#${preset}&autoplay=no`);
  await eventually(() => stage(page).getAttribute("aria-label")).toMatch(/unit|unit/);
  await eventually(async () => {
    await stage(page).press("ArrowRight");
    return page.locator(".tooltip").allTextContents();
  }).toEqual([expect.stringMatching(hint)]);
});
