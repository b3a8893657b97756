// Tests that a story, a single step and an embedded figure show what their author saw.

import { expect, test } from "vitest";
import {
  addressOf,
  button,
  eventually,
  FULL_SPEED,
  field,
  figure,
  finished,
  giveFile,
  heading,
  script,
  stage,
  stepText,
  type,
  visit,
  visitCourse,
} from "./harness.js";
import { drawAroundAll } from "./lasso.js";

const RUN = `algorithm=som&rows=5&cols=5&steps=400&${FULL_SPEED}`;
const stops = (...lines) => `stops=${encodeURIComponent(lines.join("\n"))}`;
const sentenceOf = (scope) => scope.locator(".sentences [role=status]").textContent();
const editStory = (page) => button(page, "Tell a story, or set an exercise…").click();
const viewsOf = (scope) => scope.locator("canvas").evaluateAll((all) => all.map((it) => it.ariaLabel?.split(".")[0]));
const numbersOf = (page, step) => page.locator(".side .worked:visible", { hasText: `Step ${step} for` }).waitFor();

async function embedDialog(page) {
  await button(page, "Embed").click();
  const dialog = page.getByRole("dialog");
  await button(dialog, "Element").click();
  await dialog.getByText("Views, controls and settings").click();
  return dialog;
}

/** Opens the embed code on a course page, once the preview has been opened from that very code. */
async function embedded(dialog) {
  const code = () => dialog.getByLabel("Element code").inputValue();
  const previewed = () => dialog.locator("topodrape-figure").getAttribute("preset");
  const handedOut = async () => (await code()).match(/preset="(.*?)"/)[1].replaceAll("&amp;", "&");
  await eventually(async () => (await previewed()) === (await handedOut())).toBe(true);
  return (await visitCourse(await code())).locator("topodrape-figure");
}

test("a slider that is moved in Embed's preview gives the same map in the preview and from the code", async () => {
  const page = await visit("#algorithm=som&rows=5&cols=5&steps=4000&speed=50&sliders=rate");
  await stage(page).waitFor();
  const dialog = await embedDialog(page);
  const preview = dialog.locator("topodrape-figure");
  await eventually(() => preview.evaluate((it) => it.step)).toBeGreaterThan(5);
  await field(dialog, "rate").fill("0.02");
  await page.keyboard.press("Enter");
  await eventually(() => preview.getAttribute("preset")).toContain("rate=0.02");
  const centers = async (it) => {
    await it.seek(Infinity);
    return (await it.result()).centers;
  };
  const copy = await embedded(dialog);
  expect(await copy.evaluate(centers)).toEqual(await preview.evaluate(centers));
});

test("Embed keeps a paused step, unless the author wants the figure to play", async () => {
  const page = await visit(`#${RUN}&at=120`);
  await numbersOf(page, 120);
  const dialog = await embedDialog(page);
  const copy = await embedded(dialog);
  await eventually(() => copy.evaluate((it) => !it.playing && it.step)).toBe(120);
  await dialog.getByLabel("Play automatically").check();
  await finished(dialog);
  await finished(await embedded(dialog));
});

test("Embed's ticks choose the views of a story's stops", async () => {
  const page = await visit(`#${RUN}&${stops("One.", "views=umatrix,stage,hits | Two.")}`);
  await stage(page).waitFor();
  const dialog = await embedDialog(page);
  await dialog.getByLabel("Curves", { exact: true }).check();
  await eventually(() => viewsOf(dialog)).toEqual(["Data space", "Curves"]);
  const copy = await embedded(dialog);
  await button(copy, "Next").click();
  await eventually(() => viewsOf(copy)).toEqual(["U-matrix", "Curves"]);
});

test("Embed's ticks choose what a student may change, in the lab's exercise too", async () => {
  const page = await visit(`#${RUN}&goal=folded_share%3D0&may_change=width`);
  await stage(page).waitFor();
  const dialog = await embedDialog(page);
  await dialog.getByRole("checkbox", { name: "Learning rate" }).check();
  await field(dialog, "rate").waitFor();
  await field(await embedded(dialog), "rate").waitFor();
  await eventually(() => addressOf(page).get("may_change")).toBe("width,rate");
});

test.each([
  ["a run", RUN, "A picture that plays"],
  ["a comparison", `${RUN}&b.rate=0.2`, "A picture that plays"],
  ["an exercise", `${RUN}&goal=folded_share%3D0&may_change=width`, "A figure to explore"],
  ["a story", `${RUN}&${stops("One.", "views=umatrix | Two.")}`, "A story"],
])("Embed starts %s as what fits it, and each starting point can be undone", async (_, preset, fitting) => {
  const page = await visit(`#${preset}`);
  await stage(page).waitFor();
  if (fitting === "A picture that plays") await finished(page);
  await button(page, "Embed").click();
  const dialog = page.getByRole("dialog");
  const start = (name) => dialog.getByRole("button", { name });
  const preview = dialog.locator("topodrape-figure");
  const parts = () =>
    Promise.all(
      [preview.locator(".sliders"), button(preview, "Check"), button(preview, "Next")].map((it) => it.count()),
    );
  expect(await start(fitting).getAttribute("aria-pressed")).toBe("true");
  expect(await dialog.getByRole("checkbox").count()).toBe(0);
  await stage(preview).waitFor();
  await start("A picture that plays").click();
  await eventually(parts).toEqual([0, 0, 0]);
  await start("A figure to explore").click();
  await eventually(parts).toEqual([1, Number(preset.includes("goal")), 0]);
  await start("A story").click();
  if (fitting === "A story") await eventually(parts).toEqual([0, 0, 1]);
  else await button(page, "Add a stop here").waitFor();
});

