// A Vite plugin that reads Markdown files at build time, so that the site's own pages ship no parser.

import { readFileSync } from "node:fs";
import { readGlossary } from "../www/lesson/format/glossary.ts";
import { isTask } from "../www/lesson/format/lesson.ts";
import { htmlOf, parse } from "../www/lesson/format/markdown.ts";
import { readLesson } from "../www/lesson/format/read.ts";

const lessonOf = (text) => readLesson(text, readFileSync("www/content/glossary.md", "utf8"));

/** In a method's note, `\val{name}` becomes a slot, which www/ui/figure/rule.ts fills with a number of the last step. */
function noteOf(text) {
  const names = [];
  const mistakes = [];
  const withSlots = text.replace(/\\val\{(\w+)\}/g, (_, name) => `\\text{SLOT${names.push(name) - 1}}`);
  const html = htmlOf(parse(withSlots, mistakes), "trusted");
  const value = html.replace(/<mtext>SLOT(\d+)<\/mtext>/g, (_, at) => `<mn data-value="${names[at]}"></mn>`);
  return { value, mistakes };
}

/** What importing a Markdown file gives, by the query after its name. www/modules.d.ts has the types. */
const READERS = {
  "": noteOf,
  lesson(text) {
    const { lesson, mistakes } = lessonOf(text);
    return { value: lesson, mistakes };
  },
  summary(text) {
    const { lesson, mistakes } = lessonOf(text);
    const tasks = lesson.blocks.filter(isTask).map(({ id }) => id);
    return { value: { title: lesson.title, lead: lesson.lead, tasks }, mistakes };
  },
  glossary(text) {
    const { glossary, mistakes } = readGlossary(text);
    return { value: glossary, mistakes };
  },
};

export const markdown = {
  name: "markdown",
  transform(source, id) {
    const [path, query = ""] = id.split("?");
    if (!path.endsWith(".md") || !Object.hasOwn(READERS, query)) return;
    const { value, mistakes } = READERS[query](source);
    if (mistakes.length) throw new Error(mistakes.map(({ line, message }) => `${path}:${line}: ${message}`).join("\n"));
    return `export default ${JSON.stringify(value)}`;
  },
};
