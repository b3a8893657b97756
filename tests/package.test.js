// The package and the CLI, installed outside the checkout in the ways that the README gives.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";

const PRESET = "algorithm=lde&data=iris&steps=3000&seed=2";
const SLOW = { timeout: 1_800_000 };
const PROGRAM = `import { catalog, createRun, type Outcome } from "topodrape";
import type { TopodrapeFigure } from "topodrape/element";
export const stepOf = (figure: TopodrapeFigure): number => figure.step;
const run = await createRun("${PRESET}");
while (!run.finished) run.advance(777);
const { centers }: Outcome = run.result();
const own = await createRun("algorithm=kmeans&units=2", { table: "x;y\\n0;0\\n0;2\\n10;0\\n10;2,5" });
own.advance(Infinity);
console.log(JSON.stringify({ centers, own: own.result().centers?.length, methods: (await catalog()).algorithms.length }));`;

const folder = mkdtempSync(join(tmpdir(), "topodrape-"));
const repository = join(folder, "repository");
// Sharing the checkout's build folder saves compiling every dependency again.
const env = { ...process.env, CARGO_TARGET_DIR: resolve(process.env.CARGO_TARGET_DIR ?? "target") };
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
const cli = (...args) => JSON.parse(run(".", "cargo", "run", "--quiet", "--locked", "--", ...args));

beforeAll(() => {
  const sources = run(".", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of sources.filter((name) => existsSync(name))) cpSync(file, join(repository, file));
  run(repository, "git", "init", "--quiet");
  run(repository, "git", "add", ".");
  run(
    repository,
    "git",
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.com",
    "commit",
    "--quiet",
    "-m",
    "Snapshot",
  );
});

afterAll(() => rmSync(folder, { recursive: true, force: true }));

async function expectUsable(name, source) {
  const project = join(folder, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  writeFileSync(join(project, "program.ts"), PROGRAM);
  run(project, "npm", "install", "--no-audit", "--no-fund", source);
  run(
    project,
    process.execPath,
    resolve("node_modules/typescript/bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "program.ts",
  );
  const expected = { centers: cli("run", PRESET).centers, own: 2, methods: cli("list", "--json").algorithms.length };
  expect(JSON.parse(run(project, process.execPath, "program.js"))).toEqual(expected);

  const lab = spawn(join(project, "node_modules/.bin/topodrape-lab"), ["--port", "0"]);
  try {
    const [address] = String(await once(lab.stdout, "data")).match(/http\S+/);
    expect(await (await fetch(address)).text()).toContain("<title>Topodrape</title>");
    for (const file of ["topodrape.js", "embed.html", "thumbnails/data-square.svg"])
      expect((await fetch(address + file)).status).toBe(200);
  } finally {
    lab.kill();
  }
}

test("the package works from its tarball", SLOW, async () => {
  const tarball = run(".", "npm", "pack", "--silent", "--pack-destination", folder).trim().split("\n").at(-1);
  await expectUsable("from-tarball", join(folder, tarball));
});

test("the package works from a git URL", SLOW, () => expectUsable("from-git", `git+${pathToFileURL(repository)}`));

test("the CLI installs from a git URL", SLOW, () => {
  run(
    folder,
    "cargo",
    "install",
    "--quiet",
    "--locked",
    "--git",
    String(pathToFileURL(repository)),
    "--root",
    folder,
    "topodrape",
  );
  expect(JSON.parse(run(folder, join(folder, "bin/topodrape"), "run", PRESET))).toEqual(cli("run", PRESET));
});
