// Turns an SVG picture into a PNG file without a browser. The font comes from a package, so every machine gives the same file.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { initWasm, Resvg } from "@resvg/resvg-wasm";

const packageFile = (name) => readFileSync(createRequire(import.meta.url).resolve(name));

let initialized;

export async function rasterized(svg) {
  initialized ??= initWasm(packageFile("@resvg/resvg-wasm/index_bg.wasm"));
  await initialized;
  const fontBuffers = [400, 600].map((weight) =>
    packageFile(`@fontsource/inter/files/inter-latin-${weight}-normal.woff2`),
  );
  return new Resvg(svg, { font: { fontBuffers, defaultFontFamily: "Inter" } }).render().asPng();
}
