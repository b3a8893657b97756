import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { GALLERY } from "../../www/content/gallery.ts";
import { readLesson } from "../../www/lesson/format/read.ts";
import {
  button,
  downloaded,
  eventually,
  FULL_SPEED,
  figure,
  finished,
  script,
  site,
  stage,
  visit,
  visitCourse,
} from "./harness.js";

const QUICK = `algorithm=som&data=square&rows=6&cols=6&steps=5000&seed=1&${FULL_SPEED}`;
const onFigure = (page, work, argument) => page.locator("topodrape-figure").first().evaluate(work, argument);

async function embedDialog(preset, form) {
  const page = await visit(`#${preset}`);
  await button(page, "Embed").click();
  await page.getByText("Views, controls and settings").click();
  await page.getByLabel("Curves", { exact: true }).check();
  await page.locator('topodrape-figure[preset*="curves"]').waitFor();
  await button(page, form).click();
  await page.locator('[aria-pressed="true"]', { hasText: form }).waitFor();
  return page;
}

async function expectOrderedWithCurves(scope) {
  await finished(scope);
  expect(await stage(scope).getAttribute("aria-label")).toMatch(/no folds/);
  expect(await scope.locator("canvas").count()).toBe(2);
}

test("the iframe runs on another origin, in a sandbox that allows only scripts", async () => {
  const code = await (await embedDialog(QUICK, "Iframe")).getByLabel("Iframe code").inputValue();
  expect(code).toContain('sandbox="allow-scripts"');
  await expectOrderedWithCurves((await visitCourse(code)).frameLocator("iframe"));
});

test("the element learns from the rows that it is given, even before its script has loaded", async () => {
  const early = "<script>document.querySelector('topodrape-figure').rows = [[0, 0], [0, 2], [8, 0], [8, 2]]</script>";
  const page = await visitCourse(`${figure("algorithm=kmeans&units=2&scale=none")}${early}${script()}`);
  const centersOf = async (element, rows) => {
    if (rows) element.rows = { values: new Float32Array(rows), columns: 1 };
    await element.seek(Infinity);
    return (await element.result()).centers.map((center) => center.map(Math.round)).sort();
  };
  expect(await onFigure(page, centersOf)).toEqual([
    [0, 1],
    [8, 1],
  ]);
  expect(await onFigure(page, centersOf, [1, 3, 7, 9])).toEqual([[2], [8]]);
});

test("the element looks the same under hostile styles", async () => {
  const code = await (await embedDialog(QUICK, "Element")).getByLabel("Element code").inputValue();
  const hostile = `<style>html { font-size: 40px } canvas, button, svg, div, input { display: none !important }
    * { color: red !important; font: italic 30px/3 serif !important; letter-spacing: 9px !important; text-transform: uppercase; --ink: red; --target: 90px }</style>`;
  const pictures = [];
  for (const styles of ["", hostile]) {
    const page = await visitCourse(styles + code);
    await expectOrderedWithCurves(page);
    const looks = (parts) =>
      parts.map((it) => [
        it.getBoundingClientRect().toJSON(),
        ...["color", "font", "letterSpacing"].map((key) => getComputedStyle(it)[key]),
      ]);
    pictures.push(await page.locator("canvas, button, .reading").evaluateAll(looks));
  }
  expect(pictures[1]).toEqual(pictures[0]);
});

test("the element runs where a content security policy forbids workers", async () => {
  const policy = `default-src 'none'; script-src ${site.url} 'wasm-unsafe-eval'; connect-src data:; style-src 'unsafe-inline'`;
  const meta = `<meta http-equiv="Content-Security-Policy" content="${policy}">`;
  const page = await visitCourse(meta + script() + figure(`${QUICK}&views=stage,curves`));
  await expectOrderedWithCurves(page);
  expect(page.workers()).toEqual([]);
});

