// Measures how smoothly the built lab runs in Chromium.

import { figure, median, printTable } from "./report.js";
import { SCREEN, withSite } from "./site.js";

const SECONDS = 15;
const RUNS = {
  "16 × 16 LDE, kernels":
    "algorithm=lde&rows=16&cols=16&radius=0.1&radius_rate=0.02&steps=60000&cooling=3&rate=0.1&rate_decay=1.5&rho=0.1",
  "24 × 24, kernels and density": "algorithm=lde&rows=24&cols=24&layers=auto,density",
  "100 × 100": "algorithm=som&rows=100&cols=100",
  "10,000 points": "algorithm=som&data=swiss-roll&samples=10000",
  Digits: "algorithm=som&data=digits",
  "Map of 64 × 64 cells": "algorithm=som&data=colors&rows=64&cols=64",
  "t-SNE of 10,000 points": "algorithm=tsne&data=blobs&arrangement=gaps&dims=50&samples=10000",
  "LLE of 10,000 points": "algorithm=lle&data=swiss-roll&samples=10000",
};

/** Counts frames inside the page. Counting stops when the run ends, so that idle frames are left out. */
function watchFrames(seconds) {
  const longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries())).observe({ type: "longtask" });
  let frames = 0;
  let wasDrawn = false;
  // Every drawing begins by clearing the canvas. Two drawings between refreshes of the screen count as one frame.
  const context = [...document.querySelectorAll(".large canvas")].at(-1).getContext("2d");
  const clear = context.clearRect.bind(context);
  context.clearRect = (...box) => {
    wasDrawn = true;
    clear(...box);
  };
  // The frames of a fade draw the same two pictures again.
  const seen = new WeakSet();
  let pictures = 0;
  const draw = context.drawImage.bind(context);
  context.drawImage = (picture, ...box) => {
    if (!seen.has(picture)) pictures++;
    seen.add(picture);
    draw(picture, ...box);
  };
  const began = performance.now();
  return new Promise((resolve) => {
    const tick = () => {
      if (wasDrawn) frames++;
      wasDrawn = false;
      const elapsed = (performance.now() - began) / 1000;
      if (elapsed < seconds && document.querySelector(".icon.pause")) requestAnimationFrame(tick);
      else resolve({ longTasks: longTasks.length, frames: frames / elapsed, pictures: pictures / elapsed });
    };
    requestAnimationFrame(tick);
  });
}

export function page({ rounds, quick }) {
  return withSite(async (browser, site) => {
    const rows = [];
    for (const [name, hash] of Object.entries(RUNS)) {
      const results = [];
      for (let round = 0; round < (quick ? 1 : Math.min(rounds, 3)); round++) {
        const tab = await browser.newPage({ ...SCREEN, serviceWorkers: "block" });
        // The lab is measured with all its linked views.
        await tab.addInitScript(() => localStorage.setItem("topodrape full lab", "true"));
        await tab.goto(`${site}#${hash}`);
        await tab.locator(".lab:has(.icon.pause) .large canvas[width]").last().waitFor();
        results.push(await tab.evaluate(watchFrames, SECONDS));
        await tab.close();
      }
      const sorted = (key) => results.map((result) => result[key]).sort((a, b) => a - b);
      rows.push({
        Run: name,
        "Frames a second": `${figure(median(sorted("frames")))} (${sorted("frames").map(Math.round).join(", ")})`,
        "New pictures a second": figure(median(sorted("pictures"))),
        "Tasks over 50 ms": sorted("longTasks").join(", "),
      });
    }
    printTable("The stage, at automatic speed", rows);
  });
}
