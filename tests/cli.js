import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { targetFolder } from "../scripts/wasm.js";

/** The path of the CLI that `cargo test` or `cargo build` last built. */
export const PROGRAM = join(targetFolder, "debug/topodrape");

/** Runs the CLI, and returns its output parsed as JSON. */
export function cli(...args) {
  const options = { encoding: "utf8", maxBuffer: 1 << 28, stdio: ["ignore", "pipe", "pipe"] };
  return JSON.parse(execFileSync(PROGRAM, args, options));
}
