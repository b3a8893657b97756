// Builds a slide deck in the real reveal.js, with the transition that Quarto uses.

import { readFileSync } from "node:fs";
import { script, site, visitCourse } from "./harness.js";

export const frameOf = (preset) =>
  `<iframe src="${site.url}embed.html#${preset}" width="900" height="600" sandbox="allow-scripts"></iframe>`;

export async function deck(...slides) {
  const sections = slides.map((slide) => `<section>${slide}</section>`).join("");
  const styles = `<style>${readFileSync("node_modules/reveal.js/dist/reveal.css")}</style>`;
  const page = await visitCourse(`${styles}${script()}<div class="reveal"><div class="slides">${sections}</div></div>`);
  await page.addScriptTag({ path: "node_modules/reveal.js/dist/reveal.js" });
  await page.evaluate(() => window.Reveal.initialize({ transition: "none" }));
  return page;
}

export const slideNumber = (page) => page.evaluate(() => window.Reveal.getIndices().h);
