// Tests the page on which a lecturer replays a class's answer files.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { handedOut } from "../lesson-command.js";
import { button, downloaded, eventually, site, visit } from "./harness.js";
import { clickWinner, solveExercise } from "./platform.js";

/** The exported lesson wrote the answer files in this folder. Later releases must mark them the same, so never remake them. */
const KEPT = "tests/fixtures/lessons/marked";
const kept = (name) => readFileSync(`${KEPT}/${name}`);

async function drop(page, files) {
  await page.locator(".drop-zone").waitFor();
  const encoded = Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString("base64")]);
  await page.evaluate((encoded) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of encoded)
      dataTransfer.items.add(new File([Uint8Array.from(atob(text), (it) => it.charCodeAt(0))], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, encoded);
}

const linesOf = async (page, selector) =>
  (await page.locator(selector).allTextContents()).map((text) => text.replace(/\s+/g, " ").trim());
const rowsOf = async (page, part = "tbody") =>
  (await page.locator(`${part} tr`).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());

test("the replay agrees with the students' pages, from the Markdown, the HTML file and the SCORM zip", async () => {
  const { html, zip } = handedOut(`${KEPT}/lesson.md`, site.folder);
  const student = await visit(pathToFileURL(html).href);
  const work = async (name, choice, wrongly, width, points) => {
    await student.getByLabel("Your full name").fill(name);
    await student.keyboard.press("Enter");
    await button(student, choice).click();
    await clickWinner(student, { wrongly });
    await solveExercise(student, width);
    await student.getByText(`${points} of 8 points`).waitFor();
    const file = await downloaded(student, "Download my answers");
    await button(student, "Not you?").click();
    return file;
  };
  const first = await work("First Student", "Flat.", false, "3", 7);
  const second = await work("Second Student", "Folded.", true, "0.31", 1);
  const page = await visit("#/marks");
  for (const lesson of [`${KEPT}/lesson.md`, html, zip]) {
    await drop(page, { "first.json": first });
    await drop(page, { "second.json": second, [lesson]: readFileSync(lesson) });
    await eventually(() => rowsOf(page)).toEqual([
      "First Student 0 2 1 try 5 7 87.5%",
      "Second Student 1 0 1 try 0 1 12.5%",
    ]);
    await button(page, "Start over").click();
  }
  await drop(page, { "edited.html": readFileSync(html, "utf8").replace('"points":5', '"points":"5"') });
  await page.getByText("The lesson in this file is damaged.").waitFor();
});

test("the kept answer files get their marks, here against the editor's draft", async () => {
  const page = await visit("#/marks");
  await page.evaluate((it) => localStorage.setItem("topodrape draft", JSON.stringify(it)), `${kept("lesson.md")}`);
  await drop(page, { "first.json": kept("first.answers.json"), "second.json": kept("second.answers.json") });
  await button(page, "Use the lesson in the editor").click();
  await eventually(() => rowsOf(page, "tfoot")).toEqual(["Solved by 50% 50% 50% 50% mean mark"]);
  expect(`${await downloaded(page, "Download the CSV")}`).toBe(
    "\ufeffName,Task 1,Task 2,Task 3,Points,Percent,Tries at task 2,Remarks\n" +
      "First Student,0,2,5,7,87.5,1,\nSecond Student,1,0,0,1,12.5,1,\n",
  );
});

test("copied and edited answers earn nothing, and a file that gets no mark is named with its cause", async () => {
  const first = JSON.parse(kept("first.answers.json"));
  const exercise = Object.keys(first.answers).at(-1);
  const edited = (changes) => strToU8(JSON.stringify({ ...first, ...changes }));
  const answering = (name, answer) => edited({ name, answers: { [exercise]: { attempt: 0, answer } } });
  const submissions = zipSync({
    "a/answers.json": edited({}),
    "a/earlier.json": edited({ name: "first  student", answers: {} }),
    "b/own.zip": zipSync({ "answers.json": edited({ name: "Neighbor" }) }),
    "c/answers.json": answering("Goal", "goal=folded_share<=1"),
    "d/answers.json": answering("Key", "width=3&start=pca"),
    "e/answers.json": edited({ name: "=HYPERLINK(1)", id: "s5", answers: {} }),
    "cut.json": edited({}).slice(0, 90),
    "hollow.json": edited({ answers: 5 }),
    "large.json": new Uint8Array(2_000_001),
    "other.json": edited({ lesson: "Another" }),
    "old.json": edited({ answers: { gone: { attempt: 0, answer: "1" } } }),
    "mine.md": kept("lesson.md"),
    "__MACOSX/._cut.json": strToU8("x"),
  });
  const page = await visit("#/marks");
  await drop(page, { "class.zip": submissions, "broken.zip": "PK", "lesson.md": kept("lesson.md") });
  await page.locator("tfoot").waitFor();
  expect(await rowsOf(page)).toEqual([
    "=HYPERLINK(1) s5 – no answer – no answer – no answer 0 0%",
    "First Student 0 2 1 try 5 7 87.5%",
    "Goal – no answer – no answer 0 not judged 0 0%",
    "Key – no answer – no answer 0 not judged 0 0%",
    "Neighbor 0 0 1 try 5 5 62.5%",
  ]);
  const matching = (...patterns) => patterns.map((it) => expect.stringMatching(it));
  expect(await linesOf(page, ".remarks li")).toEqual(matching(/2 files.*a\/answers/, /^Goal.*“goal”/, /^Key.*start/));
  expect(await linesOf(page, ".refusals li")).toEqual(
    matching(
      /large.json.*too large/,
      /cut.json.*incomplete/,
      /hollow.json.*damaged/,
      /mine.md.*not an answer file/,
      /broken.zip.*damaged/,
      /other.json.*another lesson/,
      /old.json.*another version/,
    ),
  );
  expect(`${await downloaded(page, "Download the CSV")}`).toContain("\n'=HYPERLINK(1),s5,0,0,0,0,0,0,\n");
});
