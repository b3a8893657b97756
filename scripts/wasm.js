import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { WASM_TARGET } from "./setup.js";
import { root, run } from "./shell.js";

export const targetFolder = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");

/** Compiles the core and writes it, with its binding, into `folder`. The benchmark also asks for one without SIMD. */
export function buildWasm({ folder = "www/engine/wasm", simd = true } = {}) {
  const target = simd ? targetFolder : join(targetFolder, "scalar");
  const env = { ...process.env, CARGO_TARGET_DIR: target };
  if (!simd) env.RUSTFLAGS = "-C target-feature=-simd128";
  const library = ["--lib", "--crate-type", "cdylib"];
  run("cargo", ["rustc", "--locked", ...library, "--target", WASM_TARGET, "--profile", "wasm"], { env });

  const compiled = join(target, WASM_TARGET, "wasm", "topodrape.wasm");
  const bound = resolve(root, folder, "topodrape_bg.wasm");
  if (existsSync(bound) && statSync(bound).mtimeMs > statSync(compiled).mtimeMs) return;
  run("cargo", [
    "run",
    "--locked",
    "-p",
    "xtask",
    "--example",
    "bindgen",
    "--profile",
    "xtask",
    "--",
    compiled,
    folder,
  ]);
}
