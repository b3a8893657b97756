// Tests the main user flows, and that every method gives the same bits as the CLI, in each browser that is installed.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { CHROMIUM, FIREFOX, WEBKIT } from "../../scripts/browsers.js";
import { cli } from "../cli.js";
import { driveChromium } from "./drivers/chromium.js";
import { driveFirefox } from "./drivers/firefox.js";
import { Tab } from "./drivers/tab.js";
import { driveWebKit } from "./drivers/webkit.js";
import { coursePage, FULL_SPEED, figure, script, site } from "./site.js";

const ENGINES = [
  { ...CHROMIUM, drive: driveChromium },
  { ...FIREFOX, drive: driveFirefox },
  { ...WEBKIT, drive: driveWebKit },
];
const SMALL = "algorithm=lde&data=square&rows=8&cols=8&steps=20000&seed=3";
const STAGE = ".large canvas";
const STEP = ".reading .step";
const FIGURE = "topodrape-figure";

const button = (name) => ({ selector: "button:enabled", name });
const eventually = (read) => expect.poll(read, { timeout: 60_000 });
/**
 * Drops the preset, to which the page adds display keys. The trip through JSON turns -0 into 0, as it does for the
 * page's results.
 */
const withoutPreset = (outcome) => JSON.parse(JSON.stringify({ ...outcome, preset: undefined }));

/** A small run of each method in the catalog, with the CLI's result for that run. */
const METHODS = cli("list", "--json").algorithms.map(({ id, parameters }) => {
  const has = (key) => parameters.some((it) => it.key === key);
  const usualData = has("quantizer") ? "s-curve" : "moons";
  const data = id === "kernel-kohonen" ? "two-classes" : usualData;
  const preset = `algorithm=${id}&data=${data}&samples=300&seed=5${has("rows") ? "&rows=5&cols=7" : ""}`;
  return { id, preset, expected: cli("run", preset) };
});

/** Runs in the page, and returns the number of colors on a canvas and a hash of its pixels. */
function pictureOf(canvas) {
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const pixels = new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  const hash = pixels.reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) | 0, 0);
  return { colors: new Set(pixels).size, hash };
}

/** Runs in the page. It reaches the middle of a run in two different ways, and then goes to the end. */
async function scrub(element, preset, last) {
  element.preset = `${preset}&autoplay=no`;
  const at = (step) => element.seek(step).then(() => element.result());
  for (const step of [1, 2, Math.floor(last / 7)]) await element.seek(step);
  const halfway = await at(Math.floor(last / 2));
  await element.seek(Infinity);
  await element.seek(0);
  const halfwayAgain = await at(Math.floor(last / 2));
  return { halfway, halfwayAgain, end: await at(Infinity) };
}

function drop(name, text) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
}

