// Enforces the layers of docs/architecture.md. A file may import from its own layer and from the layers listed after
// it, and imports must not form a cycle.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";
import { circles, readSources, rustImports, typeScriptImports } from "./imports.js";

const RUST = [
  "lib main testing wasm cli",
  "api",
  "protocol saved",
  "run by_hand",
  "preset export",
  "algorithms analysis",
  "map learner",
  "model",
  "lattice embedding formula",
  "data",
  "table",
  "params",
  "numeric note error json",
];
const WEB = [
  "app address offline element-in-node embed index thumbnails link-preview opening modules standalone lesson-command notebook",
  "lab pages",
  "lesson",
  "element export",
  "ui",
  "views",
  "engine content",
];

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

/** Rust source without its tests and its comments, whose links may point anywhere. */
const codeOf = (text) => text.split(/#\[cfg\(test\)\]\s+(?:pub )?mod \w+ \{/)[0].replace(/^\s*\/\/.*$/gm, "");

test("Rust imports point down the layers", () => {
  const importsOf = (text) => [...codeOf(text).matchAll(/crate::(\w+)/g)].map(([, name]) => name);
  expect(breaches("src", ".rs", RUST, importsOf)).toEqual([]);
});

test("TypeScript imports point down the layers", () => {
  const importsOf = (text, file) =>
    [...text.matchAll(/(?:from |import\(?\s?)"(?!\.\.\/\.\.\/docs\/|\.\.\/index\.html)(\.[^"]+)"/g)].map(([, path]) =>
      moduleOf(relative(".", join(dirname(file), path))),
    );
  expect(breaches("www", ".ts", WEB, importsOf)).toEqual([]);
});

test("no TypeScript files import each other in a circle", () => {
  expect(circles(typeScriptImports(readSources("www", ".ts")))).toEqual([]);
});

test("no Rust files import each other in a circle", () => {
  expect(circles(rustImports(readSources("src", ".rs")))).toEqual([]);
});

const sources = (files) => new Map(Object.entries(files));

test("a TypeScript circle is found through types, lazy imports and re-exports", () => {
  const files = {
    "a.ts": 'import type { B } from "./deep/b.js";',
    "deep/b.ts": 'const load = () => import("../c.js");',
    "c.ts": 'export { a } from "./a.js";',
    "d.ts": 'import "./a.js";',
  };
  expect(circles(typeScriptImports(sources(files)))).toEqual(["a.ts > deep/b.ts > c.ts > a.ts"]);
  expect(circles(typeScriptImports(sources({ ...files, "c.ts": '// import "./a.js";' })))).toEqual([]);
});

const CRATE = {
  "lib.rs": "mod shapes; mod user;",
  "shapes/mod.rs": "mod ring; pub mod square; pub use ring::Ring; pub use self::square::*; pub struct Shape;",
  "shapes/ring.rs": "use super::Shape; pub struct Ring;",
  "shapes/square.rs": "pub struct Square;",
  "user.rs": "",
};

test.each([
  ["use crate::shapes::Shape;", ["shapes/mod.rs"]],
  ["use crate::shapes::Ring;", ["shapes/ring.rs"]],
  ["use crate::shapes::Square;", ["shapes/square.rs"]],
  ["use crate::{shapes::{square::{Square}, Ring as Round,}};", ["shapes/square.rs", "shapes/ring.rs"]],
  ["use crate::shapes::{self}; fn f() { shapes::square::Square::new() }", ["shapes/mod.rs", "shapes/square.rs"]],
  ["fn f() -> super::shapes::Ring {}", ["shapes/ring.rs"]],
  ['use std::rc::Rc; // crate::shapes::Ring\nconst A: &str = "crate::shapes::Ring";', []],
  ["#[cfg(test)] mod tests { fn f() { '}' } use crate::shapes::Ring; } use crate::shapes::Shape;", ["shapes/mod.rs"]],
])("the Rust text %j imports %j", (text, files) => {
  expect([...rustImports(sources({ ...CRATE, "user.rs": text })).get("user.rs")]).toEqual(files);
});

test("a Rust circle is found once a parent uses the child that uses it", () => {
  const withParent = (text) =>
    circles(rustImports(sources({ ...CRATE, "shapes/mod.rs": CRATE["shapes/mod.rs"] + text })));
  const circle = ["shapes/mod.rs > shapes/ring.rs > shapes/mod.rs"];
  expect(withParent("")).toEqual([]);
  expect(withParent("fn f() -> Ring {}")).toEqual(circle);
  expect(withParent("fn f() { ring::draw() }")).toEqual(circle);
});
