// The lab as a first visitor sees it, and the summary at the end of a run.

import { expect, test } from "vitest";
import {
  addressOf,
  button,
  eventually,
  FIRST_VISIT,
  FULL_SPEED,
  field,
  giveFile,
  stage,
  stepText,
  type,
  visit,
} from "./harness.js";

const MOST_CONTROLS = 15;

const firstVisit = (preset) => visit(`#${preset}`, FIRST_VISIT);
const offers = (page) => page.getByRole("group", { name: "Things to try" }).getByRole("button");
const fullSwitch = (page) => page.getByRole("switch", { name: "Show all controls" });
const skipToEnd = (page) => page.getByLabel("Timeline").fill("1000");

/** Counts the controls outside the site's navigation, including disabled ones and any below the fold. */
const controlCount = (page) =>
  page.locator(":is(button, input, select, textarea, summary, a):not(nav *, .name, .skip):visible").count();

test("a first visit has few controls, before and after its run ends, for each family of methods", async () => {
  const page = await firstVisit("/lab");
  await field(page, "width").waitFor();
  expect(await controlCount(page)).toBeLessThanOrEqual(MOST_CONTROLS - 3);
  expect(await page.locator("canvas").count()).toBe(1);
  for (const name of ["Share", "Open a table…"]) expect(await button(page, name).isVisible()).toBe(true);
  for (const [method, words] of [
    ["som", "disentangled"],
    ["kmeans", "nearest unit"],
    ["pca", "nearest neighbors"],
  ]) {
    if (method !== "som") await page.getByLabel("Method", { exact: true }).selectOption(method);
    await eventually(() => addressOf(page).get("algorithm")).toBe(method);
    await skipToEnd(page);
    await page.locator(".summary", { hasText: words }).waitFor();
    expect(await offers(page).count()).toBeGreaterThanOrEqual(2);
    expect(await controlCount(page)).toBeLessThanOrEqual(MOST_CONTROLS);
  }
});

test("Share leads to Embed while the simple lab hides its button", async () => {
  const page = await firstVisit("algorithm=som&autoplay=no");
  await button(page, "Share").click();
  await button(page, "Embed").click();
  await page.getByLabel("Iframe code").waitFor();
});

test("one switch reveals the rest, and is remembered", async () => {
  const page = await firstVisit("algorithm=som&autoplay=no");
  await fullSwitch(page).check();
  await button(page, "Export").waitFor();
  await page.reload();
  await field(page, "rows").waitFor();
  await fullSwitch(page).uncheck();
  await page.reload();
  await field(page, "width").waitFor();
  expect(await field(page, "rows").count()).toBe(0);
});

test("a link shows the hidden keys that it sets, and they stay when set to their defaults", async () => {
  const page = await firstVisit(
    "algorithm=som&rows=7&cooling=2&layers=lattice&speed=10&views=stage,umatrix&autoplay=no",
  );
  await field(page, "cooling").waitFor();
  for (const name of ["Speed", "Layers", "Close U-matrix"]) expect(await page.getByLabel(name).isVisible()).toBe(true);
  expect(await field(page, "cols").count()).toBe(0);
  await type(page, "rows", "10");
  await eventually(() => addressOf(page).get("rows")).toBe(null);
  expect(await field(page, "rows").inputValue()).toBe("10");
});

test("a twisted lattice offers the step at which the twist set in, and a neighborhood that opens it", async () => {
  const page = await firstVisit(`algorithm=som&width=0.5&steps=5000&${FULL_SPEED}`);
  const onset = offers(page).filter({ hasText: "set in" });
  const [step] = (await onset.textContent()).match(/[\d,]+$/);
  await onset.click();
  await eventually(() => stepText(page)).toContain(` ${step} of`);
  await skipToEnd(page);
  await button(page, "Start with a wider neighborhood").click();
  await page.getByText("The lattice disentangled").waitFor();
  expect(await stage(page).getAttribute("aria-label")).toContain("no folds");
});

test("a lattice offers its phase diagram", async () => {
  const page = await firstVisit(`algorithm=som&rows=4&cols=4&steps=500&${FULL_SPEED}`);
  await button(page, "Chart when it disentangles").click();
  await button(page, "Close the diagram").waitFor();
  expect(await page.locator(".summary").count()).toBe(0);
});

test("a table, a story and an exercise show what they need", async () => {
  const page = await firstVisit(`algorithm=som&${FULL_SPEED}`);
  await giveFile(page, "Open a table…", "few.csv", "a,b\n1,2\n3,5\n4,1\n6,7\n");
  for (const name of ["Review columns", "Report…", "Export"]) await button(page, name).waitFor();
  expect(await page.locator(".side topodrape-rule").count()).toBe(0);

  await page.goto(page.url().replace(/#.*/, `#algorithm=som&stops=${encodeURIComponent("at=5 | One.\nat=9 | Two.")}`));
  for (const name of ["Next", "Present"]) await button(page, name).waitFor();

  await page.goto(page.url().replace(/#.*/, "#algorithm=som&goal=folded_share%3D0&may_change=cooling"));
  await field(page, "cooling").waitFor();
  await page.locator("topodrape-exercise button").first().waitFor();
});

test("Table 1 is reached from the reproduction page, and not from the navigation", async () => {
  const page = await firstVisit("/reproduction");
  await page.getByRole("link", { name: "Compute Table 1 in your browser." }).click();
  await button(page, "Compute the table").waitFor();
  expect(await page.getByRole("navigation", { name: "Site" }).textContent()).not.toContain("Table 1");
});
