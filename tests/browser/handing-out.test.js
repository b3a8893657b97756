// Tests a lesson that was handed out, on a platform and from disk.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { handedOut, KNOTS } from "../lesson-command.js";
import { button, downloaded, eventually, site, stage, visit } from "./harness.js";
import { clickWinner, launched, nextVisit, solveExercise } from "./platform.js";

const FIRST = { core: { student_id: "s1", student_name: "Student, First" } };
let files;

beforeAll(() => {
  files = handedOut(KNOTS, site.folder);
});

const launch = (cmi) => launched(readFileSync(files.zip), cmi);
const scoreOf = async (committed) => (await committed())?.core.score.raw;

test("a later visit never lowers a mark, even if the platform has lost the work", async () => {
  const { lesson, committed } = await launch({
    core: { ...FIRST.core, score: { raw: "50" }, lesson_status: "completed" },
  });
  await clickWinner(lesson);
  await lesson.getByText("2 of 8 points, saved. Your earlier mark of 50% stands.").waitFor();
  expect((await committed()).core).toMatchObject({ score: { raw: "50" }, lesson_status: "completed" });
  await solveExercise(lesson, "3");
  await eventually(() => scoreOf(committed)).toBe("87.5");
  await solveExercise(lesson, "0.4");
  expect(await scoreOf(committed)).toBe("87.5");
});

test("a miss, a hint and an unchecked answer come back on another computer", async () => {
  const first = await launch(FIRST);
  await first.lesson.getByText("0 of 8 points").waitFor();
  expect((await first.committed()).core).toMatchObject({ score: { raw: "" }, lesson_status: "incomplete" });
  await button(first.lesson, "Flat.").click();
  const units = await clickWinner(first.lesson, { wrongly: true });
  await button(first.lesson, "Show a hint").click();
  await first.lesson.locator("#parameter-width").fill("0.7");
  await first.page.keyboard.press("Enter");
  await button(first.lesson, "Start over").last().and(first.lesson.locator(".start-over")).waitFor();
  await first.page.evaluate(() => Object.assign(document.querySelector("iframe"), { src: "about:blank" }));
  await eventually(() => first.page.evaluate(() => window.API.isTerminated())).toBe(true);

  const { lesson } = await launch(nextVisit(await first.committed()));
  await lesson.getByText("The answer is: Folded.").waitFor();
  await lesson.getByText("Not quite.").waitFor();
  expect((await lesson.locator(".coordinates li").first().textContent()).match(/\d+/g).map(Number)).toEqual(units[0]);
  await lesson.getByText("Hint 1.").scrollIntoViewIfNeeded();
  await eventually(() => lesson.locator("#parameter-width").inputValue()).toBe("0.7");
});

test("a refused call is shown at once, the answers can be downloaded, and a retry delivers the mark", async () => {
  const { page, lesson, committed } = await launch(FIRST);
  await lesson.getByText("0 of 8 points, saved.").waitFor();
  await page.evaluate(() => Object.assign(window, { refuses: true }) && undefined);
  await button(lesson, "Folded.").click();
  await lesson.getByRole("alert").getByText("refused to store your work").waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), button(lesson, "Download my answers").click()]);
  const file = JSON.parse(readFileSync(await download.path(), "utf8"));
  expect([file.id, Object.values(file.answers)]).toEqual(["s1", [{ attempt: 0, answer: "1" }]]);
  await page.evaluate(() => Object.assign(window, { refuses: false }) && undefined);
  await button(lesson, "Try again").click();
  expect([await scoreOf(committed), await lesson.getByRole("alert").count()]).toEqual(["12.5", 0]);
});

test("a reset on the platform holds in the same browser, while work that the platform refused is sent again", async () => {
  const { page, lesson, committed, relaunch } = await launch(FIRST);
  await button(lesson, "Folded.").click();
  await lesson.getByText("1 of 8 points, saved.").waitFor();
  await relaunch(FIRST);
  await lesson.getByText("0 of 8 points, saved.").waitFor();
  await page.evaluate(() => Object.assign(window, { refuses: true }) && undefined);
  await clickWinner(lesson);
  await relaunch(FIRST);
  await lesson.getByText("2 of 8 points, saved.").waitFor();
  expect(await scoreOf(committed)).toBe("25");
});

test("a second tab neither undoes a solved task nor answers a question twice", async () => {
  site.intercept = ({ url }, response) =>
    url === "/lesson.html" && response.setHeader("content-type", "text/html").end(readFileSync(files.html));
  const first = await visit("lesson.html");
  await first.getByLabel("Your full name").fill("First Student");
  await first.keyboard.press("Enter");
  const second = await first.context().newPage();
  await second.goto(first.url());
  await second.locator(".coordinates").waitFor();
  await button(first, "Flat.").click();
  await clickWinner(first, { wrongly: true });
  await solveExercise(first, "3");
  await button(second, "Folded.").click();
  await clickWinner(second);
  await second.getByText("Not quite.").waitFor();
  await solveExercise(second, "0.4");
  await second.reload();
  await second.getByText("5 of 8 points").waitFor();
});

test("the HTML file works from disk with no network, and gives each name its own instances", async () => {
  const page = await visit(pathToFileURL(files.html).href, { offline: true });
  const start = async (name) => {
    await page.getByLabel("Your full name").fill(name);
    await page.keyboard.press("Enter");
  };
  await start("First Student");
  await stage(page.locator(".figure-block").nth(1)).waitFor();
  await page.locator("a[data-term]").first().click();
  await page.locator(".definition p").waitFor();
  await button(page, "Folded.").click();
  const units = await clickWinner(page);
  await solveExercise(page, "3");
  await page.reload();
  await page.getByText("8 of 8 points").waitFor();
  const file = await downloaded(page, "Download my answers");
  expect(file.length).toBeLessThan(1000);
  expect(JSON.parse(file)).toMatchObject({ name: "First Student", lesson: "Knots & folds, 1 < 2" });

  await button(page, "Not you?").click();
  await start("Second Student");
  await page.getByText("0 of 8 points").waitFor();
  expect(await clickWinner(page)).not.toEqual(units);
  await button(page, "Not you?").click();
  await start("  first   STUDENT ");
  await page.getByText("8 of 8 points").waitFor();
  expect(page.asked).toEqual([]);
});
