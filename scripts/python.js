// Builds the Python package and installs it into .venv. Only the tests, the linters and the benchmark need Python.

import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, root, run, stop } from "./shell.js";
import { targetFolder } from "./wasm.js";

const VENV = join(root, ".venv");
const REQUIREMENTS = "python/requirements-dev.txt";

export const pythonIn = (venv) => join(venv, process.platform === "win32" ? "Scripts" : "bin", "python");
export const PYTHON = pythonIn(VENV);

export const pip = (python, ...args) => run(python, ["-m", "pip", "--quiet", "--disable-pip-version-check", ...args]);

export function ensurePython() {
  const stamp = join(VENV, "requirements.txt");
  const wanted = readFileSync(join(root, REQUIREMENTS), "utf8");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  if (!attempt("python3", ["-m", "venv", VENV]))
    stop("The tests of the Python package need Python 3.11 or later, with venv.");
  pip(PYTHON, "install", "-r", REQUIREMENTS);
  writeFileSync(stamp, wanted);
}

/** Builds a wheel with one of Cargo's profiles, and returns its path. The notebook's script must have been built. */
export function buildWheel(profile) {
  const folder = join(targetFolder, "wheels");
  rmSync(folder, { recursive: true, force: true });
  const options = ["--profile", profile, "--interpreter", PYTHON, "--out", folder];
  run(join(PYTHON, "../maturin"), ["build", "--quiet", ...options]);
  return join(folder, readdirSync(folder)[0]);
}

export function installWheel(python, wheel) {
  pip(python, "install", "--force-reinstall", "--no-deps", wheel);
}
