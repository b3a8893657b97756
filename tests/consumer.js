// Sets up a project outside the checkout, which installs the package and uses all of its parts.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect } from "vitest";
import { targetFolder } from "../scripts/wasm.js";

const PRESET = "algorithm=lde&data=iris&steps=3000&seed=2";

const PROGRAM = `import { catalog, createRun, type Outcome } from "topodrape";
import { TopodrapeFigure } from "topodrape/element";
if (typeof TopodrapeFigure !== "function") throw new Error("The element cannot be imported on a server.");
export const stepOf = (figure: TopodrapeFigure): number => figure.step;
const run = await createRun("${PRESET}");
while (!run.finished) run.advance(777);
const { centers }: Outcome = run.result();
const own = await createRun("algorithm=kmeans&units=2", { table: "x;y\\n0;0\\n0;2\\n10;0\\n10;2,5" });
own.advance(Infinity);
console.log(JSON.stringify({ centers, own: own.result().centers?.length, methods: (await catalog()).algorithms.length }));`;

export function run(cwd, command, ...args) {
  // Sharing the checkout's build folder saves compiling every dependency again.
  const env = { ...process.env, CARGO_TARGET_DIR: targetFolder };
  return execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

/** Runs `npm install` with the given arguments, and checks that the package gives the same results as `cli`. */
export async function expectUsable(folder, installing, cli) {
  const project = join(folder, "project");
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  writeFileSync(join(project, "program.ts"), PROGRAM);
  run(project, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...installing);
  const tsc = resolve("node_modules/typescript/bin/tsc");
  run(project, process.execPath, tsc, "--strict", "--module", "nodenext", "--target", "es2022", "program.ts");
  const expected = { centers: cli("run", PRESET).centers, own: 2, methods: cli("list", "--json").algorithms.length };
  expect(JSON.parse(run(project, process.execPath, "program.js"))).toEqual(expected);

  const lab = spawn(join(project, "node_modules/.bin/topodrape-lab"), ["--port", "0"]);
  try {
    const [address] = String(await once(lab.stdout, "data")).match(/http\S+/);
    expect(await (await fetch(address)).text()).toContain("<title>Watch maps learn · Topodrape</title>");
    for (const file of ["topodrape.js", "embed.html", "thumbnails/data-square.svg"])
      expect((await fetch(address + file)).status).toBe(200);
  } finally {
    lab.kill();
  }
}