for (const { name, find, drive } of ENGINES) {
  // `npm test` lists the skipped browsers at its end. If ALL_BROWSERS is set, it fails instead of skipping any.
  describe.skipIf(!find())(name, () => {
    let tab;

    beforeAll(async () => {
      tab = new Tab(await drive({ width: 1440, height: 900 }));
      await tab.open(`${site.url}#/lab`);
      await tab.click('[role="switch"]');
    });

    afterEach(async () => {
      expect(await tab.thrown()).toEqual([]);
    });

    afterAll(() => tab?.close());

    const described = () => tab.on(STAGE, (canvas) => canvas.getAttribute("aria-label"));
    const address = () => tab.evaluate(() => location.href);
    const picture = () => tab.on(STAGE, pictureOf);
    const expectDrawn = () => eventually(async () => (await picture()).colors).toBeGreaterThan(50);

    async function finishAtFullSpeed() {
      await tab.set('select[aria-label="Speed"]', "1000000000");
      await tab.waitFor(button("Play again"));
    }

    async function expectCenters(centers) {
      await tab.click(button("Export"));
      // Rust and JavaScript can round the last digit of the same number differently, so JavaScript spells both sides.
      const codebook = (await tab.download(button("Codebook CSV"))).replace(/\d+\.\d+/g, Number);
      expect(centers.length).toBeGreaterThan(0);
      for (const center of centers) expect(codebook).toContain(center.join());
    }

    test("the lab opens playing, draws as it goes, and comes to order", async () => {
      await tab.open(`${site.url}#/lab`);
      await tab.waitFor(button("Pause"));
      await expectDrawn();
      const early = await picture();
      await eventually(async () => (await picture()).hash).not.toBe(early.hash);
      await finishAtFullSpeed();
      await eventually(described).toMatch(/no folds/);
      await expectDrawn();
    });

    test("another method is chosen, and trains", async () => {
      await tab.open(`${site.url}#${SMALL}&autoplay=no&${FULL_SPEED}`);
      await eventually(described).toMatch(/LDE.* on Square/);
      await tab.set("#method", "som");
      await eventually(described).toMatch(/SOM.* on Square/);
      await eventually(address).toContain("algorithm=som");
      await tab.waitFor(button("Play again"));
      await expectCenters(cli("run", await address()).centers);
    });

    test("a link with edits opens paused at its step, and plays on to the CLI's map", async () => {
      const preset = `${SMALL}&edits=700:rate:0.2`;
      await tab.open(`${site.url}#${preset}&at=5000&${FULL_SPEED}`);
      await eventually(() => tab.text(STEP)).toMatch(/ 5,000 of/);
      await eventually(() => tab.text('.play-bar [role="status"]')).toBe("Paused.");
      expect(await tab.on("#parameter-rate", (input) => input.value)).toBe("0.2");
      await expectDrawn();
      await tab.click(button("Play"));
      await tab.waitFor(button("Play again"));
      await expectCenters(cli("run", preset).centers);
    });

    test("a dropped table trains to the CLI's map", async () => {
      await tab.open(`${site.url}#algorithm=som&speed=1`);
      await eventually(described).toMatch(/Square/);
      await tab.evaluate(drop, "flowers.csv", readFileSync("data/iris.csv", "utf8"));
      await eventually(described).toMatch(/150 points/);
      await finishAtFullSpeed();
      await expectDrawn();
      await eventually(address).toContain("data=table");
      await expectCenters(cli("run", await address(), "--file", "data/iris.csv").centers);
    });

    test("the element plays, pauses and seeks on another origin", async () => {
      await tab.open(coursePage(script() + figure(`${SMALL}&autoplay=no&speed=10`)));
      const step = () => tab.on(FIGURE, (element) => element.step);
      await tab.click(button("Play"));
      await eventually(step).toBeGreaterThan(0);
      await tab.click(button("Pause"));
      await tab.waitFor(button("Play"));
      await tab.on(FIGURE, (element) => element.seek(12_345));
      await eventually(() => tab.text(STEP)).toMatch(/ 12,345 of/);
      await tab.set('input[aria-label="Timeline"]', "1000");
      await eventually(step).toBe(20_000);
      await expectDrawn();
    });

    test("the single file opens from disk", async () => {
      await tab.open(`${site.url}#algorithm=som&data=iris&steps=2000&${FULL_SPEED}`);
      await tab.waitFor(button("Play again"));
      await tab.click(button("Embed"));
      await tab.click(button("Single file"));
      const path = join(site.folder, `${name}.html`);
      writeFileSync(path, await tab.download(button("Download the file")));
      await tab.open(pathToFileURL(path).href);
      await eventually(described).toMatch(/Iris: 150 points.*2,000 of 2,000/);
      await expectDrawn();
    });

    describe("however its steps are split and scrubbed", () => {
      beforeAll(() => tab.open(coursePage(script() + figure("autoplay=no"))));

      test.each(METHODS)("$id gives the CLI's bits", async ({ preset, expected }) => {
        const { halfway, halfwayAgain, end } = await tab.on(FIGURE, scrub, preset, expected.step);
        expect(withoutPreset(halfwayAgain)).toEqual(withoutPreset(halfway));
        expect(withoutPreset(end)).toEqual(withoutPreset(expected));
      });
    });
  });
}
