// Runs Topodrape for the benchmarks: as WebAssembly in Chromium, with and without SIMD, and on the command line.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { chromium } from "playwright-core";
import { root, run } from "../scripts/shell.js";
import { buildScalar, targetFolder } from "../scripts/wasm.js";

function once(make) {
  let made;
  return () => {
    made ??= make();
    return made;
  };
}

/** Runs in the page, and defines two globals there: `core`, and `finish`, which runs a job to its end. */
async function install({ binding, module }) {
  self.core = await import(URL.createObjectURL(new Blob([binding], { type: "text/javascript" })));
  await core.default({ module_or_path: Uint8Array.from(atob(module), (letter) => letter.charCodeAt(0)) });
  self.finish = (job) => {
    let result;
    while (result === undefined) result = job.resume();
    job.free();
    return result;
  };
}

async function openTab(browser, folder) {
  const page = await browser.newPage();
  const read = (name, encoding) => readFileSync(resolve(root, folder, name), encoding);
  await page.evaluate(install, { binding: read("topodrape.js", "utf8"), module: read("topodrape_bg.wasm", "base64") });
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  // Uses the thread's CPU time, because other programs on the machine disturb it less than wall-clock time.
  const now = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;
  async function timed(work, argument) {
    const start = await now();
    await page.evaluate(work, argument);
    return (await now()) - start;
  }

  /** Times the training only. Reading the table and scoring the result are left out, as they are for the peers. */
  async function train(preset, table, { withResult = true } = {}) {
    const load = ([preset, text]) => {
      self.source = text ? core.Data.of_text(text, "utf-8") : core.Data.of_preset();
      finish(source.open(preset)).free();
    };
    await page.evaluate(load, [preset, table && readFileSync(table.file, "utf8")]);
    const seconds = await timed((preset) => {
      self.run = finish(source.open(preset));
      run.advance_by(Infinity);
    }, preset);
    const result = await page.evaluate((withResult) => {
      const outcome = withResult ? finish(run.outcome()) : {};
      run.free();
      source.free();
      return JSON.stringify(outcome);
    }, withResult);
    return { seconds, ...JSON.parse(result) };
  }

  return {
    train,
    table1Rows: () => page.evaluate(() => core.table1_rows()),
    scoreTable1Row: async (row) => ({ seconds: await timed((row) => finish(core.table1_score(row, 1)), row) }),
  };
}

function trainNatively(program, preset, table) {
  const args = ["run", preset, "--time", ...(table ? ["--file", table.file] : [])];
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 28 });
  if (status !== 0) throw new Error(stderr);
  return { seconds: Number(/Training took (\S+) s/.exec(stderr)[1]), ...JSON.parse(stdout) };
}

/** Starts the browser. The module without SIMD and the CLI are built only when a section first asks for them. */
export async function openOurs() {
  const browser = await chromium.launch({ executablePath: process.env.CHROME_BIN });
  return {
    browserVersion: browser.version(),
    wasm: await openTab(browser, "www/engine/wasm"),
    scalar: once(() => openTab(browser, buildScalar())),
    native: once(() => {
      run("cargo", ["build", "--locked", "--release"]);
      const program = join(targetFolder, "release/topodrape");
      return { program, train: (preset, table) => trainNatively(program, preset, table) };
    }),
    close: () => browser.close(),
  };
}
