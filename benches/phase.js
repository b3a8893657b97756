// Measures how long the built lab takes to fill a phase diagram.

import { printTable, seconds } from "./report.js";
import { SCREEN, withSite } from "./site.js";

const DIAGRAM = [
  "algorithm=som&data=square&rows=10&cols=10&steps=5000&goal=folded_share=0&goal_seeds=10",
  "phase_x=width:0.5,0.7,1,1.4,2,2.8,4,5.6",
  "phase_y=rate:0.005,0.01,0.02,0.04,0.08,0.16,0.32,0.64",
].join("&");

/** Opens the diagram, and resolves to the seconds until it is filled. That includes starting the workers. */
function timeDiagram(preset) {
  const began = performance.now();
  location.hash = preset;
  return new Promise((resolve) => {
    const check = () =>
      document.querySelector('topodrape-phase[data-state="done"]') && resolve((performance.now() - began) / 1000);
    new MutationObserver(check).observe(document.body, { subtree: true, attributeFilter: ["data-state"] });
  });
}

export function phase({ rounds }) {
  return withSite(async (browser, site) => {
    const times = [];
    let cores;
    for (let round = 0; round < rounds; round++) {
      // A page keeps its finished diagrams, so each round gets a new one.
      const tab = await browser.newPage({ ...SCREEN, serviceWorkers: "block" });
      await tab.goto(`${site}#algorithm=som&autoplay=no`);
      await tab.locator(".large canvas[width]").first().waitFor();
      times.push(await tab.evaluate(timeDiagram, DIAGRAM));
      cores = await tab.evaluate(() => navigator.hardwareConcurrency);
      await tab.close();
    }
    times.sort((a, b) => a - b);
    printTable("A phase diagram in the lab: a 10 × 10 SOM of 5,000 steps", [
      { Diagram: "8 × 8 cells, 10 seeds", Cores: cores, Seconds: seconds({ times }) },
    ]);
  });
}
