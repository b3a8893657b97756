// Builds a slide deck in the real reveal.js, with the transition that Quarto uses.

import { readFileSync } from "node:fs";
import { script, site, visit } from "./harness.js";
import { coursePage } from "./site.js";

export const frameOf = (preset) =>
  `<iframe src="${site.url}embed.html#${preset}" width="900" height="600" sandbox="allow-scripts"></iframe>`;

/** `address` is added to the deck's URL, `config` goes to reveal.js, and `browser` holds options for the browser. */
export async function deckWith({ address = "", config = {}, browser }, ...slides) {
  const sections = slides.map((slide) => `<section>${slide}</section>`).join("");
  const file = (name) => readFileSync(`node_modules/reveal.js/dist/${name}`);
  const start = `Reveal.initialize(${JSON.stringify({ transition: "none", ...config })})`;
  const url =
    coursePage(`<meta name="viewport" content="width=device-width"><style>${file("reveal.css")}</style>${script()}
    <div class="reveal"><div class="slides">${sections}</div></div>
    <script src="data:text/javascript;base64,${file("reveal.js").toString("base64")}"></script><script>${start}</script>`);
  const page = await visit(url + address, browser);
  await page.waitForFunction(() => window.Reveal.isReady());
  return page;
}

export const deck = (...slides) => deckWith({}, ...slides);

export const slideNumber = (page) => page.evaluate(() => window.Reveal.getIndices().h);
