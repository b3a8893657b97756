// The built lab in Chromium: what it loads before it plays, and how smoothly it then runs.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { quantile } from "d3-array";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { printTable } from "./report.js";

const SECONDS = 15;
/** A frame that comes later than this has missed a refresh of a 60 Hz screen. */
const MISSED_MS = 25;
const RUNS = {
  "Opening preset": "",
  "24×24, kernels and density": "algorithm=lde&rows=24&cols=24&layers=auto,density",
  "100×100 SOM": "algorithm=som&rows=100&cols=100",
  "LLE, 10,000 points": "algorithm=lle&data=swiss-roll&samples=10000",
  "SOM on digits": "algorithm=som&data=digits",
  "Lesson 4, scrolled through": "/lessons/density",
};

/** Runs in the page. It stops when the run is over, so that idle frames do not count. */
function watchFrames(seconds) {
  const [gaps, longTasks] = [[], []];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map(({ duration }) => duration))).observe({
    type: "longtask",
  });
  let pictures = 0;
  const context = document.querySelector(".large canvas")?.getContext("2d");
  const clear = context?.clearRect.bind(context);
  if (context) context.clearRect = (...box) => pictures++ + clear(...box);
  return new Promise((resolve) => {
    const times = [];
    const tick = (now) => {
      if (times.length) gaps.push(now - times.at(-1));
      times.push(now);
      const share = (now - times[0]) / (1000 * seconds);
      const inLab = !document.querySelector(".lab").hidden;
      if (!inLab) scrollTo(0, share * (document.documentElement.scrollHeight - innerHeight));
      if (share >= 1 || (inLab && !document.querySelector(".icon.pause")))
        resolve({ gaps, longTasks, rate: (1000 * pictures) / (now - times[0]) });
      else requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
  });
}

async function measure(browser, address) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const files = new Set();
  page.on("request", (request) => request.url().startsWith("http") && files.add(new URL(request.url()).pathname));
  await page.goto(address);
  await page.locator(".icon.pause").first().waitFor({ state: "attached" });
  const frames = await page.evaluate(watchFrames, SECONDS);
  await page.close();
  return { ...frames, files: [...files].map((path) => (path === "/" ? "/index.html" : path)) };
}

function kilobytes(files) {
  return Math.round(
    files.reduce((sum, path) => sum + gzipSync(readFileSync(`dist${path}`), { level: 9 }).length, 0) / 1000,
  );
}

export async function page() {
  const server = createServer(sirv("dist", { dev: true })).listen(0, "127.0.0.1");
  await once(server, "listening");
  const browser = await chromium.launch({ executablePath: process.env.CHROME_BIN });
  const rows = [];
  for (const [name, hash] of Object.entries(RUNS)) {
    const { gaps, longTasks, rate, files } = await measure(
      browser,
      `http://127.0.0.1:${server.address().port}/#${hash}`,
    );
    rows.push({
      Run: name,
      "frames on time, %": Math.round((100 * gaps.filter((gap) => gap < MISSED_MS).length) / gaps.length),
      "95th percentile, ms": Math.round(quantile(gaps, 0.95)),
      "stage pictures/s": Math.round(rate) || "",
      "tasks over 50 ms": longTasks.length,
      "longest, ms": Math.round(Math.max(0, ...longTasks)),
    });
    if (hash) continue;
    // Playing does not wait for the data's thumbnails or the note on the rule.
    const needed = files.filter((path) => /index\.html$|\/index-|\/topodrape_bg-/.test(path));
    console.log(`\nFirst load, gzipped: ${kilobytes(needed)} KB before the lab plays, ${kilobytes(files)} KB in all.`);
  }
  printTable("Frames of the page", rows);
  await browser.close();
  server.close();
}
