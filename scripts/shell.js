import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

// On Windows npm and its tools are batch files, which only a shell can start.
const optionsFor = (command) => ({ cwd: root, shell: process.platform === "win32" && /^np[mx]$/.test(command) });

/** Runs a command in view, and says whether it worked. */
export function attempt(command, args, options = {}) {
  // npm pack prints its result on standard output, so everything else goes to standard error.
  return spawnSync(command, args, { stdio: ["inherit", 2, 2], ...optionsFor(command), ...options }).status === 0;
}

export function run(command, args, options) {
  if (!attempt(command, args, options)) stop(`Failed: ${command} ${args.join(" ")}`);
}

/** What a command prints, or undefined if it is missing or fails. */
export function output(command, args) {
  const result = spawnSync(command, args, { encoding: "utf8", ...optionsFor(command) });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

export function stop(message) {
  console.error(message);
  process.exit(1);
}
