// Turns notes and lessons into HTML at build time, so that the page ships MathML and no typesetter.

import { marked } from "marked";
import temml from "temml";

/** `\val{name}` becomes a slot that www/ui/rule.ts fills with a number from the last step. */
function typeset(latex, displayMode) {
  const names = [];
  const marked = latex.replace(/\\val\{(\w+)\}/g, (_, name) => `\\text{SLOT${names.push(name) - 1}}`);
  const mathml = temml.renderToString(marked, { displayMode, throwOnError: true });
  return mathml.replace(/<mtext>SLOT(\d+)<\/mtext>/g, (_, at) => `<mn data-value="${names[at]}"></mn>`);
}

export function toHtml(markdown) {
  const formulas = [];
  const hidden = markdown.replace(/\$\$([^$]+)\$\$|\$([^$]+)\$/g, (_, block, inline) => {
    return `FORMULA${formulas.push(typeset(block ?? inline, Boolean(block))) - 1}X`;
  });
  return marked.parse(hidden).replace(/FORMULA(\d+)X/g, (_, at) => formulas[at]);
}

/** The Vite plugin: a Markdown file imports as its HTML, or with `?title` as its heading and first paragraph. */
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
