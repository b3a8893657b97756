// Serves the built site under a sub-path, and a course site on another origin.

import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sirv from "sirv";
import { afterAll, beforeAll } from "vitest";

const SUB_PATH = "/courses/maps";
export const FULL_SPEED = "speed=1000000000";

/**
 * `url` is the site's address, `course` is the other origin, and `folder` is a place for files. A test may set
 * `intercept` to a function that handles a request and returns whether it did.
 */
export const site = {};
const coursePages = new Map();
const servers = [];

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
    if (!site.intercept?.(request, response)) files(request, response);
  });
  site.url = `${origin}${SUB_PATH}/`;
  site.course = await listen((request, response) =>
    response.setHeader("content-type", "text/html").end(coursePages.get(request.url.split("?")[0])),
  );
  site.folder = mkdtempSync(join(tmpdir(), "topodrape-"));
});

afterAll(() => {
  for (const server of servers) server.close();
  rmSync(site.folder, { recursive: true, force: true });
});

/** Puts a page on the course site, and returns the page's URL. */
export function coursePage(body) {
  const path = `/${coursePages.size}.html`;
  coursePages.set(path, `<!doctype html><html lang="en"><meta charset="utf-8"><title>Course</title>${body}`);
  return site.course + path;
}

export const script = () => `<script src="${site.url}topodrape.js"></script>`;
export const figure = (preset) => `<topodrape-figure preset="${preset}"></topodrape-figure>`;
