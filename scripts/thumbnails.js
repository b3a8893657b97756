// Makes the gallery's thumbnails by running every preset to its end and drawing it with the page's own views.
// It also writes the home page's poster and recording, and the picture for link previews.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runnerImport } from "vite";
import { rasterized } from "./rasterize.js";
import { root } from "./shell.js";

const read = (...path) => readFileSync(join(root, ...path));

export async function makeThumbnails() {
  const wasm = read("www/engine/wasm/topodrape_bg.wasm");
  const { module } = await runnerImport(join(root, "www/thumbnails.ts"), { root, configFile: false, logLevel: "warn" });
  const sourcesIn = (folder) =>
    readdirSync(join(root, folder), { recursive: true })
      .filter((name) => name.endsWith(".ts"))
      .map((name) => read(folder, name));
  const inputs = [
    wasm,
    read("www/thumbnails.ts"),
    JSON.stringify(module.SUBJECTS),
    read("www/link-preview.ts"),
    read("www/engine/playback/pace.ts"),
    ...sourcesIn("www/views"),
    ...sourcesIn("www/opening"),
  ];
  const hash = inputs.reduce((sum, input) => sum.update(input), createHash("sha256")).digest("hex");

  const folder = join(root, "www/public/thumbnails");
  const stamp = join(folder, "inputs.sha256");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;
  console.error("Running the gallery for its thumbnails…");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for await (const [name, text] of module.thumbnails(new WebAssembly.Module(wasm))) {
    writeFileSync(join(folder, name), name.endsWith(".png") ? await rasterized(text) : text);
  }
  writeFileSync(stamp, hash);
}
