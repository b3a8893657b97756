// Converts notes and lessons to HTML at build time, so that the page ships MathML and needs no math library.

import { marked } from "marked";
import temml from "temml";

/**
 * Converts LaTeX to MathML. `\val{name}` becomes a slot, which www/ui/figure/rule.ts fills with a number from the last
 * step.
 */
function typeset(latex, displayMode) {
  const names = [];
  const marked = latex.replace(/\\val\{(\w+)\}/g, (_, name) => `\\text{SLOT${names.push(name) - 1}}`);
  const mathml = temml.renderToString(marked, { displayMode, throwOnError: true });
  return mathml.replace(/<mtext>SLOT(\d+)<\/mtext>/g, (_, at) => `<mn data-value="${names[at]}"></mn>`);
}

const FIGURE = /^```figure\n([^`]+)\n```$/gm;

/**
 * Reads a figure's fenced block. The first line is the preset. Lines of the form `key: text` hold values that a link
 * would have to escape, and each line with a bar is a stop. An exercise also has a `solution`, which only the tests
 * use.
 */
function readFigure(block) {
  const [keys, ...lines] = block.split("\n");
  const texts = Object.fromEntries(lines.flatMap((line) => (/^\w+: /.test(line) ? [line.split(/: (.*)/)] : [])));
  const { solution, ...prose } = { ...texts, stops: lines.filter((line) => line.includes("|")).join("\n") };
  const pairs = Object.entries(prose).flatMap(([key, text]) => (text ? `${key}=${encodeURIComponent(text)}` : []));
  return { preset: [keys, ...pairs].join("&"), solution };
}

export const figuresOf = (markdown) => [...markdown.matchAll(FIGURE)].map(([, block]) => readFigure(block));

const figureTag = (_, block) =>
  `<div class="figure"><topodrape-figure preset="${readFigure(block).preset}"></topodrape-figure></div>`;

export function toHtml(markdown) {
  const formulas = [];
  const hidden = markdown.replace(FIGURE, figureTag).replace(/\$\$([^$]+)\$\$|\$([^$]+)\$/g, (_, block, inline) => {
    return `FORMULA${formulas.push(typeset(block ?? inline, Boolean(block))) - 1}X`;
  });
  return marked.parse(hidden).replace(/FORMULA(\d+)X/g, (_, at) => formulas[at]);
}

/**
 * A Vite plugin. Importing a Markdown file gives its HTML. With `?title`, it gives the heading and the first paragraph.
 */
export const markdown = {
  name: "markdown",
  transform(source, id) {
    if (!/\.md(\?title)?$/.test(id)) return;
    const text = source.replaceAll("\r\n", "\n");
    const [heading, lead] = text.split("\n\n");
    if (id.endsWith(".md?title")) return `export default ${JSON.stringify([heading.replace("# ", ""), lead])}`;
    return `export default ${JSON.stringify(toHtml(text))}`;
  },
};
