import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { WASM_TARGET } from "./setup.js";
import { root, run } from "./shell.js";

export const targetFolder = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");

const ENGINE = resolve(root, "www/engine/wasm");
/**
 * These flags shrink the download by a fifth. They cost little speed, because the hot loops use explicit SIMD and are
 * marked `inline`.
 */
const COMPACT = ["no-vectorize-loops", "no-vectorize-slp", "llvm-args=-inline-threshold=60 -unroll-runtime=false"];

/** Each variant needs its own `target` folder. In a shared folder, cargo would rebuild everything on each switch. */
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

/** Compiles the core and the workbook reader, and writes both with their bindings to www/engine/wasm. */
export function buildWasm() {
  build(ENGINE, targetFolder);
  build(ENGINE, targetFolder, { crate: "topodrape-workbook" });
}

/** Builds the core without SIMD for the benchmark, and returns the folder that holds it. */
export function buildScalar() {
  const folder = join(targetFolder, "scalar");
  build(folder, folder, { rustflags: "-C target-feature=-simd128" });
  return folder;
}
