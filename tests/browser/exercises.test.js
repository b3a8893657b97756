// Tests exercises, number fields and compared runs, in the way that students and lecturers use them.

import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { PROGRAM } from "../cli.js";
import { button, eventually, FULL_SPEED, field, stepText, type, visit } from "./harness.js";

const TASK = "algorithm=som&steps=5000&width=1&goal=folded_share%3D0&goal_passes=9&may_change=width,rate";

test("one click checks what was just typed, and the work survives a reload and another lesson", async () => {
  const page = await visit("#/lessons/tangles");
  const exercise = page.locator('topodrape-figure[preset*="may_change=width"]');
  const task = await exercise.getAttribute("preset");
  const answer = async () => {
    await exercise.scrollIntoViewIfNeeded();
    await exercise.getByText("Solved").waitFor();
    expect(await field(exercise, "width").inputValue()).toBe("5");
    return exercise.getByLabel("Your answer").inputValue();
  };
  await exercise.scrollIntoViewIfNeeded();
  await field(exercise, "width").fill("5");
  await button(exercise, "Check").click();
  const link = await answer();
  expect(execFileSync(PROGRAM, ["check", task, link], { encoding: "utf8" })).toMatch(/^pass/);
  await page.reload();
  expect(await answer()).toBe(link);
  await page.getByRole("link", { name: /^Next/ }).click();
  await page.getByText("Lesson 6 of").waitFor();
  await page.getByRole("link", { name: /^Previous/ }).click();
  await page.getByText("Lesson 5 of").waitFor();
  expect(await answer()).toBe(link);
  await button(exercise, "Start over").click();
  await eventually(() => field(exercise, "width").inputValue()).toBe("1");
});

test("an exercise works where the storage throws", async () => {
  const page = await visit("#/gallery");
  await page.evaluate(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Forbidden", "SecurityError");
      },
    }),
  );
  await page.evaluate((task) => location.assign(`#${task}`), TASK);
  await field(page, "width").fill("5");
  await button(page, "Check").click();
  await page.getByText("Solved").waitFor();
});

test("a number field keeps its text, its focus and its error while the run plays and reopens", async () => {
  const page = await visit(`#${TASK}&speed=10`);
  await type(page, "rate", "7");
  await page.getByText('rate cannot be "7"').waitFor();
  await type(page, "width", "2");
  await button(page, "Start over").waitFor();
  expect(await field(page, "rate").inputValue()).toBe("7");
  await page.getByText('rate cannot be "7"').waitFor();
  await button(page, "Dismiss").click();
  await eventually(() => field(page, "rate").inputValue()).toBe("0.1");

  await button(page, "Edit…").click();
  await page.getByText("Make it an exercise").click();
  await field(page, "goal_steps").fill("25");
  const step = await stepText(page);
  await eventually(() => stepText(page)).not.toBe(step);
  await page.keyboard.type("00\n");
  await page.getByText("after 2,500 samples").waitFor();
});

test("a run that is added after a removal gets the selected tab", async () => {
  const page = await visit(`#algorithm=som&steps=500&b.algorithm=kmer&c.algorithm=lde&${FULL_SPEED}`);
  const method = page.getByLabel("Method", { exact: true });
  await page.getByText("Run B", { exact: true }).click();
  await button(page, "Remove run B").click();
  await eventually(() => method.inputValue()).toBe("lde");
  await page.getByText("Compare and sweep").click();
  await button(page, "Add a run to compare").click();
  await button(page, "Remove run C").waitFor();
  expect(await method.inputValue()).toBe("som");
});
