// Tests the stops that change settings, and the formulas in their texts.

import { expect, test } from "vitest";
import {
  button,
  cli,
  eventually,
  FULL_SPEED,
  field,
  figure,
  finished,
  script,
  type,
  visit,
  visitCourse,
} from "./harness.js";

const RUN = "algorithm=som&rows=5&cols=5&steps=400";
const story = (...lines) => `${RUN}&${FULL_SPEED}&stops=${encodeURIComponent(lines.join("\n"))}`;

async function centersAt(element, stop) {
  await element.goToStop(stop);
  await element.seek(Infinity);
  return (await element.result()).centers;
}

test("each stop shows the run with its settings, and a reader's slider holds until the next stop", async () => {
  const page = await visitCourse(
    script() + figure(`${story("at=end | One.", "width=3 rows=4 | Two.")}&width=1&sliders=rows`),
  );
  const element = page.locator("topodrape-figure");
  const second = cli("run", "algorithm=som&rows=4&cols=5&steps=400&width=3").centers;
  expect(await element.evaluate(centersAt, 2)).toEqual(second);
  await type(page, "rows", "3");
  await eventually(() => element.evaluate(async (it) => (await it.result()).centers.length)).toBe(15);
  expect(await element.evaluate(centersAt, 1)).toEqual(cli("run", `${RUN}&width=1`).centers);
  expect(await element.evaluate(centersAt, 2)).toEqual(second);
});

/** Waits until the figure rests at `step`, and returns its stop and the number of its units. */
async function restingAt(element, step) {
  await eventually(() => element.evaluate((it) => !it.playing && it.step)).toBe(step);
  return element.evaluate(async (it) => ({ units: (await it.result()).centers.length, stop: it.stop }));
}

test("a key that is pressed while the figure opens again still goes to the next stop", async () => {
  const page = await visitCourse(script() + figure(story("One.", "at=300 | Two.")));
  const element = page.locator("topodrape-figure");
  await button(page, "Next").waitFor();
  await element.evaluate((it) => {
    it.toggleAttribute("page-keys");
    it.preset = it.getAttribute("preset");
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown" }));
  });
  expect(await restingAt(element, 300)).toEqual({ stop: 2, units: 25 });
});

test("two quick keys pass a stop that needs a new run, and arrive at the stop after it", async () => {
  const page = await visitCourse(script() + figure(story("One.", "rows=4 at=100 | Two.", "rows=4 at=300 | Three.")));
  const element = page.locator("topodrape-figure");
  await button(page, "Next").waitFor();
  await element.evaluate((it) => {
    it.toggleAttribute("page-keys");
    for (const key of ["PageDown", "PageDown"]) document.dispatchEvent(new KeyboardEvent("keydown", { key }));
  });
  expect(await restingAt(element, 300)).toEqual({ stop: 3, units: 20 });
});

test("a stop's display keys reach a compared run that has its own value for the stop's setting", async () => {
  const page = await visitCourse(script() + figure(`${story("rate=0.2 | One.", "views=hits | Two.")}&b.rate=0.5`));
  await button(page, "Next").click();
  await eventually(() => page.locator("canvas[aria-label^=Hit]").count()).toBe(2);
});

test("the editor records the settings that changed since the last stop", async () => {
  const page = await visit(`#${story("at=end | One.")}&width=1`);
  await finished(page);
  await type(page, "width", "3");
  await finished(page);
  await button(page, "Tell a story, or set an exercise…").click();
  await button(page, "Add a stop here").click();
  await page.getByLabel("Sentence of stop 2").waitFor();
  await button(page, "Done").click();
  await button(page, "Previous stop").click();
  await eventually(() => field(page, "width").inputValue()).toBe("1");
  await button(page, "Next").click();
  await eventually(() => field(page, "width").inputValue()).toBe("3");
});

test("a stop's text holds formulas, and can neither become markup nor load anything", async () => {
  const hostile = String.raw`<img src=x> $\href{https://example.org}{a}$ $\includegraphics{https://example.org/a.png}$
    $\style{background:url(https://example.org)}{a}$ $\label{a}\ref{a}$ $\text{<img src=x>}$ $\def\a{\a\a}\a$ $5 or $10`;
  const page = await visitCourse(
    script() + figure(story(`| The [[winner]] $\\winner{w^2}$ ${hostile.replace("\n", "")}`)),
  );
  const sentence = page.locator(".sentences [role=status]");
  await sentence.locator("math .symbol-winner").waitFor();
  const colors = await sentence
    .locator(".symbol-winner")
    .evaluateAll((all) => all.map((it) => getComputedStyle(it).color));
  expect(colors).toEqual(["rgb(163, 74, 6)", "rgb(163, 74, 6)"]);
  expect(await sentence.locator("img, a, [href], [src], [id], [style*=url]").count()).toBe(0);
  expect(await sentence.textContent()).toMatch(/<img src=x>.*\$5 or \$10$/s);
});