test("the single file opens from disk with no network, on a bundled table too", async () => {
  const path = join(site.folder, "figure.html");
  writeFileSync(
    path,
    await downloaded(
      await embedDialog(`algorithm=som&data=iris&steps=2000&${FULL_SPEED}`, "Single file"),
      "Download the file",
    ),
  );
  const page = await visit(pathToFileURL(path).href, { offline: true });
  await finished(page);
  expect(await stage(page).getAttribute("aria-label")).toMatch(/Iris: 150 points.*2,000 of 2,000/);
  expect(page.asked).toEqual([]);
});

test("the script is plain ASCII, so a page without a charset cannot garble it", () => {
  expect(readFileSync("dist/topodrape.js").findIndex((byte) => byte > 127)).toBe(-1);
});

test("where its script may not run, the single file says so", async () => {
  const file = await downloaded(await embedDialog(QUICK, "Single file"), "Download the file");
  const page = await visitCourse(`<meta http-equiv="Content-Security-Policy" content="script-src 'self'">${file}`);
  expect(await page.getByText("Download the file, and open it").isVisible()).toBe(true);
});

test("the element tells of its run in events, and keeps the run when a preset is bad", async () => {
  const page = await visitCourse(script());
  const heard = await page.evaluate(async (preset) => {
    const element = document.createElement("topodrape-figure");
    const heard = [];
    const next = (name) => new Promise((resolve) => element.addEventListener(name, resolve));
    for (const name of ["ready", "step", "finish"]) element.addEventListener(name, () => heard.push(name));
    element.preset = preset;
    document.body.append(element);
    await next("finish");
    element.preset = "algorithm=nothing";
    return [...new Set(heard), (await next("error")).detail.message, element.step];
  }, QUICK);
  expect(heard).toEqual(["ready", "step", "finish", expect.stringContaining("nothing"), 5000]);
});

test("twelve figures fetch the core once, work only while seen, and free their workers", async () => {
  const slow = (seed) => figure(`algorithm=som&rows=6&cols=6&seed=${seed}&speed=50`);
  const page = await visitCourse(
    script() + Array.from({ length: 12 }, (_, seed) => `<p style="height:600px">Text</p>${slow(seed)}`).join(""),
  );
  const figures = page.locator("topodrape-figure");
  const steps = () => figures.evaluateAll((all) => all.map((it) => it.step));
  await eventually(async () => (await steps())[0]).toBeGreaterThan(0);
  expect((await steps()).slice(2)).toEqual(Array(10).fill(0));
  for (let at = 0; at < 12; at++) {
    await figures.nth(at).scrollIntoViewIfNeeded();
    await eventually(async () => (await steps())[at]).toBeGreaterThan(0);
  }
  const before = await steps();
  await eventually(async () => (await steps())[11]).toBeGreaterThan(before[11] + 25);
  expect((await steps()).slice(0, 9)).toEqual(before.slice(0, 9));
  expect(page.asked.filter((url) => url.startsWith(site.url))).toHaveLength(1);
  expect(page.workers().length).toBeGreaterThan(0);
  await figures.evaluateAll((all) => all.map((it) => it.remove()));
  await eventually(() => page.workers().length).toBe(0);
});

const lessonPresets = readdirSync("www/content/lessons")
  .flatMap((name) => readLesson(readFileSync(join("www/content/lessons", name), "utf8"), "").lesson.blocks)
  .filter(({ kind, preset }) => kind !== "by-hand" && !preset.includes("phase_x="))
  .map(({ preset }) => preset.replace(/&(stops|controls)=[^&]+/g, ""));

test("every preset of the gallery and the lessons runs to its end", { timeout: 1_200_000 }, async () => {
  const page = await visitCourse(script() + figure("autoplay=no"));
  for (const preset of [...GALLERY.map((it) => it.preset), ...lessonPresets]) {
    await onFigure(page, (element, preset) => Object.assign(element, { preset }).seek(Infinity), preset);
    await (preset.includes("phase_x") ? page.locator('[data-state="done"]').waitFor() : finished(page));
    expect(await page.getByRole("alert").allTextContents(), preset).toEqual([]);
  }
});
