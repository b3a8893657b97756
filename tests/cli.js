import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { targetFolder } from "../scripts/wasm.js";

/** The CLI as `cargo test` or `cargo build` left it. */
export const PROGRAM = join(targetFolder, "debug/topodrape");

/** Runs it, and gives the JSON that it prints. */
export function cli(...args) {
  const options = { encoding: "utf8", maxBuffer: 1 << 28, stdio: ["ignore", "pipe", "pipe"] };
  return JSON.parse(execFileSync(PROGRAM, args, options));
}
