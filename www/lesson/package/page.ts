// Writes the page of a lesson that is handed out. The page holds the lesson as data, and one script shows it.

import { escapeHtml } from "../../engine/table/text.js";
import { scriptUrl } from "../../export/embedding.js";
import type { Lesson } from "../format/lesson.js";

/** The script of www/standalone, as the build names it. */
export const PLAYER_FILE = "lesson-player.js";
/** The version of the data in the page. A later release must still mark answers against a page of this version. */
const VERSION = 1;
const DATA_ID = "topodrape-lesson";
const DATA = new RegExp(`<script type="application/json" id="${DATA_ID}"[^>]*>([^<]*)</script>`);

/** The sanitizer has already removed whatever could load something. This policy makes the browser enforce that too. */
const POLICY =
  "default-src 'none'; script-src 'self' data: blob: 'wasm-unsafe-eval'; connect-src data: blob:; img-src data: blob:; style-src 'unsafe-inline'";
const BLOCKED =
  "This lesson is shown by a script, which this viewer does not run. Download the file, and open it in a browser.";

/** `script` is the address of the player. */
export function lessonPage(lesson: Lesson, script: string): string {
  const data = JSON.stringify({ version: VERSION, lesson }).replaceAll("<", "\\u003c");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(lesson.title)}</title>
<link rel="icon" href="data:,">
<body class="topodrape">
<main class="page"><p>${escapeHtml(lesson.title)}. ${BLOCKED}</p></main>
<script type="application/json" id="${DATA_ID}">${data}</script>
<script src="${script}"></script>
</html>
`;
}

/** Returns the lesson as one HTML file. `player` is the text of the player's script. */
export const singleLessonFile = (lesson: Lesson, player: string): string => lessonPage(lesson, scriptUrl(player));

export function lessonInDocument(): Lesson {
  return JSON.parse(document.getElementById(DATA_ID)?.textContent ?? "").lesson;
}

/**
 * Takes the lesson out of a page that `lessonPage` wrote, to mark answers against its blocks. The page may have been
 * edited since, so its HTML is dropped.
 */
export function lessonInPage(page: string): Lesson | undefined {
  const [, data] = page.match(DATA) ?? [];
  if (!data) return undefined;
  const { version, lesson } = JSON.parse(data);
  if (version !== VERSION)
    throw new Error("This lesson comes from a later release of Topodrape. Update, and try again.");
  return { ...lesson, html: "" };
}
