import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { leftOut } from "../scripts/browsers.js";
import { markdown } from "../scripts/markdown.js";
import { isSupportedNode } from "../scripts/node-version.js";
import { temporaryFolder } from "./folder.js";

afterEach(() => vi.unstubAllEnvs());

test("the Node versions that pass are those of `engines`", () => {
  expect(JSON.parse(readFileSync("package.json", "utf8")).engines.node).toBe("^20.19 || >=22.12");
  const versions = ["18.20.8", "20.18.3", "20.19.0", "21.7.3", "22.11.0", "22.12.0", "23.0.0", "24.1.0"];
  expect(versions.filter(isSupportedNode)).toEqual(["20.19.0", "22.12.0", "23.0.0", "24.1.0"]);
});

test("a task under Node 22.11 stops at once, with one line", () => {
  const pretend = 'data:text/javascript,Object.defineProperty(process.versions, "node", { value: "22.11.0" })';
  const task = spawnSync(process.execPath, ["--import", pretend, "scripts/tasks.js", "build"], { encoding: "utf8" });
  expect(task.status).toBe(1);
  expect(task.stderr).toBe("Topodrape needs Node 20.19 to 20.x, or 22.12 or later. This is 22.11.0.\n");
});

test("lessons and notes come out the same with either line end", () => {
  const names = readdirSync("www/content", { recursive: true }).filter((name) => name.endsWith(".md"));
  expect(names.length).toBeGreaterThan(0);
  for (const name of names) {
    const text = readFileSync(join("www/content", name), "utf8");
    const id = name.startsWith("notes") ? name : `${name}?${name === "glossary.md" ? "glossary" : "lesson"}`;
    const expected = markdown.transform(text, id);
    expect(expected).toMatch(/^export default /);
    expect(markdown.transform(text.replaceAll("\n", "\r\n"), id), id).toBe(expected);
  }
});

test("a checkout that asks for CRLF gets the same bytes", () => {
  const folder = temporaryFolder();
  const files = ["www/content/home.md", "data/iris.csv", "tests/fixtures/penguins.csv", ".ci/run"];
  execFileSync("git", ["-c", "core.autocrlf=true", "checkout-index", `--prefix=${folder}/`, ...files]);
  for (const file of files) expect(readFileSync(join(folder, file), "utf8"), file).not.toContain("\r");
});

test("browsers that the machine lacks are named", () => {
  vi.stubEnv("PATH", temporaryFolder());
  vi.stubEnv("CHROME_BIN", "chrome");
  vi.stubEnv("FIREFOX_BIN", "");
  expect(leftOut()).toEqual([expect.stringContaining("skipped Firefox"), expect.stringContaining("skipped WebKit")]);
});
