#!/usr/bin/env node
// Checks a lesson, and writes it as one HTML file, as a SCORM zip, or as both.

import { existsSync, readFileSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { dirname, extname, resolve, sep } from "node:path";
import { unescape as percentDecoded } from "node:querystring";
import { parseArgs } from "node:util";
import { checked, PLAYER_FILE, scormZip, singleLessonFile } from "../lib/lesson-command.js";

const USAGE = `Usage: topodrape-lesson LESSON.md [--html OUT.html] [--scorm OUT.zip]

Checks that every figure opens, and that every exercise fails as handed out and passes with its solution.
  --html OUT.html   Write one HTML file that works offline
  --scorm OUT.zip   Write a SCORM 1.2 package for Moodle, Canvas or Blackboard`;
const OPTIONS = { html: { type: "string" }, scorm: { type: "string" }, help: { type: "boolean", short: "h" } };
const WRITERS = { html: singleLessonFile, scorm: scormZip };
const IMAGE_TYPES = {
  ".png": "png",
  ".jpg": "jpeg",
  ".jpeg": "jpeg",
  ".gif": "gif",
  ".webp": "webp",
  ".svg": "svg+xml",
};

const realPath = (path) => (existsSync(path) ? realpathSync(path) : resolve(path));

/** A lesson may come from a stranger, so it can take in only the images in its own folder and below. */
function imageIn(folder, address) {
  const path = realPath(resolve(folder, percentDecoded(address)));
  const type = IMAGE_TYPES[extname(path).toLowerCase()];
  if (!type || !path.startsWith(folder + sep) || !existsSync(path)) return undefined;
  return `data:image/${type};base64,${readFileSync(path, "base64")}`;
}

/** A failed write leaves an earlier file as it was. */
function writeWhole(path, content) {
  const partial = `${path}.${process.pid}.partial`;
  writeFileSync(partial, content);
  renameSync(partial, path);
}

async function main() {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (values.help) return console.log(USAGE);
  if (positionals.length !== 1) throw new Error(`Name one lesson.\n\n${USAGE}`);
  const [source] = positionals;
  const outputs = Object.keys(WRITERS).filter((kind) => values[kind] !== undefined);
  const paths = [source, ...outputs.map((kind) => values[kind])].map(realPath);
  if (new Set(paths).size < paths.length)
    throw new Error("Each output needs a file of its own, apart from the lesson.");
  const lacking = paths.find((path) => !existsSync(path === paths[0] ? path : dirname(path)));
  if (lacking)
    throw new Error(lacking === paths[0] ? `There is no file ${source}.` : `There is no folder ${dirname(lacking)}.`);

  const { lesson, mistakes, notes } = await checked(readFileSync(source, "utf8"), (address) =>
    imageIn(dirname(paths[0]), address),
  );
  for (const { line, message } of notes) console.error(`${source}:${line}: note: ${message}`);
  for (const { line, message } of mistakes) console.error(`${source}:${line}: ${message}`);
  if (mistakes.length) throw new Error("The lesson has mistakes, so nothing was written.");
  const player = readFileSync(new URL(`../dist/${PLAYER_FILE}`, import.meta.url), "utf8");
  for (const kind of outputs) writeWhole(values[kind], WRITERS[kind](lesson, player));
  if (!outputs.length) console.log("The lesson has no mistakes. Add --html or --scorm to hand it out.");
}

await main().catch(({ message }) => {
  console.error(`error: ${message}`);
  process.exitCode = 1;
});
