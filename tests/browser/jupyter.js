// Runs JupyterLab and nbconvert from .venv, with their settings and files in a folder of the test's own.

import { execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { PYTHON } from "../../scripts/python.js";

const FOLDERS = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"];

function optionsIn(folder) {
  const own = FOLDERS.map((name) => [name, join(folder, `.${name}`)]);
  return { cwd: folder, env: { ...process.env, ...Object.fromEntries(own) } };
}

export function writeNotebook(path, sources) {
  const cell = { cell_type: "code", metadata: {}, outputs: [], execution_count: null };
  const cells = sources.map((source, at) => ({ ...cell, id: `cell-${at}`, source }));
  const metadata = { kernelspec: { name: "python3", display_name: "Python 3", language: "python" } };
  writeFileSync(path, JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 5 }));
}

/** Exports notebooks to HTML in `folder`. nbconvert's template loads two scripts from a CDN, which are left out. */
export function exportHtml(folder, ...args) {
  const ownScripts = ["--HTMLExporter.require_js_url=data:,", "--HTMLExporter.mathjax_url=data:,"];
  const command = ["-m", "nbconvert", "--to=html", `--output-dir=${folder}`, ...ownScripts, ...args];
  return promisify(execFile)(PYTHON, command, optionsIn(folder));
}

/** Starts JupyterLab on a free port of the loopback interface, without the features that ask other hosts. */
export async function startLab(folder) {
  const settings = join(folder, ".JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/apputils-extension");
  mkdirSync(settings, { recursive: true });
  const quiet = { fetchNews: "false", checkForUpdates: false };
  writeFileSync(join(settings, "notification.jupyterlab-settings"), JSON.stringify(quiet));
  const token = randomUUID();
  const flags = [
    "--no-browser",
    "--allow-root",
    "--expose-app-in-browser",
    "--ip=127.0.0.1",
    `--port=${20000 + Math.floor(Math.random() * 10000)}`,
    `--IdentityProvider.token=${token}`,
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    "--LanguageServerManager.autodetect=False",
  ];
  const server = spawn(PYTHON, ["-m", "jupyterlab", ...flags], {
    ...optionsIn(folder),
    stdio: ["ignore", "ignore", "pipe"],
  });
  const ended = once(server, "exit");
  let log = "";
  const origin = await new Promise((resolve, reject) => {
    ended.then(() => reject(new Error(`JupyterLab did not start:\n${log}`)), reject);
    server.stderr.on("data", (text) => {
      log += text;
      const address = log.match(/(http:\/\/127\.0\.0\.1:\d+)\//);
      if (address) resolve(address[1]);
    });
  });
  return {
    origin,
    addressOf: (notebook) => `${origin}/lab/tree/${notebook}?token=${token}`,
    stop() {
      server.kill();
      return ended;
    },
  };
}

/** Runs one of JupyterLab's commands, with the cell at `index` as the active cell. */
export function command(page, name, index) {
  return page.evaluate(
    async ([name, index]) => {
      const panel = window.jupyterapp.shell.currentWidget;
      if (index !== undefined) panel.content.activeCellIndex = index;
      await window.jupyterapp.commands.execute(name);
    },
    [name, index],
  );
}

export function kernelIsReady(page) {
  return page.waitForFunction(
    () => window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === "idle",
  );
}

/** Runs Python in the notebook's kernel, outside any cell, and returns the value of `expression` through JSON. */
export function evaluate(page, expression, code = "") {
  return page.evaluate(
    async ([expression, code]) => {
      const { kernel } = window.jupyterapp.shell.currentWidget.sessionContext.session;
      const request = kernel.requestExecute({ code: `${code}\nimport json; print(json.dumps(${expression}))` });
      let printed = "";
      request.onIOPub = ({ content }) => {
        if (content.name === "stdout") printed += content.text;
      };
      const { content } = await request.done;
      if (content.status !== "ok") throw new Error(`${content.ename}: ${content.evalue}`);
      return JSON.parse(printed);
    },
    [expression, code],
  );
}
