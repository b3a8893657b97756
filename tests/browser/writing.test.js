// Tests the lesson editor as a lecturer uses it.

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { button, downloaded, eventually, giveFile, PHONE, site, stage, type, visit } from "./harness.js";
import { clickWinner, launched, nextVisit, solveExercise } from "./platform.js";

const KNOTS = readFileSync("tests/fixtures/lessons/knots.md", "utf8");
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const CALM = { reducedMotion: "reduce" };

const preview = (page) => page.getByRole("region", { name: "Preview" });
const draftOf = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("topodrape draft")));
const mistakes = (page) => page.locator(".text .by-line b").allTextContents();

async function insert(page, label, words) {
  await page.locator(".insert summary").click();
  await page.getByRole("button", { name: new RegExp(`^${label} `) }).click();
  if (words) await page.keyboard.insertText(words);
}

async function replaceText(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.insertText(text);
}

async function editorWith(text, options = CALM) {
  const page = await visit("#/write", options);
  await replaceText(page, text);
  return page;
}

async function secondTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(`${site.url}#/write`);
  await tab.locator(".cm-line").first().waitFor();
  return tab;
}

async function drop(page, name, mimeType, base64) {
  const dataTransfer = await page.evaluateHandle(
    ([name, type, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))], name, { type }));
      return transfer;
    },
    [name, mimeType, base64],
  );
  await page.locator(".write").dispatchEvent("drop", { dataTransfer });
}

test("a lesson is written and exported, two students take it on a platform, and both scores arrive", async () => {
  const page = await visit("#/write", CALM);
  await insert(page, "Formula", "\\eta");
  await insert(page, "Figure", "The second figure");
  await insert(page, "Story stop", "The start.");
  await insert(page, "Story stop", "The end.");
  for (const label of ["Prediction", "Step by hand", "Exercise"]) await insert(page, label);
  await insert(page, "Hint", "Widen the neighborhood.");
  // The exercise is shown anew once the preview has the words of its hint.
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText("\nThat is all.");
  await preview(page).getByText("That is all.").waitFor();
  await solveExercise(preview(page), "3.25");
  await button(page, "Use these values as the solution").click();
  await eventually(() => draftOf(page)).toContain(
    "solution: width=3.25\npoints: 2\nhint: Widen the neighborhood.\n```",
  );
  expect([await mistakes(page), await page.locator(".figure-block").count()]).toEqual([[], 2]);
  await button(page, "Export…").click();
  await page.getByText("It has 3 tasks and 4 points.").waitFor();
  await page.getByText("it is not for students").waitFor();
  const file = String(await downloaded(page, "Download the HTML file"));
  expect([file.includes("The second figure".replaceAll(" ", "%20")), file.includes("width=3.25")]).toEqual([
    true,
    false,
  ]);
  const zip = await downloaded(page, "Download the SCORM zip");
  await page.close();

  const launch = (cmi) => launched(zip, cmi, CALM);
  const scoreOf = async ({ committed }) => (await committed())?.core.score.raw;
  const first = await launch({ core: { student_id: "s1", student_name: "Student, First" } });
  const firstUnits = await clickWinner(first.lesson);
  await eventually(() => scoreOf(first)).toBe("25");
  await first.page.evaluate(() => Object.assign(document.querySelector("iframe"), { src: "about:blank" }));
  await eventually(() => first.page.evaluate(() => window.API.isTerminated())).toBe(true);

  const second = await launch({ core: { student_id: "s2", student_name: "Student, Second" } });
  await button(second.lesson, "The lattice will end flat.").click();
  expect(await clickWinner(second.lesson)).not.toEqual(firstUnits);
  const secondSeeds = await solveExercise(second.lesson, "3.25");
  await eventually(() => scoreOf(second)).toBe("75");

  const resumed = await launch(nextVisit(await first.committed()));
  await resumed.lesson.getByText("1 of 4 points").waitFor();
  await button(resumed.lesson, "The twist will stay.").click();
  expect(await solveExercise(resumed.lesson, "3.25")).not.toEqual(secondSeeds);
  await eventually(() => scoreOf(resumed)).toBe("100");
});

