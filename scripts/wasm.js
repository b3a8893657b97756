import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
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
function build(folder, target, { crate = "topodrape", profile = "wasm", rustflags } = {}) {
  const env = { ...process.env, CARGO_TARGET_DIR: target, ...(rustflags && { RUSTFLAGS: rustflags }) };
  const library = ["--lib", "--crate-type", "cdylib", "--target", WASM_TARGET];
  const flags = profile === "wasm" ? COMPACT.map((flag) => `-C${flag}`) : [];
  run("cargo", ["rustc", "--locked", "-p", crate, ...library, "--profile", profile, "--", ...flags], { env });

  const name = crate.replace("-", "_");
  const compiled = join(target, WASM_TARGET, profile === "dev" ? "debug" : profile, `${name}.wasm`);
  // The stamp records which build the bindings came from, so that a quick build is never taken for an optimized one.
  const stamp = join(folder, `${name}.stamp`);
  const source = `${profile} ${statSync(compiled).mtimeMs}`;
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === source) return;
  const bindgen = ["-p", "xtask", "--example", "bindgen", "--profile", "xtask"];
  run("cargo", ["run", "--locked", ...bindgen, "--", compiled, folder]);
  writeFileSync(stamp, source);
}

/**
 * Compiles the core and the decoders of binary files, and writes both with their bindings to www/engine/wasm. With `quick`, the
 * core is compiled incrementally and without link-time optimization. It gives the same results, but is larger and slower.
 */
export function buildWasm({ quick = false } = {}) {
  build(ENGINE, targetFolder, { profile: quick ? "dev" : "wasm" });
  build(ENGINE, targetFolder, { crate: "topodrape-formats" });
}

/** Builds the core without SIMD for the benchmark, and returns the folder that holds it. */
export function buildScalar() {
  const folder = join(targetFolder, "scalar");
  build(folder, folder, { rustflags: "-C target-feature=-simd128" });
  return folder;
}
