// Serves the built site with gzip compression, as static hosts do, and starts a browser to visit it.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { releaseIn, SERVICE_WORKER } from "../scripts/release.js";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};
export const SCREEN = { viewport: { width: 1440, height: 900 } };

/** Calls `visit` with the browser, the site's URL, and an array that collects the size of each response. */
export async function withSite(visit) {
  const names = [...Object.keys(JSON.parse(releaseIn("dist").FILES)), SERVICE_WORKER];
  const files = new Map(names.map((name) => [`/${name}`, gzipSync(readFileSync(`dist/${name}`), { level: 9 })]));
  const sent = [];
  const server = createServer(({ url }, response) => {
    const path = url === "/" ? "/index.html" : url;
    if (!files.has(path)) return response.writeHead(404).end();
    sent.push(files.get(path).length);
    response.writeHead(200, { "content-type": TYPES[extname(path)], "content-encoding": "gzip" }).end(files.get(path));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const browser = await chromium.launch({ executablePath: process.env.CHROME_BIN });
  try {
    await visit(browser, `http://127.0.0.1:${server.address().port}/`, sent);
  } finally {
    await browser.close();
    server.close();
  }
}