test("typing leaves the other figures and the scroll position alone, and mistakes show at their lines", async () => {
  const page = await editorWith(KNOTS);
  const figure = page.locator(".exercise-block topodrape-figure");
  await figure.scrollIntoViewIfNeeded();
  await stage(figure).waitFor();
  await figure.evaluate((it) => it.seek(700));
  const placeOf = () => figure.evaluate((it) => [it.step, Math.round(it.getBoundingClientRect().top)]);
  const before = await placeOf();
  await replaceText(page, KNOTS.replace("Why does", "A [[nonsense]].\n\nWhy does").replace("at=end", "at=soon"));
  await eventually(() => mistakes(page)).toEqual(["Line 3", "Line 15"]);
  expect(await page.locator(".cm-lint-marker-error").count()).toBe(2);
  const after = await placeOf();
  expect(after[0]).toBe(700);
  expect(Math.abs(after[1] - before[1])).toBeLessThanOrEqual(1);

  await replaceText(page, KNOTS.replace("width=3.125", "width=0.31"));
  await button(page, "Export…").click();
  await page
    .locator("dialog")
    .getByRole("button", { name: /^Line 33 The solution meets the goal on 0/ })
    .click();
  expect(await mistakes(page)).toEqual(["Line 33"]);
});

test("a long check can be canceled, and the editor works on", async () => {
  const page = await editorWith(KNOTS.replace("steps=2000&", "steps=900000000&"));
  await button(page, "Export…").click();
  await page.getByText("Checking block 5 of 5").waitFor();
  await button(page, "Cancel").click();
  await replaceText(page, "# Short\n\n```figure\nalgorithm=none\n```");
  await eventually(() => mistakes(page)).toEqual(["Line 4"]);
});

test("the draft survives a reload, a second tab and a new start", async () => {
  const page = await editorWith("# Mine\n\nOne.");
  const tab = await secondTab(page);
  await tab.locator(".cm-content").focus();
  await tab.keyboard.type(" Two.");
  await preview(page).getByText("One. Two.").waitFor();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type(" Three.");
  await preview(tab).getByText("One. Two. Three.").waitFor();
  await tab.close();

  await page.goto(`${site.url}#/lessons/tangles`);
  await page.getByRole("link", { name: "Make this lesson your own" }).click();
  await eventually(() => draftOf(page)).toBe(readFileSync("www/content/lessons/05-tangles.md", "utf8"));
  await replaceText(page, "# Changed");
  await page.reload();
  await preview(page).getByRole("heading", { name: "Changed" }).waitFor();
  await drop(page, "dropped.md", "", btoa("# Dropped\r\n"));
  await preview(page).getByRole("heading", { name: "Dropped" }).waitFor();
  await button(page, "Bring it back").click();
  await eventually(() => draftOf(page)).toBe("# Changed");
  await button(page, "New…").click();
  await page.getByRole("button", { name: /^Mine/ }).click();
  expect(String(await downloaded(page, "Save"))).toBe("# Mine\n\nOne. Two. Three.");
});

test("a text that this tab never saw is set aside, and a full storage is reported at once", async () => {
  const page = await editorWith("# Mine");
  await page.evaluate(() => localStorage.setItem("topodrape draft", '"# Unseen"'));
  await page.keyboard.type("!");
  await page.getByText("Another tab changed the draft").waitFor();
  expect(await page.evaluate(() => localStorage.getItem("topodrape earlier drafts"))).toContain("# Unseen");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await page.keyboard.type("?");
  await page.getByRole("alert").getByText("storage is full or forbidden").waitFor();
  await button(page, "New…").click();
  expect(String(await downloaded(page, "Blank page"))).toBe("# Mine!?");
});

test("a figure comes back from the lab into its own block, although the draft was edited meanwhile", async () => {
  const page = await editorWith(KNOTS);
  await page.locator(".prediction-block").getByRole("link", { name: "Change in the lab" }).click();
  await type(page, "rows", "7");
  await eventually(() => page.url()).toContain("rows=7");
  await page.reload();
  const tab = await secondTab(page);
  const edited = KNOTS.replace("```figure", "```figure\nalgorithm=kmeans\n```\n\n```figure").replace(
    "Flat.",
    "Smooth.",
  );
  await replaceText(tab, edited);
  await tab.close();
  await button(page, "Put it back in my lesson").click();
  await page.getByText("has your changes from the lab").waitFor();
  const [before, after] = [edited, await draftOf(page)].map((text) => text.split("\n"));
  expect(after.filter((line, at) => line !== before[at])).toEqual([expect.stringMatching(/^algorithm=som&.*rows=7/)]);

  await page.locator(".exercise-block").getByRole("link", { name: "Change in the lab" }).click();
  await type(page, "width", "0.4");
  await eventually(() => page.url()).toContain("width=0.4");
  await button(page, "Leave the exercise").click();
  await type(page, "rows", "4");
  await button(page, "Put it back in my lesson").click();
  await eventually(() => draftOf(page)).toMatch(
    /rows=4&.*width=0.4.*goal_seeds=3&may_change=width\ngoal: folded_share=0\nhint: .*\nsolution: width=3.125\npoints: 5\n/,
  );
});

