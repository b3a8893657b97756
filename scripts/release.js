// Lists the files of a built site, for the service worker.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";

export const SERVICE_WORKER = "service-worker.js";

/** The files that the lab, the lessons and the home page need. The rest are the gallery's pictures, the editor and the embed files. */
const ESSENTIAL = /^(index\.html$|icon\.svg$|assets\/(?!writing\/)|thumbnails\/(data|opening-poster)-)/;
/** The address of a script, a style sheet or the core, in an HTML attribute. */
const REFERENCE = /[\w/-]+\.(?:js|css|wasm)(?=")/g;

/** The modules that only a lecturer needs: the editor, the Markdown parser, the sanitizer and the lessons' Markdown. */
const FOR_WRITING = /node_modules\/(@codemirror|micromark|hast-util-sanitize)\/|www\/pages\/write\/.*\.ts$|\.md\?raw$/;

/** Puts a lecturer's scripts in a folder of their own, which an ordinary visit does not save. */
export const chunkFileName = ({ moduleIds }) =>
  `assets/${moduleIds.some((id) => FOR_WRITING.test(id.replaceAll(sep, "/"))) ? "writing/" : ""}[name]-[hash].js`;

const hash = (bytes) => createHash("sha256").update(bytes).digest("base64");

/** Returns a `ReleaseFile`, which www/offline/service-worker.ts declares. */
function describe(path, bytes) {
  const file = { hash: hash(bytes), size: bytes.length, isEssential: ESSENTIAL.test(path) };
  return path.endsWith(".html") ? { ...file, references: String(bytes).match(REFERENCE) } : file;
}

export function releaseIn(folder) {
  const isKept = (name) =>
    statSync(join(folder, name)).isFile() && name !== SERVICE_WORKER && !name.endsWith(".sha256");
  const names = readdirSync(folder, { recursive: true }).filter(isKept).sort();
  const paths = names.map((name) => name.replaceAll(sep, "/"));
  const files = Object.fromEntries(paths.map((path) => [path, describe(path, readFileSync(join(folder, path)))]));
  return { FILES: JSON.stringify(files), RELEASE: JSON.stringify(hash(JSON.stringify(files))) };
}
