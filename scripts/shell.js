import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

// On Windows, npm and npx are batch files, which only a shell can start.
const optionsFor = (command) => ({ cwd: root, shell: process.platform === "win32" && /^np[mx]$/.test(command) });

/** Runs a command with its output shown, and returns whether it succeeded. */
export function attempt(command, args, options = {}) {
  // `npm pack` prints its result on standard output, so all other output must go to standard error.
  return spawnSync(command, args, { stdio: ["inherit", 2, 2], ...optionsFor(command), ...options }).status === 0;
}

export function run(command, args, options) {
  if (!attempt(command, args, options)) stop(`Failed: ${command} ${args.join(" ")}`);
}

/** Returns a command's standard output, or undefined if the command is missing or fails. */
export function output(command, args) {
  const result = spawnSync(command, args, { encoding: "utf8", ...optionsFor(command) });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

export function stop(message) {
  console.error(message);
  process.exit(1);
}
