// Tests that the page loses none of the user's work.

import { expect, test } from "vitest";
import {
  addressOf,
  button,
  eventually,
  exported,
  FULL_SPEED,
  field,
  finished,
  stage,
  stepText,
  type,
  visit,
} from "./harness.js";

const DRAG = "5000:drag:3:0.1:0.1";
const scrolled = (page) => page.evaluate(() => Math.round(scrollY));

test("a live change keeps a later drag, both are marked, and Back undoes one change at a time", async () => {
  const page = await visit(`#algorithm=som&edits=${DRAG}&at=2000`);
  await eventually(() => addressOf(page).get("end")).not.toBe(null);
  await eventually(() => stepText(page)).toMatch(/ 2,000 /);
  await type(page, "rate", "0.3");
  await eventually(() => addressOf(page).get("edits")).toBe(`2000:rate:0.3,${DRAG}`);
  await page.getByRole("img", { name: "Learning rate set to 0.3 at sample 2,000" }).waitFor();
  await page.getByRole("img", { name: "Unit 3 dragged at sample 5,000" }).waitFor();
  await button(page, "Samples").click();
  await eventually(() => addressOf(page).get("layers")).not.toBe(null);

  await page.goBack();
  await eventually(() => button(page, "Samples").getAttribute("aria-pressed")).toBe("true");
  await eventually(() => field(page, "rate").inputValue()).toBe("0.3");
  await page.goBack();
  await eventually(() => field(page, "rate").inputValue()).toBe("0.1");
  await eventually(() => stepText(page)).toMatch(/ 2,000 /);
  expect(addressOf(page).get("edits")).toBe(DRAG);
});

test("a drawing outlasts a click beside its dialog, Escape and other data", async () => {
  const page = await visit("#algorithm=kmeans&units=4&autoplay=no");
  await button(page, "Paint…").click();
  await page.locator("dialog canvas").click();
  await page.mouse.click(5, 5);
  expect(await page.getByRole("dialog").count()).toBe(1);
  await page.keyboard.press("Escape");
  await button(page, "Paint…").click();
  await button(page, "Train").click();
  await eventually(() => addressOf(page).get("data")).toBe("painting");
  const painted = addressOf(page).get("paint");
  await button(page, "Ring").click();
  await eventually(() => addressOf(page).get("data")).toBe("ring");
  await button(page, "Painting").click();
  await eventually(() => addressOf(page).get("paint")).toBe(painted);
});

test("Back returns to the place in the gallery", async () => {
  const page = await visit("#/gallery");
  const card = page.getByRole("link", { name: /A smooth sheet/ });
  await card.scrollIntoViewIfNeeded();
  const place = await scrolled(page);
  expect(place).toBeGreaterThan(1000);
  await card.click();
  await stage(page).waitFor();
  await page.goBack();
  await eventually(() => scrolled(page)).toBe(place);
});

test("a student's value outlasts Play again, the way to the lab, and the way back", async () => {
  const page = await visit("#/lessons/radii");
  // Until the lesson has loaded, the last figure in the document is the home page's hidden figure.
  const figure = page.locator(".content topodrape-figure").last();
  await figure.scrollIntoViewIfNeeded();
  await figure.evaluate((it) => it.seek(300));
  await field(figure, "rho").fill("0.6");
  await page.keyboard.press("Enter");
  await figure.evaluate((it) => it.seek(Infinity));
  await button(figure, "Play again").click();
  await eventually(() => figure.evaluate((it) => it.playing && it.preset)).toMatch(/&rho=0.6&/);

  const link = page.getByRole("link", { name: "Open in the lab" }).last();
  await eventually(() => link.getAttribute("href")).toMatch(/&rho=0.6&/);
  await link.scrollIntoViewIfNeeded();
  const place = await scrolled(page);
  await link.click();
  await eventually(() => field(page.locator(".setup"), "rho").inputValue()).toBe("0.6");
  await page.goBack();
  await eventually(() => field(figure, "rho").inputValue()).toBe("0.6");
  expect(await scrolled(page)).toBe(place);
});

test("an export after hard scrubbing has the step that was chosen last", async () => {
  const page = await visit(`#rows=24&cols=24&steps=400000&${FULL_SPEED}`);
  await finished(page);
  await page.getByLabel("Timeline").evaluate((timeline) => {
    for (const value of [900, 100, 950, 200, 990, 0])
      Object.assign(timeline, { value }).dispatchEvent(new Event("input"));
  });
  expect(JSON.parse(await exported(page, "Saved map")).step).toBe(0);
});
