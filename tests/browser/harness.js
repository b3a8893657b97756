// Drives Chromium through Playwright, for the detailed tests. flows.test.js covers the other browsers.

import { readFileSync } from "node:fs";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchChromium } from "./drivers/chromium.js";
import { coursePage, site } from "./site.js";

export { cli } from "../cli.js";
export { FULL_SPEED, figure, script, site } from "./site.js";

const contexts = [];
const faults = [];
let browser;

beforeAll(async () => {
  browser = await launchChromium();
});

// Every test also checks that the page threw no error, missed no file, and contacted no other host.
afterEach(async () => {
  await Promise.all(contexts.splice(0).map((context) => context.close()));
  expect(faults.splice(0)).toEqual([]);
});

afterAll(() => browser?.close());

/** The storage of a visitor who has turned on the switch "Show all controls". */
const fullLab = () => ({
  cookies: [],
  origins: [{ origin: new URL(site.url).origin, localStorage: [{ name: "topodrape full lab", value: "true" }] }],
});

/** The options of a visitor who has never been to the site. */
export const FIRST_VISIT = { storageState: undefined };

/** Opens a URL, which may be relative to the site, with the lab showing all controls. `page.asked` lists the requests. */
export async function visit(address, options = {}) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    permissions,
    serviceWorkers: "block",
    storageState: fullLab(),
    ...options,
  });
  contexts.push(context);
  const page = await context.newPage();
  page.asked = [];
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.text().includes("dev mode") && faults.push(message.text()));
  page.on("response", (response) => response.status() >= 400 && faults.push(`missing ${response.url()}`));
  page.on("request", (request) => {
    const url = request.url();
    if (!url.startsWith("http")) return;
    page.asked.push(url);
    if (!url.startsWith(site.url) && !url.startsWith(site.course)) faults.push(`asked ${url}`);
  });
  await page.goto(new URL(address, site.url).href);
  return page;
}

/** Opens a page of the course site. */
export const visitCourse = (body, options) => visit(coursePage(body), options);

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const finished = (scope) => button(scope, "Play again").first().waitFor();
/**
 * A canvas gets its width when its first picture is drawn. Before that, keys and the pointer have nothing to act on.
 */
export const stage = (scope) => scope.locator(".large canvas").first().and(scope.locator("[width]"));
export const eventually = (read) => expect.poll(read, { timeout: 60_000 });
/** Waits until the home page's first figure has taken over from its recording. */
export const openingIsLive = (page) =>
  page.waitForFunction(() => document.querySelector(".opening topodrape-figure:not([inert])")?.step > 0);
export const pixelsOf = (canvas) => canvas.evaluate((it) => it.toDataURL());
export const addressOf = (page) => new URLSearchParams(new URL(page.url()).hash.slice(1));

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path());
}

/** Downloads one file from the Export dialog. */
export async function exported(page, name) {
  await button(page, "Export").click();
  const bytes = await downloaded(page, name);
  await page.keyboard.press("Escape");
  return bytes;
}

export async function giveFile(page, opener, name, content) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, opener).click()]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
}

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const heading = (page) => page.getByRole("heading", { level: 1 }).textContent();
export const stepText = (page) => page.locator(".reading .step").first().textContent();
export const field = (scope, key) => scope.locator(`[id="parameter-${key}"]`);

export async function type(page, key, value) {
  await field(page, key).fill(value);
  await page.keyboard.press("Enter");
}
