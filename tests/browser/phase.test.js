// Tests the phase diagram in the lab, in an element and in an iframe.

import { expect, test } from "vitest";
import {
  addressOf,
  button,
  cli,
  eventually,
  exported,
  FULL_SPEED,
  field,
  figure,
  finished,
  pixelsOf,
  script,
  site,
  visit,
  visitCourse,
} from "./harness.js";

const SOM = "algorithm=som&rows=6&cols=6&steps=1500";
const DIAGRAM = `${SOM}&phase_x=width:3,0.3,1&phase_y=rate:0.02,0.4&goal_seeds=4`;
const SLOW = "algorithm=som&steps=60000&phase_x=width:0.5,1,2,4&phase_y=rate:0.05,0.1,0.2,0.4&goal_seeds=5";

const inState = (scope, state) => scope.locator(`topodrape-phase[data-state="${state}"]`).waitFor();
const cell = (scope, words) => scope.getByRole("button", { name: words });
const runsDone = async (scope) => Number.parseInt(await scope.locator(".phase-status p").textContent(), 10);

async function passesIn(scope, { x, y }, panel = "") {
  const count = async (across, up) => {
    const label = await cell(scope, `${panel}Neighborhood ${across}, learning rate ${up}:`).getAttribute("aria-label");
    return Number(label.match(/: (\d+) of/)[1]);
  };
  return Promise.all(y.values.map((up) => Promise.all(x.values.map((across) => count(across, up)))));
}

test("the lab, the iframe and the command line count the same passes for two methods, and the SVG shows them", async () => {
  const preset = `${DIAGRAM}&b.algorithm=lde`;
  const printed = cli("phase", preset);
  expect(new Set(printed.passes.flat()).size).toBeGreaterThan(1);
  const page = await visit(`#${preset}`);
  const course = await visitCourse(`<iframe src="${site.url}embed.html#${preset}" width="800" height="600"></iframe>`);
  for (const scope of [page, course.frameLocator("iframe")]) {
    await inState(scope, "done");
    expect(await passesIn(scope, printed, "A · SOM, ")).toEqual(printed.passes);
    expect(await passesIn(scope, printed, "B · LDE, ")).toEqual(printed.compared[0].passes);
  }
  const svg = String(await exported(page, "SVG"));
  const shares = [printed, ...printed.compared].flatMap(({ passes }) => passes.flat()).map((it) => `${25 * it}%`);
  const colorBar = ["0%", "25%", "50%", "75%", "100%"];
  expect(svg.match(/\d+%(?=<)/g).sort()).toEqual([...shares, ...colorBar].sort());
  for (const words of ["Neighborhood", "Learning rate", "4 seeds with no folds"]) expect(svg).toContain(words);
});

test("the keyboard reaches a cell and plays the very run that was judged, and the way back finds the diagram", async () => {
  const page = await visitCourse(script() + figure(`${DIAGRAM}&goal=distortion<0.006&${FULL_SPEED}`));
  await inState(page, "done");
  await cell(page, "Neighborhood 3, learning rate 0.02:").focus();
  for (const key of ["ArrowRight", "ArrowUp", "Tab", "Tab", "Tab"]) await page.keyboard.press(key);
  const label = await button(page, /^Play seed 3/).getAttribute("aria-label");
  await page.keyboard.press("Enter");
  await finished(page);
  const played = await page.locator("topodrape-figure").evaluate((it) => it.result());
  const alone = cli("run", `${SOM}&width=0.3&rate=0.4&seed=3`);
  expect(played.centers).toEqual(alone.centers);
  expect(label).toContain(`with ${Number(alone.measures.distortion.toPrecision(3))}`);
  await button(page, "Back to the diagram").click();
  await cell(page, "Neighborhood 0.3, learning rate 0.4:").and(page.locator(":focus")).waitFor();
});

test("one click in the lab opens a diagram, which can be edited, and Back returns to it filled", async () => {
  const page = await visit(`#${SOM}&samples=300`);
  await page.getByRole("switch", { name: "Show all controls" }).check();
  await page.getByText("Compare and sweep").click();
  await button(page, "Phase diagram").click();
  const values = page.getByLabel("Values of the horizontal axis");
  await values.fill("0.5, -1");
  await values.press("Enter");
  await page.getByText("In phase_x, width cannot be").waitFor();
  expect(await values.inputValue()).toBe("0.5, -1");
  await values.fill("0,5; 3");
  await values.press("Enter");
  await eventually(() => addressOf(page).get("phase_x")).toBe("width:0.5,3");
  expect(addressOf(page).get("goal")).toBe("folded_share=0");
  expect(await field(page, "width").count()).toBe(0);
  await inState(page, "done");
  await cell(page, "Neighborhood 3, learning rate 0.16:").click();
  const [first, last] = [0, 9].map((at) => page.locator("topodrape-cell-runs canvas[width]").nth(at));
  expect(await pixelsOf(last)).not.toBe(await pixelsOf(first));
  await button(page, /^Play seed 7/).click();
  await eventually(() => ["seed", "rate", "goal"].map((key) => addressOf(page).get(key))).toEqual(["7", "0.16", null]);
  await page.goBack();
  expect(await page.locator("topodrape-phase").getAttribute("data-state")).toBe("done");
  await page.getByLabel("A run passes if it has").selectOption("distortion");
  await eventually(() => addressOf(page).get("goal")).toBe("distortion<=0");
  await page.getByText("Write the goal as text").click();
  await page.getByLabel("Goal", { exact: true }).fill("dead_units=0, mse<1");
  await page.keyboard.press("Enter");
  await cell(page, /no dead units and mse below 1/)
    .first()
    .waitFor();
  await button(page, "Close the diagram").click();
  await field(page, "width").waitFor();
});

test("a diagram rests while it is stopped or off screen, and then goes on", async () => {
  const page = await visitCourse(`${script()}${figure(SLOW)}<div style="height:5000px"></div>`);
  const rests = async () => {
    await page.waitForTimeout(400);
    const before = await runsDone(page);
    await page.waitForTimeout(800);
    expect(await runsDone(page)).toBe(before);
    return before;
  };
  await eventually(() => runsDone(page)).toBeGreaterThan(0);
  await button(page, "Stop").click();
  const stopped = await rests();
  await button(page, "Continue").click();
  await eventually(() => runsDone(page)).toBeGreaterThan(stopped);
  await page.evaluate(() => scrollTo(0, 4000));
  const hidden = await rests();
  expect(hidden).toBeLessThan(80);
  await page.evaluate(() => scrollTo(0, 0));
  await eventually(() => runsDone(page)).not.toBe(hidden);
});

test("a diagram that would take very long asks first", async () => {
  const page = await visit(`#${SLOW.replace("60000", "1000000000")}`);
  await page.getByText(/80 runs, and will take about \d+ (minutes|hours|days)/).waitFor();
  expect(await page.locator(".phase-cell").count()).toBe(0);
  await button(page, "Start anyway").click();
  await button(page, "Stop").click();
  await inState(page, "stopped");
});
