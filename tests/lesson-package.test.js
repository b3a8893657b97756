// Tests the command topodrape-lesson, and the files that it writes.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { validateXML } from "xmllint-wasm";
import { exerciseSeeds } from "../www/lesson/marks/seeds.ts";
import { MOST_TASKS } from "../www/lesson/package/check.ts";
import { lessonInPage } from "../www/lesson/package/page.ts";
import { MOST_SUSPEND_CHARACTERS, packed, unpacked } from "../www/standalone/suspend-data.ts";
import { temporaryFolder } from "./folder.js";
import { handedOut, KNOTS, lessonCommand } from "./lesson-command.js";

const knots = readFileSync(KNOTS, "utf8");

function written(markdown, folder = temporaryFolder()) {
  writeFileSync(join(folder, "lesson.md"), markdown);
  return join(folder, "lesson.md");
}

function schemaErrors(manifest) {
  const file = (fileName) => ({ fileName, contents: readFileSync(`tests/fixtures/scorm-schema/${fileName}`, "utf8") });
  const preload = ["imscp_rootv1p1p2.xsd", "ims_xml.xsd"].map(file);
  return validateXML({
    xml: [{ fileName: "imsmanifest.xml", contents: manifest }],
    schema: [file("adlcp_rootv1p2.xsd")],
    preload,
  });
}

test("both files hold the program once and no solution, and the manifest follows the official schema", async () => {
  const { html, zip } = handedOut(KNOTS, temporaryFolder());
  const page = readFileSync(html, "utf8");
  const files = Object.fromEntries(
    Object.entries(unzipSync(readFileSync(zip))).map(([name, bytes]) => [name, strFromU8(bytes)]),
  );
  const player = readFileSync("dist/lesson-player.js", "utf8");
  expect(Object.keys(files)).toEqual(["imsmanifest.xml", "index.html", "lesson-player.js"]);
  expect(page.length).toBeLessThan(1.1 * player.length);
  expect(player.match(/data:application\/wasm/g)).toHaveLength(1);
  for (const text of [page, ...Object.values(files)]) expect(text.includes("width=3.125")).toBe(false);
  const manifest = files["imsmanifest.xml"];
  expect(await schemaErrors(manifest)).toMatchObject({ valid: true });
  expect(await schemaErrors(manifest.replace('"sco"', '"SCO"'))).toMatchObject({ valid: false });
  expect(manifest).not.toContain("masteryscore");

  const exercise = lessonInPage(page).blocks.at(-1);
  const draws = ["a", "b", "c", "d", "e", "f"].map((student) => exerciseSeeds(`id ${student}`, exercise, 3));
  expect(exercise.fairSeeds).toEqual(expect.arrayContaining(draws.flat()));
  expect(new Set(draws.map(String)).size).toBeGreaterThan(4);
});

test.each([
  ["solution: width=3.125", "solution: width=0.31", /lesson.md:33: The solution meets the goal on 0 of 3 seeds/],
  ["solution: width=3.125", "solution: rows=2", /:33: The solution changes “rows”/],
  ["solution: width=3.125\n", "", /:29: This exercise needs a line/],
  ["steps=2000&width=0.3", "steps=2000&width=3", /:29: This exercise already meets its goal/],
  ["steps=500\ntitle", "stepz=500\ntitle", /:6: "stepz" is not a key/],
  ["ask: winner", "ask: loser", /:25: ask cannot be "loser"/],
  ["data=iris", "data=table", /:1[01]: .*table/],
  ["# Knots & folds, 1 < 2", "", /:1: The lesson needs a title/],
])("with %j replaced by %j, nothing is written", (before, after, message) => {
  const folder = temporaryFolder();
  const { status, stderr } = lessonCommand(
    written(knots.replace(before, after), folder),
    "--html",
    join(folder, "out.html"),
  );
  expect([status, stderr, readdirSync(folder)]).toEqual([1, expect.stringMatching(message), ["lesson.md"]]);
});

test("a lesson saved on Windows gives the same file", () => {
  const pageOf = (markdown) => readFileSync(handedOut(written(markdown), temporaryFolder()).html, "utf8");
  expect(lessonInPage(pageOf(`\uFEFF${knots.replaceAll("\n", "\r\n")}`))).toEqual(lessonInPage(pageOf(knots)));
});

test("the command takes in the images of the lesson's folder, and no other file", () => {
  const outer = temporaryFolder();
  const folder = join(outer, "course");
  mkdirSync(folder);
  for (const path of [join(folder, "my plot.png"), join(outer, "private.png"), join(folder, "marks.csv")])
    writeFileSync(path, "x");
  const { html } = handedOut(written("# A\n\n![a](my%20plot.png)", folder), outer);
  expect(readFileSync(html, "utf8").includes("data:image/png;base64,eA==")).toBe(true);
  for (const address of ["../private.png", "marks.csv", "https://example.org/a.png"])
    expect(lessonCommand(written(`# A\n\n![a](${address})`, folder)).stderr).toMatch(/:3: The image/);
});

test("the command never writes over its lesson", () => {
  const lesson = written(knots);
  expect(lessonCommand(lesson, "--html", lesson).status).toBe(1);
  expect(lessonCommand(`${lesson}x`).stderr).toContain("There is no file");
  expect([readFileSync(lesson, "utf8"), existsSync(`${lesson}x`)]).toEqual([knots, false]);
});

/** A text that cannot be compressed. */
const noise = (seed, length) =>
  createHash("shake256", { outputLength: length }).update(String(seed)).digest("base64").slice(0, length);

function tasksOf(count, length) {
  const task = (at) => ({
    isDone: true,
    hints: 3,
    attempt: at,
    answer: noise(at, length),
    solved: { attempt: at, answer: noise(-at - 1, length) },
  });
  return Object.fromEntries(Array.from({ length: count }, (_, at) => [noise(at + 0.5, 7), task(at)]));
}

test("the work on 30 tasks fits a platform whole", () => {
  const tasks = tasksOf(30, 40);
  expect(packed(tasks).length).toBeLessThanOrEqual(MOST_SUSPEND_CHARACTERS);
  expect(unpacked(packed(tasks))).toEqual(tasks);
});

test.each([
  [30, 900],
  [MOST_TASKS, 12],
])("%i tasks with answers of %i characters fit a platform, and stay solved", (count, length) => {
  const data = packed(tasksOf(count, length));
  expect(data.length).toBeLessThanOrEqual(MOST_SUSPEND_CHARACTERS);
  expect(Object.values(unpacked(data)).filter(({ solved }) => solved)).toHaveLength(count);
});
