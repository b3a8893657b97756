import { spawnSync } from "node:child_process";
import { join } from "node:path";

export const KNOTS = "tests/fixtures/lessons/knots.md";

export const lessonCommand = (...args) =>
  spawnSync(process.execPath, ["scripts/topodrape-lesson.js", ...args], { encoding: "utf8" });

/** Exports a lesson into a folder, and returns the paths of its two files. */
export function handedOut(lesson, folder) {
  const files = { html: join(folder, "lesson.html"), zip: join(folder, "lesson.zip") };
  const { status, stderr } = lessonCommand(lesson, "--html", files.html, "--scorm", files.zip);
  if (status !== 0) throw new Error(stderr);
  return files;
}