test("the lab adds a readable block, and asks before a private table goes into the lesson", async () => {
  const page = await visit("#algorithm=som&data=ring&title=A%20ring&stops=at=0%20|%20Start.", CALM);
  const add = async () => {
    await button(page, "Share").click();
    await button(page, "Add to my lesson").click();
  };
  await add();
  await button(page, "Stay in the lab").click();
  const added = "# My lesson\n\n```figure\nalgorithm=som&data=ring\ntitle: A ring\nat=0 | Start.\n```\n";
  expect(await draftOf(page)).toBe(added);
  await giveFile(page, "Open a table…", "few.csv", "a,b\n1,2\n3,5\n4,1\n6,7\n");
  await page.getByRole("heading", { name: /few.csv/ }).waitFor();
  await add();
  await button(page, "Cancel").click();
  expect(await draftOf(page)).toBe(added);
  await add();
  await button(page, "Include the table").click();
  await button(page, "Open my lesson").click();
  await button(page, "Export…").click();
  await page.getByText("The lesson has passed its check.").waitFor();
  expect(await page.locator(".figure-block").count()).toBe(2);
});

test("an image goes inside the lesson and is folded, and a phone shows the preview in a tab", async () => {
  const page = await editorWith("# Pictures", PHONE);
  await drop(page, "large.png", "image/png", btoa("x".repeat(1_000_001)));
  await page.getByText("an image can have 1 MB").waitFor();
  await drop(page, "broken.png", "image/png", btoa("x"));
  await page.getByText("broken.png is not a PNG").waitFor();
  await drop(page, "pixel.png", "image/png", PIXEL);
  await page.getByText("image data, 1 KB").waitFor();
  await page.keyboard.insertText("A pixel");
  expect(await draftOf(page)).toBe(
    `# Pictures\n\n![A pixel][image-1]\n\n\n[image-1]: data:image/png;base64,${PIXEL}\n`,
  );
  expect(await page.locator(".preview").isVisible()).toBe(false);
  await button(page, "Preview").click();
  await eventually(() => page.getByAltText("A pixel").evaluate((it) => it.naturalWidth)).toBe(1);
});

test("a hostile lesson runs nothing and asks for nothing", async () => {
  const bait = `${site.course}/bait`;
  const attack = `<img src=x onerror="window.ran=1">`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" onload="top.ran=1"><image href="${bait}"/></svg>`;
  const lesson = [
    `# Hostile ${attack}`,
    `<script>window.ran=1</script><iframe src="${bait}"></iframe><link rel="stylesheet" href="${bait}">`,
    `<style>body{background:url(${bait})}</style><p style="background:url(${bait})" onclick="window.ran=1">Click</p>`,
    `<topodrape-figure src="${bait}"></topodrape-figure><details open ontoggle="window.ran=1"></details>`,
    `![a](${bait}) ![b][far] ![c](data:image/svg+xml;base64,${btoa(svg)}) [Link](javascript:window.ran=1)`,
    `$\\includegraphics{${bait}}$ $\\href{javascript:window.ran=1}{x}$`,
    `\`\`\`prediction\nalgorithm=som\ntitle: ${attack}\nquestion: ${attack}\nright: ${attack}\nwrong: No\n\`\`\``,
    `[far]: ${bait}`,
  ];
  const page = await editorWith(lesson.join("\n\n"));
  await stage(page.locator(".prediction-block")).waitFor();
  for (const words of ["Click", "Link"]) await preview(page).getByText(words, { exact: true }).click();
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  expect(page.asked.filter((url) => !url.startsWith(site.url) || url.endsWith("/x"))).toEqual([]);
});

test("the lab, the home page and the lessons fetch no editor, parser or sanitizer", async () => {
  const scripts = readdirSync("dist/assets", { recursive: true }).filter((name) => name.endsWith(".js"));
  for (const mark of ["cm-scroller", "codeFencedFence", "clobberPrefix"]) {
    const holders = scripts.filter((name) => readFileSync(`dist/assets/${name}`, "utf8").includes(mark));
    expect([...new Set(holders.map((name) => name.split(/[\\/]/)[0]))]).toEqual(["writing"]);
  }
  const page = await visit("#/lab", CALM);
  await button(page, "Share").click();
  await button(page, "Add to my lesson").waitFor();
  for (const address of ["#", "#/lessons/tangles"]) {
    await page.goto(site.url + address);
    await page.locator(".content topodrape-figure").first().scrollIntoViewIfNeeded();
    await page.locator(".content canvas").first().waitFor();
  }
  expect(page.asked.filter((url) => url.includes("/writing/"))).toEqual([]);
});
