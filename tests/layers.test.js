// The layers of docs/architecture.md: a file may import from its own layer and from those after it.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";

const RUST = [
  "lib main testing wasm cli",
  "run",
  "algorithms analysis",
  "learner",
  "data parts",
  "params",
  "numeric error starter",
];
const WEB = ["app index thumbnails modules", "lab pages", "element export", "ui", "views", "engine content"];

const moduleOf = (path) => path.split(sep)[0].split(".")[0];
const rank = (layers, name) => layers.findIndex((layer) => layer.split(" ").includes(name));

function breaches(folder, ending, layers, importsOf) {
  const files = readdirSync(folder, { recursive: true }).filter(
    (name) => name.endsWith(ending) && !name.includes("tests"),
  );
  expect(files.length).toBeGreaterThan(20);
  return files.flatMap((file) => {
    const own = rank(layers, moduleOf(file));
    const imports = importsOf(readFileSync(join(folder, file), "utf8"), file);
    return imports.filter((name) => own < 0 || rank(layers, name) < own).map((name) => `${file} imports ${name}`);
  });
}

test("Rust imports point down the layers", () => {
  const importsOf = (text) =>
    [...text.split(/#\[cfg\(test\)\]\s+(?:pub )?mod \w+ \{/)[0].matchAll(/crate::(\w+)/g)].map(([, name]) => name);
  expect(breaches("src", ".rs", RUST, importsOf)).toEqual([]);
});

test("TypeScript imports point down the layers", () => {
  const importsOf = (text, file) =>
    [...text.matchAll(/(?:from |import\(?\s?)"(\.[^"]+)"/g)].map(([, path]) =>
      moduleOf(relative(".", join(dirname(file), path))),
    );
  expect(breaches("www", ".ts", WEB, importsOf)).toEqual([]);
});
