// The built site under a sub-path, a course site on another origin, and a Chromium to visit them with.

import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { CHROMIUM } from "../../scripts/browsers.js";

export { cli } from "../cli.js";

const SUB_PATH = "/courses/maps";
export const FULL_SPEED = "speed=1000000000";

/** `url` is the site, and `folder` a place for files. */
export const site = {};
const hosted = new Map();
let [browser, servers, contexts, faults] = [undefined, [], [], []];

async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  servers.push(server);
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

beforeAll(async () => {
  const files = sirv("dist", { dev: true });
  const origin = await listen((request, response) => {
    if (!request.url.startsWith(SUB_PATH)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    files(request, response);
  });
  site.url = `${origin}${SUB_PATH}/`;
  site.course = await listen((request, response) =>
    response.setHeader("content-type", "text/html").end(hosted.get(request.url)),
  );
  site.folder = mkdtempSync(join(tmpdir(), "topodrape-"));
  browser = await chromium.launch({ executablePath: CHROMIUM.find() });
});

// Every test also shows that nothing threw, nothing was missing, and no other host was asked.
afterEach(async () => {
  await Promise.all(contexts.splice(0).map((context) => context.close()));
  expect(faults.splice(0)).toEqual([]);
});

afterAll(async () => {
  await browser?.close();
  for (const server of servers) server.close();
  rmSync(site.folder, { recursive: true, force: true });
});

/** Opens an address, which may be relative to the site. `page.asked` lists its requests. */
export async function visit(address, options = {}) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, permissions, ...options });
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
export function visitCourse(body, options) {
  const path = `/${hosted.size}.html`;
  hosted.set(path, `<!doctype html><html lang="en"><meta charset="utf-8"><title>Course</title>${body}`);
  return visit(site.course + path, options);
}

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const finished = (scope) => button(scope, "Play again").first().waitFor();
export const stage = (scope) => scope.locator(".large canvas").first();
export const eventually = (read) => expect.poll(read, { timeout: 60_000 });
export const pixelsOf = (canvas) => canvas.evaluate((it) => it.toDataURL());
export const addressOf = (page) => new URLSearchParams(new URL(page.url()).hash.slice(1));

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path());
}

/** Takes one file from the Export dialog. */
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