test("an author's story survives other data, another method and a table, and the gallery's caption does not", async () => {
  const page = await visit("#/lab");
  await page.locator(".figure-caption").waitFor();
  await editStory(page);
  await button(page, "Add a stop here").click();
  await page.getByLabel("Sentence of stop 1").fill("Mine.");
  await button(page, "Done").click();
  await type(page, "rows", "5");
  await eventually(() => page.locator(".figure-caption").count()).toBe(0);
  await page.getByLabel("Method", { exact: true }).selectOption("lde");
  await button(page, "Keep the story").click();
  await giveFile(page, "Open a table…", "few.csv", "a,b\n1,2\n3,5\n4,1\n6,7\n");
  await eventually(() => heading(page)).toContain("few.csv");
  expect(await sentenceOf(page)).toBe("Mine.");
  await button(page, "Remove the story").click();
  await eventually(() => page.locator(".story").count()).toBe(0);
});

test("a reader's Reset discards the reader's edits and keeps the author's", async () => {
  const authored = "10:drag:3:0.9:0.9,20:rate:0.3";
  const page = await visitCourse(script() + figure(`${RUN}&edits=${authored}`));
  const element = page.locator("topodrape-figure");
  const edits = async () => new URLSearchParams(await element.evaluate((it) => it.preset)).get("edits");
  await finished(page);
  const before = await element.evaluate((it) => it.result());
  await page.getByRole("button", { name: /^Train for another/ }).click();
  await eventually(edits).toContain("more");
  await element.evaluate((it) => it.reset());
  expect(await edits()).toBe(authored);
  await element.evaluate((it) => it.seek(Infinity));
  expect((await element.evaluate((it) => it.result())).centers).toEqual(before.centers);
});

test("a stop keeps its whole selection, its run, its zoom and the linked views", async () => {
  const page = await visit(
    `#algorithm=pca&data=swiss-roll&samples=900&b.algorithm=pca&views=embedding,spectrum&${FULL_SPEED}`,
  );
  await finished(page);
  await editStory(page);
  const second = page.locator(".large topodrape-panel").nth(1);
  await drawAroundAll(page, second);
  await page.getByText("900 points").waitFor();
  await button(second, "Zoom in").click();
  await stage(page).hover();
  await button(page, "Add a stop here").click();
  // The selection makes the link long, and so the link is compressed.
  await eventually(() => page.url().length).toBeGreaterThan(1000);
  const element = (await visit(page.url().replace("#", "embed.html#"))).locator("topodrape-figure");
  await stage(element).waitFor();
  const preset = new URLSearchParams(await element.evaluate((it) => it.preset));
  expect(preset.get("stops")).toMatch(/ run=b zoom=embedding:1.6:/);
  const reader = await visit(page.url());
  await reader.getByText("900 points").waitFor();
  await button(reader, "Show all").first().waitFor();
  await eventually(() => viewsOf(reader.locator(".side"))).toEqual(["Eigenvalues", "Eigenvalues"]);
});

test("after a stop is removed, the picture belongs to the sentence", async () => {
  const page = await visit(
    `#${RUN}&stop=2&${stops("One.", "at=50 views=umatrix | Two.", "at=90 views=hits | Three.")}`,
  );
  await editStory(page);
  await button(page, "Remove stop 1").click();
  await eventually(() => page.locator(".turns span").textContent()).toBe("1 of 2");
  await button(page, "Remove stop 1").click();
  await eventually(() => stepText(page)).toContain(" 90 of");
  expect([await sentenceOf(page), ...(await viewsOf(page.locator(".large")))]).toEqual(["Three.", "Hit counts"]);
});

test("a stop with `move` has its numbers from either side, and at the end", async () => {
  const page = await visit(`#${RUN}&${stops("at=50 move | One.", "at=end move | Two.")}`);
  await numbersOf(page, 50);
  await button(page, "Next").click();
  await numbersOf(page, 400);
  await button(page, "Previous stop").click();
  await numbersOf(page, 50);
});

test("the last step has its numbers, and one Enter too many does not extend the run", async () => {
  const page = await visit(`#${RUN}&at=399`);
  await numbersOf(page, 399);
  await button(page, "Single step").press("Enter");
  await numbersOf(page, 400);
  await page.keyboard.press("Enter");
  expect(await button(page, "Single step").isDisabled()).toBe(true);
  expect(await stepText(page)).toContain("400 of 400");
});

test("while presenting, Space plays and pauses after a control has been used", async () => {
  const page = await visit("#algorithm=som&speed=10&at=5&sliders=rate");
  await button(page, "Present").click();
  for (const control of [button(page, "Single step"), page.getByLabel("Timeline"), field(page, "rate")]) {
    await control.click();
    await page.keyboard.press("Space");
    await button(page, "Pause").waitFor();
    await page.keyboard.press("Space");
    await button(page, "Play").waitFor();
  }
});
