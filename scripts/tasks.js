// The tasks behind `npm start`, `npm test` and the other scripts. Each task first installs any tools that are missing.

import { buildWheel, ensurePython, installWheel, PYTHON } from "./python.js";
import { ensureNode, ensurePackages, ensureRust, WASM_TARGET } from "./setup.js";
import { run } from "./shell.js";
import { buildWasm } from "./wasm.js";

/** These tests compile everything from scratch, which takes minutes, so they have a task of their own. */
const INSTALL_TESTS = "tests/install.test.js";
/** `npm run check` skips these tests, which need a browser or the built package, or which train many figures. */
const SLOW_TESTS = [INSTALL_TESTS, "tests/browser/**", "tests/{api,gallery,package,lessons,lesson-package}.test.js"];

const [task, ...extra] = process.argv.slice(2);

function bundle(...modes) {
  // Making the thumbnails sets NODE_ENV to "development", so it has to be set back for the build.
  const env = { ...process.env, NODE_ENV: "production" };
  for (const mode of modes) run("npx", ["vite", "build", "--mode", mode, "-l", "warn"], { env });
}

/** Builds the script that the Python package carries. */
function buildNotebook() {
  buildWasm();
  bundle("notebook");
}

function testPython(...args) {
  ensurePython();
  buildNotebook();
  installWheel(PYTHON, buildWheel("dev"));
  run(PYTHON, ["-m", "pytest", "-q", ...args]);
}

function lintPython() {
  ensurePython();
  for (const tool of [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]]) run(PYTHON, ["-m", ...tool]);
}

async function build() {
  buildWasm();
  await (await import("./thumbnails.js")).makeThumbnails();
  bundle("production", "element", "embed", "player", "offline", "package");
  run("npx", ["tsc", "-p", "tsconfig.package.json"]);
}

function lint() {
  // tsc needs the types of the bindings, which are the same in a quick build.
  buildWasm({ quick: true });
  run("cargo", ["fmt", "--all", "--check"]);
  run("cargo", ["clippy", "--locked", "--workspace", "--all-targets", "--", "-D", "warnings"]);
  const modules = ["-p", "topodrape", "-p", "topodrape-formats", "--lib", "--target", WASM_TARGET];
  run("cargo", ["clippy", "--locked", ...modules, "--", "-D", "warnings"]);
  run("npx", ["biome", "ci", "--error-on-warnings"]);
  run("npx", ["tsc"]);
  lintPython();
}

const tasks = {
  build,
  "build:notebook": buildNotebook,
  lint,
  check() {
    lint();
    run("cargo", ["test", "--locked", "--lib"]);
    const skipped = SLOW_TESTS.flatMap((pattern) => ["--exclude", pattern]);
    run("npx", ["vitest", "run", "--fileParallelism", ...skipped, ...extra]);
  },
  async start() {
    await build();
    await (await import("./serve.js")).serveLab(extra);
  },
  async dev() {
    await build();
    run("npx", ["vite", ...extra]);
  },
  async test() {
    const { BROWSERS, CHROMIUM, ensureBrowsers, leftOut } = await import("./browsers.js");
    ensureBrowsers(process.env.ALL_BROWSERS ? BROWSERS : [CHROMIUM]);
    // `cargo test` also builds the CLI, whose results the JavaScript tests compare with.
    run("cargo", ["test", "--locked"]);
    await build();
    testPython();
    run("npx", ["vitest", "run", "--exclude", INSTALL_TESTS, ...extra]);
    for (const line of leftOut()) console.error(line);
  },
  "test:python"() {
    run("cargo", ["build", "--locked"]);
    testPython(...extra);
  },
  "test:install"() {
    run("npx", ["vitest", "run", INSTALL_TESTS, ...extra]);
  },
  async bench() {
    const { CHROMIUM, ensureBrowsers } = await import("./browsers.js");
    ensureBrowsers([CHROMIUM]);
    process.env.CHROME_BIN = CHROMIUM.find();
    await build();
    run(process.execPath, ["benches/run.js", ...extra], { stdio: "inherit" });
  },
};

ensureNode();
ensurePackages();
ensureRust();
await tasks[task]();
