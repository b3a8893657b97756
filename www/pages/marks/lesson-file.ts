// Opens the lesson against which answers are marked.

import glossary from "../../content/glossary.md?raw";
import type { RemoteHost } from "../../engine/host/pool.js";
import { type Block, isTask, type Lesson } from "../../lesson/format/lesson.js";
import { readLesson } from "../../lesson/format/read.js";
import { checkLesson, checkOpens, MOST_TASKS } from "../../lesson/package/check.js";
import { lessonInPage } from "../../lesson/package/page.js";
import type { LessonFile } from "./files.js";

/** Marks do not depend on images, so this stands in for those that lie next to the Markdown file. */
const ANY_IMAGE = "data:image/png;base64,AAAA";
const DAMAGED = "The lesson in this file is damaged. Use the file as it was exported, or the lesson's .md file.";

/** The check finds the same fair seeds as it did for the export. */
async function fromMarkdown(host: RemoteHost, markdown: string): Promise<Lesson> {
  const read = readLesson(markdown, glossary, () => ANY_IMAGE);
  const { lesson, mistakes } = await checkLesson(host, read);
  if (mistakes.length) throw new Error(`The lesson has a mistake at line ${mistakes[0].line}. ${mistakes[0].message}`);
  return lesson;
}

function isWhole(block: Block): boolean {
  const hasPoints = Number.isFinite(block?.points) && block.points >= 0;
  if (!hasPoints || typeof block.id !== "string" || typeof block.preset !== "string") return false;
  switch (block.kind) {
    case "figure":
      return block.points === 0;
    case "exercise": {
      const { fairSeeds = [1] } = block;
      return Array.isArray(fairSeeds) && fairSeeds.length > 0 && fairSeeds.every(Number.isSafeInteger);
    }
    case "prediction":
      return Array.isArray(block.choices) && Number.isInteger(block.right) && block.right in block.choices;
    case "by-hand":
      return typeof block.ask === "string";
    default:
      return false;
  }
}

function dataIn(page: string): Lesson | undefined {
  try {
    return lessonInPage(page);
  } catch (thrown) {
    throw thrown instanceof SyntaxError || thrown instanceof TypeError ? new Error(DAMAGED) : thrown;
  }
}

async function fromPage(host: RemoteHost, page: string): Promise<Lesson> {
  const lesson = dataIn(page);
  if (!lesson) throw new Error("This is neither an exported lesson nor an answer file.");
  const { title, blocks } = lesson;
  if (typeof title !== "string" || !Array.isArray(blocks) || !blocks.every(isWhole)) throw new Error(DAMAGED);
  const tasks = blocks.filter(isTask);
  if (tasks.length > MOST_TASKS || new Set(tasks.map(({ id }) => id)).size < tasks.length) throw new Error(DAMAGED);
  for (const task of tasks) await checkOpens(host, task);
  return lesson;
}

export async function openLesson(host: RemoteHost, { text, isMarkdown }: LessonFile): Promise<Lesson> {
  const lesson = await (isMarkdown ? fromMarkdown(host, text) : fromPage(host, text));
  if (!lesson.blocks.some(isTask)) throw new Error("This lesson has no questions or exercises to mark.");
  return lesson;
}
