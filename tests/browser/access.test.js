import axe from "axe-core";
import { expect, test } from "vitest";
import { button, eventually, FULL_SPEED, finished, giveFile, PHONE, stage, visit } from "./harness.js";

const QUICK = `#algorithm=lde&rows=6&cols=6&steps=2000&seed=1&${FULL_SPEED}`;
const SCREENS = [
  ["a light desktop", { colorScheme: "light" }],
  ["a dark phone", { colorScheme: "dark", ...PHONE }],
];

/** The spacing that a reader may impose on text, by WCAG 1.4.12. */
const WIDE_SPACING =
  "*{line-height:1.5!important;letter-spacing:.12em!important;word-spacing:.16em!important}p{margin-bottom:2em!important}";

const pageWidth = (page) => page.evaluate(() => document.documentElement.scrollWidth);

async function expectReflow(page) {
  const viewport = page.viewportSize();
  const spacing = await page.addStyleTag({ content: WIDE_SPACING });
  await page.setViewportSize({ width: 320, height: viewport.height });
  await eventually(() => pageWidth(page)).toBe(320);
  await spacing.evaluate((it) => it.remove());
  await page.setViewportSize(viewport);
}

async function expectUsable(page) {
  await page.evaluate(axe.source);
  const rules = { "label-content-name-mismatch": { enabled: true } };
  const { violations } = await page.evaluate((rules) => window.axe.run({ rules }), rules);
  const matters = ({ impact, tags }) => ["serious", "critical"].includes(impact) || /wcag21?a/.test(tags.join());
  expect(violations.filter(matters).map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  expect(await pageWidth(page)).toBe(page.viewportSize().width);
  if (page.viewportSize().width === PHONE.viewport.width) await expectReflow(page);
}

test.each(SCREENS)("the lab and its dialogs fit %s, with no serious axe finding", async (_, screen) => {
  const page = await visit(QUICK, screen);
  await finished(page);
  await expectUsable(page);
  for (const name of ["Share", "Embed", "Export", "Paint…", "Review columns"]) {
    if (name === "Review columns") await giveFile(page, "Open a table…", "few.csv", "a,b\n1,2\n3,5\n4,1\n6,7\n");
    await button(page, name).click();
    await page.locator("dialog .body button:enabled:visible").first().waitFor();
    await expectUsable(page);
    await page.keyboard.press("Escape");
  }
});

test.each(SCREENS)("the other pages fit %s, with no serious axe finding", async (_, screen) => {
  const pages = {
    "": "canvas",
    gallery: ".cards",
    lessons: ".course",
    "lessons/tangles": "canvas",
    write: ".cm-line",
    table1: "tbody",
    marks: ".drop-zone",
    offline: ".runner",
    nowhere: ".prose",
  };
  for (const [name, content] of Object.entries(pages)) {
    const page = await visit(`#/${name}`, { ...screen, reducedMotion: "reduce" });
    if (content === "canvas") await page.locator(".content topodrape-figure").first().scrollIntoViewIfNeeded();
    await page.locator(`.content ${content}`).first().waitFor();
    await expectUsable(page);
  }
});

test.each(SCREENS)("a table of marks fits %s, with no serious axe finding", async (_, screen) => {
  const page = await visit("#/marks", screen);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Choose files…").click()]);
  const names = ["lesson.md", "first.answers.json", "second.answers.json"];
  await chooser.setFiles(names.map((name) => `tests/fixtures/lessons/marked/${name}`));
  await page.locator("tfoot").waitFor();
  await expectUsable(page);
});

test.each(SCREENS)("the editor's menu, mistakes and dialogs fit %s, with no serious axe finding", async (_, screen) => {
  const page = await visit("#/write", { ...screen, reducedMotion: "reduce" });
  await page.locator(".insert summary").click();
  await expectUsable(page);
  await page.getByRole("button", { name: /^Formula/ }).click();
  await page.keyboard.insertText("\\unknown");
  await page.locator(".by-line li").waitFor();
  await expectUsable(page);
  for (const name of ["New…", "Help", "Export…"]) {
    await button(page, name).click();
    await page.locator("dialog :is(li, dt)").first().waitFor();
    await expectUsable(page);
    await page.keyboard.press("Escape");
  }
});

test("with reduced motion nothing plays until asked, and the keyboard is enough to ask", async () => {
  const page = await visit(QUICK, { reducedMotion: "reduce" });
  await button(page, "Play").waitFor();
  await eventually(() => stage(page).getAttribute("aria-label")).toMatch(/sample 0 of/);
  await button(page, "Watch it learn").waitFor();
  await page.keyboard.press("Space");
  await finished(page);
  await stage(page).focus();
  await page.keyboard.press("ArrowRight");
  await eventually(() => page.locator(".tooltip").textContent()).toMatch(/Unit/);
});

test("presenting leaves the stage alone on the screen, in large type", async () => {
  const page = await visit(QUICK);
  await button(page, "Present").click();
  expect(await page.getByRole("region", { name: "Settings" }).count()).toBe(0);
  expect(
    await page.locator(".reading").evaluate((it) => Number.parseFloat(getComputedStyle(it).fontSize)),
  ).toBeGreaterThan(18);
  await page.keyboard.press("Escape");
  await page.getByRole("region", { name: "Settings" }).waitFor();
});

test("presenting takes Space for the run, shows a second view and sliders, and ends on Back", async () => {
  const page = await visit("#/gallery");
  await page.getByRole("link", { name: /Kohonen's map/ }).click();
  await button(page, "Present").click();
  await button(page, "Pause").waitFor();
  await page.keyboard.press("Space");
  await button(page, "Play").waitFor();
  expect(await button(page, "Stop presenting").count()).toBe(1);
  await page.getByLabel("Second view").selectOption("curves");
  await page.getByRole("application", { name: /^Curves/ }).waitFor();
  await button(page, "Sliders").click();
  await page.getByRole("slider", { name: "Learning rate" }).waitFor();
  await page.goBack();
  await page.getByRole("navigation", { name: "Site" }).waitFor();
  await eventually(() => page.evaluate(() => document.fullscreenElement)).toBe(null);
});
