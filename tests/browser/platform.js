// A course platform for the tests: scorm-again in the top window, and the lesson two frames below it.

import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { button, site, visit } from "./harness.js";

const LONGEST = { suspend_data: 4096, student_response: 255 };

/** Runs in the top window. */
function startPlatform([cmi, longest]) {
  window.API = new window.Scorm12API({ logLevel: 5 });
  window.API.loadFromJSON({ cmi });
  // scorm-again does not enforce SCORM's lengths, and a test can make it refuse.
  const set = window.API.LMSSetValue.bind(window.API);
  window.API.LMSSetValue = (name, value) =>
    window.refuses || value.length > longest[name.split(".").at(-1)] ? "false" : set(name, value);
  window.API.on("LMSCommit", () => {
    window.committed = JSON.parse(window.API.renderCMIToJSONString()).cmi;
  });
  document.body.innerHTML = '<iframe src="player.html" style="border:0;width:100%;height:99vh"></iframe>';
}

/** Launches a SCORM zip. `cmi` holds what the platform knows of the student, by the names of SCORM's data model. */
export async function launched(zip, cmi, options) {
  const files = {
    ...unzipSync(zip),
    "top.html": '<!doctype html><script src="scorm12.js"></script><body style="margin:0">',
    "player.html":
      '<!doctype html><body style="margin:0"><iframe src="index.html" style="border:0;width:100%;height:97vh"></iframe>',
    "scorm12.js": readFileSync("node_modules/scorm-again/dist/scorm12.js"),
  };
  site.intercept = ({ url }, response) => {
    const name = url.replace("/platform/", "");
    const type = name.endsWith(".js") ? "text/javascript" : "text/html";
    return name in files && response.setHeader("content-type", type).end(files[name]);
  };
  const page = await visit("platform/top.html", options);
  await page.evaluate(startPlatform, [cmi, LONGEST]);
  const relaunch = async (cmi) => {
    await page.reload();
    await page.evaluate(startPlatform, [cmi, LONGEST]);
  };
  const lesson = page.frameLocator("iframe").frameLocator("iframe");
  return { page, lesson, relaunch, committed: () => page.evaluate(() => window.committed) };
}

/** What a platform gives back on the next visit. Suspended data returns only if the lesson asked for that. */
export function nextVisit({ core: { student_id, student_name, score, lesson_status, exit }, suspend_data }) {
  return {
    core: { student_id, student_name, score, lesson_status },
    suspend_data: exit === "suspend" ? suspend_data : "",
  };
}

const numbersIn = (text) => text.match(/\d+/g).map(Number);

/** Finds the winner of a step by hand from the numbers on the page, and clicks it. */
export async function clickWinner(lesson, { wrongly = false } = {}) {
  await lesson.locator(".coordinates").waitFor();
  const units = (await lesson.locator(".coordinates li").allTextContents()).map(numbersIn);
  const [x, y] = numbersIn((await lesson.locator(".prompt").textContent()).match(/\(\d+,\s\d+\)/)[0]);
  const distances = units.map((unit) => Math.hypot(unit[0] - x, unit[1] - y));
  await lesson
    .locator(".unit")
    .nth(distances.indexOf(Math[wrongly ? "max" : "min"](...distances)))
    .click();
  await lesson.locator(".by-hand .verdict p").waitFor();
  return units;
}

export async function solveExercise(lesson, width) {
  const exercise = lesson.locator(".exercise-block");
  await exercise.scrollIntoViewIfNeeded();
  await exercise.locator("#parameter-width").fill(width);
  await button(exercise, "Check").click();
  await exercise.getByText(/^(Solved|Not yet):/).waitFor();
  return exercise.locator(".seeds span").allTextContents();
}
