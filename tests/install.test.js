// Tests the README's commands for installing from a git URL. Run this file with `npm run test:install`.

import { cpSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { pythonIn } from "../scripts/python.js";
import { expectUsable, run } from "./consumer.js";
import { temporaryFolder } from "./folder.js";

const ROWS = Array.from({ length: 20 }, (_, at) => [Math.sin(at), Math.cos(3 * at)]);
const PYTHON_PROGRAM = `import topodrape
rows = ${JSON.stringify(ROWS)}
som = topodrape.SOM(rows=2, cols=2).fit(rows)
assert "<topodrape-figure-output" in som.figure()._repr_mimebundle_()["text/html"]
print(som.cluster_centers_.tolist())`;

/** Commits the current working tree to a new repository, and returns the repository's URL. */
function committed(repository) {
  const sources = run(".", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of sources.filter((name) => existsSync(name))) cpSync(file, join(repository, file));
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  run(repository, "git", "init", "--quiet");
  run(repository, "git", "add", ".");
  run(repository, "git", ...author, "commit", "--quiet", "-m", "Snapshot");
  return pathToFileURL(repository).href;
}

test("the CLI and both packages install from a git URL, and agree", { timeout: 3_600_000 }, async () => {
  const folder = temporaryFolder();
  const url = committed(join(folder, "repository"));
  // Cargo assumes that a git checkout never changes, and would install an older build from the shared folder.
  run(".", "cargo", "clean", "--quiet", "--release", "-p", "topodrape", "-p", "topodrape-formats");
  run(folder, "cargo", "install", "--quiet", "--locked", "--git", url, "--root", folder, "topodrape");
  const installedCli = (...args) => JSON.parse(run(folder, join(folder, "bin/topodrape"), ...args));
  await expectUsable(folder, ["--allow-git=root", `git+${url}`], installedCli);

  const python = pythonIn(join(folder, "venv"));
  run(folder, "python3", "-m", "venv", "venv");
  run(folder, python, "-m", "pip", "install", "--quiet", `git+${url}`);
  writeFileSync(join(folder, "rows.csv"), ROWS.join("\n"));
  const { centers } = installedCli("run", "algorithm=som&rows=2&cols=2&scale=none", "--file", "rows.csv");
  expect(JSON.parse(run(folder, python, "-c", PYTHON_PROGRAM))).toEqual(centers);
});
