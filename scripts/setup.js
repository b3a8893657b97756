// Installs the tools that a fresh clone lacks. This runs before the npm packages are installed, so it imports none.

import { existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { isSupportedNode } from "./node-version.js";
import { attempt, output, root, run, stop } from "./shell.js";

export const WASM_TARGET = "wasm32-unknown-unknown";

export function ensureNode() {
  const version = process.versions.node;
  if (!isSupportedNode(version)) stop(`Topodrape needs Node 20.19 to 20.x, or 22.12 or later. This is ${version}.`);
}

export function ensurePackages() {
  const changed = (file) => statSync(join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  // npm runs `prepare` at the end of an install, so in that case the packages are already there.
  if (process.env.npm_lifecycle_event === "prepare" && changed("node_modules/vite")) return;
  if (changed("node_modules/.package-lock.json") < changed("package-lock.json")) {
    run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
  }
}

function hasWasmTarget() {
  const folder = output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  return folder !== undefined && existsSync(folder);
}

/** Makes sure that the first cargo on PATH can build WebAssembly, and installs a toolchain if necessary. */
export function ensureRust() {
  const own = join(root, ".toolchain");
  const useOwn = () => {
    process.env.PATH = join(own, "bin") + delimiter + process.env.PATH;
    return hasWasmTarget();
  };
  if (hasWasmTarget() || (existsSync(own) && useOwn())) return;
  if (output("rustup", ["target", "add", WASM_TARGET]) !== undefined && hasWasmTarget()) return;
  const packages = ["rust=1.96", `rust-std-${WASM_TARGET}=1.96`];
  if (attempt("micromamba", ["create", "-y", "-q", "-p", own, "-c", "conda-forge", ...packages]) && useOwn()) return;
  stop(`Install Rust 1.95 or later from https://rustup.rs, then run: rustup target add ${WASM_TARGET}`);
}
