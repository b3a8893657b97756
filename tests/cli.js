import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { targetFolder } from "../scripts/wasm.js";

/** Runs the CLI as `cargo test` or `cargo build` left it, and gives the JSON that it prints. */
export function cli(...args) {
  const options = { encoding: "utf8", maxBuffer: 1 << 28, stdio: ["ignore", "pipe", "pipe"] };
  return JSON.parse(execFileSync(join(targetFolder, "debug/topodrape"), args, options));
}
