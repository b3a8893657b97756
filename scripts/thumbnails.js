// Makes the gallery's thumbnails by running every preset to its end and drawing it with the page's own views.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runnerImport } from "vite";
import { root } from "./shell.js";

const read = (...path) => readFileSync(join(root, ...path));

export async function makeThumbnails() {
  const wasm = read("www/engine/wasm/topodrape_bg.wasm");
  const { module } = await runnerImport(join(root, "www/thumbnails.ts"), { root, configFile: false, logLevel: "warn" });
  const views = readdirSync(join(root, "www/views"), { recursive: true }).filter((name) => name.endsWith(".ts"));
  const inputs = [
    wasm,
    read("www/thumbnails.ts"),
    JSON.stringify(module.SUBJECTS),
    ...views.map((name) => read("www/views", name)),
  ];
  const hash = inputs.reduce((sum, input) => sum.update(input), createHash("sha256")).digest("hex");

  const folder = join(root, "www/public/thumbnails");
  const stamp = join(folder, "inputs.sha256");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;
  console.error("Running the gallery for its thumbnails…");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for await (const [name, svg] of module.thumbnails(new WebAssembly.Module(wasm))) {
    writeFileSync(join(folder, `${name}.svg`), svg);
  }
  writeFileSync(stamp, hash);
}
