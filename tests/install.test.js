// Tests the README's commands for installing from a git URL. Run this file with `npm run test:install`.

import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test } from "vitest";
import { expectUsable, run } from "./consumer.js";
import { temporaryFolder } from "./folder.js";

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

test("the CLI and the package install from a git URL, and agree", { timeout: 3_600_000 }, async () => {
  const folder = temporaryFolder();
  const url = committed(join(folder, "repository"));
  // Cargo assumes that a git checkout never changes, and would install an older build from the shared folder.
  run(".", "cargo", "clean", "--quiet", "--release", "-p", "topodrape", "-p", "topodrape-formats");
  run(folder, "cargo", "install", "--quiet", "--locked", "--git", url, "--root", folder, "topodrape");
  const installedCli = (...args) => JSON.parse(run(folder, join(folder, "bin/topodrape"), ...args));
  await expectUsable(folder, ["--allow-git=root", `git+${url}`], installedCli);
});
