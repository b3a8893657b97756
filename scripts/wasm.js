import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { WASM_TARGET } from "./setup.js";
import { root, run } from "./shell.js";

export const targetFolder = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");

const ENGINE = resolve(root, "www/engine/wasm");
/** A fifth less to download. The hot loops are written in lanes and marked `inline`, so they lose little. */
const COMPACT = ["no-vectorize-loops", "no-vectorize-slp", "llvm-args=-inline-threshold=60 -unroll-runtime=false"];

/** Each variant has its own `target` folder: in a shared one, cargo would build them all anew each time. */
function build(folder, target, { crate = "topodrape", rustflags } = {}) {
  const env = { ...process.env, CARGO_TARGET_DIR: target, ...(rustflags && { RUSTFLAGS: rustflags }) };
  const library = ["--lib", "--crate-type", "cdylib", "--target", WASM_TARGET];
  const flags = COMPACT.map((flag) => `-C${flag}`);
  run("cargo", ["rustc", "--locked", "-p", crate, ...library, "--profile", "wasm", "--", ...flags], { env });

  const name = crate.replace("-", "_");
  const compiled = join(target, WASM_TARGET, "wasm", `${name}.wasm`);
  const bound = join(folder, `${name}_bg.wasm`);
  if (existsSync(bound) && statSync(bound).mtimeMs > statSync(compiled).mtimeMs) return;
  const bindgen = ["-p", "xtask", "--example", "bindgen", "--profile", "xtask"];
  run("cargo", ["run", "--locked", ...bindgen, "--", compiled, folder]);
}

/** Compiles the core and the workbook reader and writes them, with their bindings, into the engine. */
export function buildWasm() {
  build(ENGINE, targetFolder);
  build(ENGINE, targetFolder, { crate: "topodrape-workbook" });
}

/** Builds the core without SIMD, for the benchmark, and gives its folder. */
export function buildScalar() {
  const folder = join(targetFolder, "scalar");
  build(folder, folder, { rustflags: "-C target-feature=-simd128" });
  return folder;
}
