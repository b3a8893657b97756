// Tests what the stage does with clicks, selections and zooming.

import { expect, test } from "vitest";
import { button, eventually, FULL_SPEED, figure, finished, script, stage, visit, visitCourse } from "./harness.js";

test("a click still tugs the net after its run has ended", async () => {
  const preset = "algorithm=som&rows=6&cols=6&width=1&cooling=0&rate=0.6&steps=200&controls=hand,play";
  const page = await visitCourse(script() + figure(`${preset}&${FULL_SPEED}`));
  await finished(page);
  const element = page.locator("topodrape-figure");
  const centers = async () => (await element.evaluate((it) => it.result())).centers.flat();
  const before = await centers();
  await stage(page).click();
  await eventually(() => element.evaluate((it) => it.step)).toBe(201);
  const moves = (await centers()).map((value, at) => Math.abs(value - before[at]));
  expect(Math.max(...moves)).toBeGreaterThan(0.01);
});

test("the summary of a selection neither covers the picture nor moves it", async () => {
  const page = await visit(`#algorithm=som&data=iris&steps=500&${FULL_SPEED}`);
  await finished(page);
  const before = await stage(page).boundingBox();
  await stage(page).press("ArrowRight");
  await page.keyboard.press("Shift+Enter");
  const summary = await page.locator(".selected").boundingBox();
  expect(await stage(page).boundingBox()).toEqual(before);
  expect(summary.y + summary.height).toBeLessThanOrEqual(before.y);
  await button(page, "Clear").click();
  await page.locator(".selected").waitFor({ state: "detached" });
});

test("a zoomed embedding's hint says that a drag pans", async () => {
  const page = await visit(`#algorithm=tsne&data=iris&views=embedding&${FULL_SPEED}`);
  await finished(page);
  await button(page, "Zoom in").click();
  await button(page, "Zoom out").waitFor();
  await stage(page).press("ArrowRight");
  expect(await page.locator(".tooltip .help").textContent()).toContain("pans");
});
