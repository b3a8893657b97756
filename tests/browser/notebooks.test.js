// Figures in a real JupyterLab, and in the pages that nbconvert exports. The Python package must be installed in .venv.

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { temporaryFolder } from "../folder.js";
import { launchChromium } from "./drivers/chromium.js";
import { command, evaluate, exportHtml, kernelIsReady, startLab, writeNotebook } from "./jupyter.js";
import { drawAroundAll } from "./lasso.js";

const LEAST_PROGRAM_BYTES = 500_000;
const GAPS = [0, 7, 33];
const CELLS = [
  `import numpy as np, topodrape
X = np.random.default_rng(1).normal(size=(60, 4))
gappy = X.copy()
gappy[${JSON.stringify(GAPS)}, 1] = np.nan
names = [f"<b>item {row}" for row in range(60)]
first = topodrape.Figure("algorithm=som&rows=3&cols=3", data=gappy, labels=names, steps=500, speed=1e9)
seen = []
first.observe(lambda change: seen.append(change.new), "selection")
first`,
  `som = topodrape.SOM(rows=3, cols=4, steps=500).fit(X)
second = som.figure(labels=np.arange(60) % 2, speed=1e9)
second`,
];

let browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

const eventually = (read) => expect.poll(read, { timeout: 20_000, interval: 200 });
const figuresIn = (page) => page.locator("topodrape-figure:visible");
const canvasOf = (figure) => figure.locator(".large canvas[width]").first();
const finished = (figure) => figure.getByRole("button", { name: "Play again" }).waitFor();
const programsIn = (path) => readFileSync(path, "utf8").match(/receive\(\\?"program\\?", /g)?.length ?? 0;

/** Opens a page whose `strangers` lists, and blocks, every request to another origin than `origin`. */
async function open(address, origin) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 1900 } });
  onTestFinished(() => page.close());
  page.setDefaultTimeout(40_000);
  page.strangers = [];
  page.programs = 0;
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      if (payload.length > LEAST_PROGRAM_BYTES) page.programs++;
    }),
  );
  const isStranger = (url) => url.protocol.startsWith("http") && url.origin !== origin;
  await page.route(isStranger, (route) => {
    page.strangers.push(route.request().url());
    return route.abort();
  });
  await page.goto(address);
  return page;
}

test("in JupyterLab, Python and a figure reach each other, and the saved notebook exports", async () => {
  const folder = temporaryFolder();
  const path = join(folder, "live.ipynb");
  writeNotebook(path, CELLS);
  const lab = await startLab(folder);
  onTestFinished(lab.stop);
  const page = await open(lab.addressOf("live.ipynb"), lab.origin);
  const python = (expression) => eventually(() => evaluate(page, expression));
  await kernelIsReady(page);
  await command(page, "notebook:run-all-cells");
  const first = figuresIn(page).first();

  // The estimator's figure replays its training bit for bit, and the two figures needed one copy of the program.
  await python("[first.result is not None, second.result is not None]").toEqual([true, true]);
  await python("second.result['centers'] == som.cluster_centers_.tolist()").toBe(true);
  expect(await figuresIn(page).count()).toBe(2);
  expect(page.programs).toBe(1);
  await page.getByText("Left out 3 rows of 60").waitFor();

  // Selected units give the positions of their rows, although rows with gaps were left out.
  await canvasOf(first).focus();
  for (const key of ["ArrowRight", "Shift+Enter"]) await page.keyboard.press(key);
  const assignments = await evaluate(page, "first.result['assignments']");
  const inFirstUnit = [...assignments.keys()].filter((row) => assignments[row] === 0);
  expect(inFirstUnit.length).toBeGreaterThan(0);
  await python("[first.step, first.selection, seen]").toEqual([500, inFirstUnit, [inFirstUnit]]);

  // Python opens another run on the same rows. There the reader selects rows, which have their names.
  await evaluate(page, "0", "first.preset = 'algorithm=pca&views=embedding&speed=1000000000'");
  await python("['embedding' in (first.result or {}), 'v=' in first.preset, first.selection]").toEqual([
    true,
    true,
    [],
  ]);
  await canvasOf(first).press("ArrowRight");
  await first.locator(".tooltip").getByText("<b>item 1", { exact: true }).waitFor();
  await drawAroundAll(page, canvasOf(first));
  await python("first.selection").toEqual([...assignments.keys()].filter((row) => !GAPS.includes(row)));

  // A preset that does not suit the data shows in the figure, and Python gets the running preset back.
  await evaluate(page, "0", "first.preset = 'algorithm=tsne&perplexity=500'");
  await first
    .getByRole("alert")
    .getByText(/perplexity/i)
    .first()
    .waitFor();
  await python("['algorithm=pca' in first.preset, len(first.selection)]").toEqual([true, 57]);

  // The figure follows JupyterLab's theme, and not the system's.
  await page.evaluate(() => window.jupyterapp.commands.execute("apputils:change-theme", { theme: "JupyterLab Dark" }));
  await eventually(() => first.locator(".topodrape").getAttribute("style")).toContain("color-scheme:dark");

  // The notebook holds the program once, also after the cell that carried it has run again, or is deleted.
  const savedPrograms = () => command(page, "docmanager:save").then(() => programsIn(path));
  await command(page, "notebook:run-cell", 0);
  await finished(first);
  expect(await savedPrograms()).toBe(1);
  await command(page, "notebook:delete-cell", 0);
  await eventually(savedPrograms).toBe(1);
  await exportHtml(folder, path);

  // A page that is reloaded without the program asks the kernel for it.
  await page.evaluate(() => window.jupyterapp.shell.currentWidget.model.cells.get(0).outputs.remove(0));
  expect(await savedPrograms()).toBe(0);
  await page.reload();
  await finished(first);
  expect(page.strangers).toEqual([]);

  const exported = await open(pathToFileURL(join(folder, "live.html")).href);
  await finished(figuresIn(exported));
  expect(exported.strangers).toEqual([]);
}, 180_000);

test("the example notebooks run, and their exports play from disk without a network", async () => {
  const folder = temporaryFolder();
  const examples = { teaching: 3, analysis: 2 };
  await exportHtml(folder, "--execute", ...Object.keys(examples).map((name) => resolve(`examples/${name}.ipynb`)));
  for (const [name, count] of Object.entries(examples)) {
    const path = join(folder, `${name}.html`);
    expect(programsIn(path)).toBe(1);
    const page = await open(pathToFileURL(path).href);
    await eventually(() => figuresIn(page).count()).toBe(count);
    for (const figure of await figuresIn(page).all()) {
      await figure.scrollIntoViewIfNeeded();
      await eventually(() => figure.evaluate((it) => it.playing && it.step > 0)).toBe(true);
      await figure.evaluate((it) => it.pause());
    }
    expect(page.strangers).toEqual([]);
    await page.close();
  }
});
