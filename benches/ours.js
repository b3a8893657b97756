// Runs Topodrape for the benchmarks: as WebAssembly in Chromium, with and without SIMD, and on the command line.

import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { root, run } from "../scripts/shell.js";
import { buildScalar, targetFolder } from "../scripts/wasm.js";

const CORE = "www/engine/wasm";

function lazily(make) {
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

async function openTab(page, folder) {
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

  /** Times a run on a matrix of numbers, together with the set-up of its table, which includes the principal axes. */
  async function fit(preset, table) {
    const load = (text) => {
      self.values = Float64Array.from(text.trim().split(/[,\n]/), Number);
    };
    await page.evaluate(load, readFileSync(table.file, "utf8"));
    const work = ([preset, columns]) => {
      self.source = core.Data.of_matrix(values, columns, [], []);
      self.run = finish(source.open(preset));
      run.advance_by(Infinity);
    };
    const seconds = await timed(work, [preset, table.points[0].length]);
    const embedding = await page.evaluate(() => finish(run.outcome()).embedding);
    await freeRun();
    return { seconds, embedding };
  }

  /** Trains on the data that the preset names, and times only the answer to a view's question. */
  async function ask(preset, question) {
    await page.evaluate((preset) => {
      self.source = core.Data.of_preset();
      self.run = finish(source.open(preset));
      run.advance_by(Infinity);
    }, preset);
    const seconds = await timed((question) => void finish(run.ask(question)), question);
    await freeRun();
    return { seconds };
  }

  const freeRun = () =>
    page.evaluate(() => {
      run.free();
      source.free();
    });

  return {
    page,
    timed,
    train,
    fit,
    ask,
    table1Rows: () => page.evaluate(() => core.table1_rows()),
    scoreTable1Row: async (row) => ({ seconds: await timed((row) => finish(core.table1_score(row, 1)), row) }),
  };
}

/**
 * Opens a tab that has the `points` as the globals `values` and `source`, and that can import the scripts in a
 * `folder`. The points go as bytes, because wide rows are too many for text.
 */
async function openTabWith(browser, points, folder) {
  const dims = points[0].length;
  const values = new Float64Array(points.length * dims);
  for (const [row, point] of points.entries()) values.set(point, row * dims);
  const scripts = folder ? sirv(folder) : (_, response) => response.writeHead(404).end();
  const bodies = { "/": "<!doctype html>", "/values": Buffer.from(values.buffer) };
  const server = createServer((request, response) =>
    request.url in bodies ? response.end(bodies[request.url]) : scripts(request, response),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const page = await browser.newPage();
  page.on("close", () => server.close());
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const tab = await openTab(page, CORE);
  await page.evaluate(async (dims) => {
    self.values = new Float64Array(await (await fetch("/values")).arrayBuffer());
    self.source = core.Data.of_matrix(values, dims, [], []);
    finish(source.open("algorithm=pca&data=table&scale=none")).free();
  }, dims);
  return tab;
}

function nativeProgram(program) {
  function command(args, threads = 1) {
    const options = { encoding: "utf8", maxBuffer: 2 ** 28, env: { ...process.env, RAYON_NUM_THREADS: threads } };
    const { status, stdout, stderr } = spawnSync(program, args, options);
    if (status !== 0) throw new Error(stderr);
    return { stdout, stderr };
  }
  function train(preset, table, { threads } = {}) {
    const { stdout, stderr } = command(["run", preset, "--time", ...(table ? ["--file", table.file] : [])], threads);
    return { seconds: Number(/Training took (\S+) s/.exec(stderr)[1]), ...JSON.parse(stdout) };
  }
  return { program, command, train };
}

/** Starts the browser. The module without SIMD and the CLI are built only when a section first asks for them. */
export async function openOurs() {
  const browser = await chromium.launch({ executablePath: process.env.CHROME_BIN });
  return {
    browserVersion: browser.version(),
    wasm: await openTab(await browser.newPage(), CORE),
    tabWith: (points, folder) => openTabWith(browser, points, folder),
    scalar: lazily(async () => openTab(await browser.newPage(), buildScalar())),
    native: lazily(() => {
      run("cargo", ["build", "--locked", "--release"]);
      return nativeProgram(join(targetFolder, "release/topodrape"));
    }),
    close: () => browser.close(),
  };
}
