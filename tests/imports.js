// Finds which file imports which, in TypeScript and in Rust. `sources` is always a Map from a path, written with
// forward slashes, to the file's text.

import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import ts from "typescript";

export function readSources(folder, ending) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(ending));
  return new Map(names.sort().map((name) => [name.replaceAll(sep, "/"), readFileSync(join(folder, name), "utf8")]));
}

/** Returns the shortest import cycle through `start`, if there is one. */
function circleThrough(graph, start) {
  const paths = [[start]];
  const seen = new Set();
  for (const path of paths) {
    for (const next of graph.get(path.at(-1)) ?? []) {
      if (next === start) return path;
      if (!seen.has(next)) paths.push([...path, next]);
      seen.add(next);
    }
  }
  return undefined;
}

/**
 * Returns import cycles, written as "a > b > a". Every file that is part of a cycle appears in at least one of them.
 */
export function circles(graph) {
  const named = new Set();
  const found = [];
  for (const file of graph.keys()) {
    const circle = named.has(file) ? undefined : circleThrough(graph, file);
    if (!circle) continue;
    for (const part of circle) named.add(part);
    found.push([...circle, file].join(" > "));
  }
  return found;
}

/** Type imports, lazy imports, re-exports and workers all count as imports. */
export function typeScriptImports(sources) {
  const graph = new Map();
  for (const [file, text] of sources) {
    const paths = ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName);
    const files = paths
      .filter((path) => path.startsWith("."))
      .map((path) => posix.join(posix.dirname(file), path).replace(/\.js(\?.*)?$/, ".ts"));
    graph.set(file, new Set(files));
  }
  return graph;
}

const COMMENT_OR_LITERAL = /\/\/.*|\/\*[\s\S]*?\*\/|\br(#*)"[\s\S]*?"\1|"(?:\\[\s\S]|[^"\\])*"|'(?:\\.|[^'\\])'/g;
const TEST_MODULE = /#\[cfg\((?:all\()?test\b[^\]]*\]\s*(?:pub(?:\(\w+\))?\s+)?mod\s+\w+\s*\{/;
const USE = /(\bpub(?:\([^)]*\))?\s+)?\buse\s+([^;]+);/g;
const PATH = /(?<![\w:])\w+(?:::\w+)+/g;

const isTestFile = (file) => /(^|[/_])(tests|testing)(\/|\.rs$)/.test(file);

/** Returns Rust source text without its comments, literals and test modules. */
function rustCode(text) {
  let code = text.replace(COMMENT_OR_LITERAL, " ");
  for (let match = TEST_MODULE.exec(code); match; match = TEST_MODULE.exec(code)) {
    let end = match.index + match[0].length;
    for (let depth = 1; depth > 0 && end < code.length; end++) {
      if (code[end] === "{") depth++;
      if (code[end] === "}") depth--;
    }
    code = code.slice(0, match.index) + code.slice(end);
  }
  return code;
}

/** Returns each leaf of a `use` tree, as its full path and the name that it brings into scope. */
function useLeaves(tree) {
  const innermost = /([\w$:]*)\{([^{}]*)\}/;
  const spread = (_, prefix, items) =>
    items
      .split(",")
      .filter(Boolean)
      .map((item) => prefix + item)
      .join();
  let flat = tree.replace(/\s+as\s+/g, "=").replace(/\s/g, "");
  while (innermost.test(flat)) flat = flat.replace(innermost, spread);
  return flat.split(",").map((leaf) => {
    const [written, alias] = leaf.replace("$", "").split("=");
    const path = written.replace(/::self$/, "").split("::");
    return { path, name: alias ?? path.at(-1) };
  });
}

function rustModule(file, text) {
  const code = rustCode(text);
  const uses = [...code.matchAll(USE)].flatMap(([, visibility, tree]) =>
    useLeaves(tree).map((leaf) => ({ ...leaf, isPublic: visibility !== undefined })),
  );
  const body = code.replace(USE, "");
  const inlinePaths = [...body.matchAll(PATH)].map(([path]) => path.split("::"));
  const id = `crate/${file}`.replace(/(\/mod|(?<=^crate)\/lib)?\.rs$/, "");
  return { id, file, uses, body, inlinePaths };
}

const defines = (module, name) =>
  new RegExp(`(?<!')\\b(fn|struct|enum|trait|type|const|static|macro_rules!)\\s+${name}\\b`).test(module.body);

/**
 * Returns the module that defines the item at `path`, as seen from `module`. Returns undefined for another crate's
 * item.
 */
function definingModule(modules, module, path, followed = new Set()) {
  const [name, ...rest] = path;
  if (name === undefined || name === "*") return module;
  const named = { crate: "crate", self: module.id, super: posix.dirname(module.id) };
  const inner = modules.get(Object.hasOwn(named, name) ? named[name] : `${module.id}/${name}`);
  if (inner) return definingModule(modules, inner, rest, followed) ?? inner;
  if (defines(module, name)) return module;
  for (const use of module.uses) {
    if (followed.has(use) || (use.name !== name && use.name !== "*")) continue;
    const further = new Set([...followed, use]);
    if (use.name === name) return definingModule(modules, module, [...use.path, ...rest], further);
    const behindGlob = definingModule(modules, module, [...use.path.slice(0, -1), ...path], further);
    if (behindGlob && defines(behindGlob, name)) return behindGlob;
  }
  return undefined;
}

/** A `mod` declaration does not count as an import. A re-export counts only if the file itself uses the name. */
export function rustImports(sources) {
  const parsed = [...sources].filter(([file]) => !isTestFile(file)).map(([file, text]) => rustModule(file, text));
  const modules = new Map(parsed.map((module) => [module.id, module]));
  const graph = new Map();
  for (const module of parsed) {
    const isUsed = ({ name, isPublic }) => !isPublic || module.body.split(/\W+/).includes(name);
    const paths = [...module.uses.filter(isUsed).map(({ path }) => path), ...module.inlinePaths];
    const files = paths.map((path) => definingModule(modules, module, path)?.file);
    graph.set(module.file, new Set(files.filter((file) => file && file !== module.file)));
  }
  return graph;
}
