// Bundles film.js, and runs it in Chromium, whose canvas gives the pixels that a reader sees.

import { readFileSync } from "node:fs";
import { build } from "vite";
import { launchChromium } from "../browser/drivers/chromium.js";

/** Returns `film`, which measures one run, and `close`. */
export async function openFilming() {
  const lib = { entry: "tests/flashes/film.js", formats: ["es"] };
  const [{ output }] = await build({ configFile: false, logLevel: "error", build: { lib, write: false } });
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.addScriptTag({ content: output[0].code, type: "module" });
  await page.waitForFunction(() => globalThis.film);
  const core = readFileSync("www/engine/wasm/topodrape_bg.wasm", "base64");
  await page.evaluate((url) => globalThis.loadCore(url).then(() => true), `data:application/wasm;base64,${core}`);
  return { film: (options) => page.evaluate((it) => globalThis.film(it), options), close: () => browser.close() };
}
