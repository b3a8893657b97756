import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  addressOf,
  button,
  cli,
  eventually,
  exported,
  FULL_SPEED,
  finished,
  heading,
  pixelsOf,
  stage,
  visit,
} from "./harness.js";

async function ended(preset) {
  const page = await visit(`#${preset}&${FULL_SPEED}`);
  await finished(page);
  return page;
}

/** Positions are given as fractions of the large view's size. */
async function dragThrough(page, ...positions) {
  const { x, y, width, height } = await stage(page).boundingBox();
  for (const [at, [across, down]] of positions.entries()) {
    await page.mouse.move(x + across * width, y + down * height, { steps: 3 });
    if (at === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

test("a table leads with its map, and the choice of cells goes into the link", async () => {
  const page = await ended("algorithm=som&data=wine");
  await eventually(() => stage(page).getAttribute("aria-label")).toMatch(/^Map.*cells show: Labels/);
  await page.getByRole("combobox", { name: "Cells show" }).selectOption("One column");
  await page.getByLabel("Column", { exact: true }).selectOption("proline");
  await eventually(() => [addressOf(page).get("cell"), addressOf(page).get("cell_column")]).toEqual(["column", "13"]);
  expect(await button(page, "Play again").count()).toBe(1);
});

test("selected cells give their rows, and a lasso around all takes all", async () => {
  const page = await ended("algorithm=som&data=iris");
  const { assignments } = cli("run", page.url());
  await stage(page).focus();
  for (const key of ["ArrowRight", "Shift+Enter", "ArrowRight", "Shift+Enter"]) await page.keyboard.press(key);
  const rows = assignments.filter((unit) => unit < 2).length;
  await page.getByText(`2 units, ${rows} rows`).waitFor();
  await button(page, "List the rows").click();
  await eventually(() => page.locator("dialog tbody tr").count()).toBe(rows);
  await page.keyboard.press("Escape");
  await button(page, "Clear").click();
  await dragThrough(page, [0.002, 0.002], [0.002, 0.999], [0.999, 0.999], [0.999, 0.002]);
  await page.getByText("64 units, 150 rows. 33% have the label").waitFor();
});

test("a map zooms, pans and comes back whole", async () => {
  const page = await ended("algorithm=som&data=colors&rows=8&cols=8&steps=3000");
  await page.waitForTimeout(500);
  const whole = await pixelsOf(stage(page));
  await button(page, "Zoom in").click();
  await eventually(() => pixelsOf(stage(page))).not.toBe(whole);
  const zoomed = await pixelsOf(stage(page));
  await dragThrough(page, [0.5, 0.5], [0.7, 0.6]);
  await eventually(() => pixelsOf(stage(page))).not.toBe(zoomed);
  await button(page, "Show all").click();
  await eventually(() => pixelsOf(stage(page))).toBe(whole);
});

test("a photo is rebuilt from its colors, and then from its patches", async () => {
  const page = await ended("algorithm=kmeans&data=picture&steps=2");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Open a photo…").click()]);
  await chooser.setFiles({ name: "lab.png", mimeType: "image/png", buffer: readFileSync("docs/lab.png") });
  await eventually(() => heading(page)).toContain("lab.png");
  await eventually(() => stage(page).getAttribute("aria-label")).toMatch(/25 colors: 4\.\d+ bits per pixel/);
  await button(page, "Use patches").click();
  await eventually(() => stage(page).getAttribute("aria-label")).toMatch(/25 patches: 0\.\d+ bits per pixel/);
});

test("a draw of Isotop shows numbers that add up", async () => {
  const page = await visit(
    "#algorithm=isotop&data=s-curve&samples=40&join=yes&stepping=draws&views=embedding,rule&at=100",
  );
  await button(page, "Single step").click();
  await page.getByText("Step 101 for point").waitFor();
  const numberOf = async (name) =>
    (await page.locator(`[data-value=${name}]`).first().textContent()).replace("−", "-").match(/-?[\d.]+/)[0];
  const [drawn, before, after, rate] = (await Promise.all(["v", "w", "w_new", "rate"].map(numberOf))).map(Number);
  expect(after).toBeCloseTo(before + rate * (drawn - before), 3);
});

test("a strip has one legend, and its export has a title and every caption", async () => {
  const page = await ended("algorithm=som&steps=2000&sweep=until:1,100,2000");
  expect(await page.locator("topodrape-legend").getByText("Folded").count()).toBe(1);
  const svg = String(await exported(page, "SVG"));
  for (const words of ["Self-organizing map (SOM) on Square", "t = 100", "t = 2,000", "Folded"])
    expect(svg.split(words), words).toHaveLength(2);
});

test("a legend that is cut short can be seen whole", async () => {
  const page = await ended("algorithm=som&data=wine&cell=bars&views=stage,map");
  await page.getByText(/^and \d+ more$/).click();
  await page.locator(".long-legend").getByText("proline").waitFor();
});

test("the gallery links to what reproduces", async () => {
  const page = await visit("#/gallery");
  await page.getByRole("link", { name: /what reproduces/ }).click();
  await eventually(() => heading(page)).toBe("Reproducing the paper");
});
