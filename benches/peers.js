// Installs the peers (the other libraries that we compare with) into .peers/, and runs them. Each script in peers/
// takes a method, a CSV file and the method's settings. It prints `{ seconds, rows }`, which are the CPU time of
// training and the resulting codebook or embedding.

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { installWheel } from "../scripts/python.js";
import { attempt, output, root } from "../scripts/shell.js";

const folder = join(root, ".peers");
const python = join(folder, "python", process.platform === "win32" ? "Scripts" : "bin", "python");
const ONE_THREAD = Object.fromEntries(
  ["OMP", "OPENBLAS", "MKL", "NUMBA", "RAYON"].map((name) => [`${name}_NUM_THREADS`, "1"]),
);

const HOSTS = {
  R: {
    command: ["Rscript", "benches/peers/kohonen.R"],
    install() {
      if (process.getuid?.() === 0 && attempt("apt-get", ["update", "-qq"])) {
        return attempt("apt-get", ["install", "-y", "-qq", "--no-install-recommends", "r-cran-kohonen"]);
      }
      mkdirSync(join(folder, "R"), { recursive: true });
      attempt("Rscript", ["-e", "install.packages('kohonen', '.peers/R', 'https://cloud.r-project.org')"]);
    },
  },
  Python: {
    command: [python, "benches/peers/python.py"],
    install() {
      if (!existsSync(python)) attempt("python3", ["-m", "venv", join(folder, "python")]);
      const packages = [
        "minisom==2.3.6",
        "scikit-learn==1.9.1",
        "openTSNE==1.0.4",
        "umap-learn==0.6.1",
        "genieclust==1.3.0",
      ];
      attempt(python, ["-m", "pip", "install", "-q", ...packages]);
    },
  },
  Node: {
    command: [process.execPath, "benches/peers/node.js"],
    install() {
      const packages = ["ml-som@0.0.6", "@saehrimnir/druidjs@0.9.0", "umap-js@1.4.0", "embedding-atlas@0.26.0"];
      attempt("npm", ["install", "--prefix", ".peers", "--ignore-scripts", "--no-audit", "--no-fund", ...packages]);
    },
  },
};

/** Returns the versions of one language's peers, and installs them first if needed. Returns undefined on failure. */
function versions(name) {
  const host = HOSTS[name];
  if (!("versions" in host)) {
    const ask = () => output(host.command[0], [host.command[1], "versions"]);
    if (!ask()) host.install();
    host.versions = ask();
    console.log(`\n${host.versions ?? `The peers for ${name} could not be installed, and are left out.`}`);
  }
  return host.versions;
}

function printedBy(program, args) {
  const options = { cwd: root, encoding: "utf8", maxBuffer: 2 ** 28, env: { ...process.env, ...ONE_THREAD } };
  const { status, stdout, stderr } = spawnSync(program, args, options);
  if (status !== 0) throw new Error(`${args.join(" ")} failed: ${stderr}`);
  return JSON.parse(stdout);
}

/** Installs our wheel beside the Python peers, and returns a function that runs a script there. */
export function besidePythonPeers(wheel) {
  if (!versions("Python")) return undefined;
  installWheel(python, wheel);
  return (...args) => printedBy(python, args);
}

/** Returns a folder within the npm peers, for a peer that runs in the browser. */
export const nodePeerFolder = (path) => versions("Node") && join(folder, "node_modules", path);

/** Returns a function that runs a peer once, or undefined if the peer is not installed. */
export function peer(host, method, table, ...settings) {
  if (!versions(host)) return undefined;
  const [program, script] = HOSTS[host].command;
  return () => printedBy(program, [script, method, table.file, ...settings]);
}
