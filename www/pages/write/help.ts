// The format of a lesson on one screen. docs/lessons.md has all of it.

import { html } from "lit";
import { openDialog } from "../../lab/dialogs/dialog.js";

const SECTIONS: Record<string, [example: string, meaning: string][]> = {
  "In the text": [
    ["# Title, ## Section", "Headings. The first heading is the lesson's title."],
    ["**bold**, _italic_", "Emphasis. Lists, tables and links work as in any Markdown."],
    ["$\\eta$", "A formula. With $$ on each side, the formula gets a line of its own."],
    ["[[unit|units]]", "A term of the glossary, and the words that show for it."],
  ],
  "In a block": [
    ["algorithm=som&…", "The first line describes the run. “Change in the lab” writes this line for you."],
    ["title: …, caption: …", "The words above and below a figure."],
    ["at=500 | …", "A stop: the figure pauses at step 500, and shows your sentence."],
    ["question: …", "A prediction's question. Give one line “right:” and any number of lines “wrong:”."],
    ["ask: winner", "What a step by hand asks for: winner, move or, with algorithm=lde, radius."],
    ["goal: …", "What an exercise must reach. To choose it in the lab, click “Tell a story, or set an exercise…”."],
    ["solution: …", "Solve the exercise in the preview, and click “Use these values as the solution”."],
    ["hint: …, points: 2", "Hints open one at a time. A task is worth 1 point unless you say otherwise."],
  ],
};

export function helpDialog(): void {
  const section = ([title, rows]: [string, string[][]]) =>
    html`<h3>${title}</h3><dl class="format" tabindex="0">${rows.map(([example, meaning]) => html`<dt><code>${example}</code></dt><dd>${meaning}</dd>`)}</dl>`;
  openDialog(
    "How to write a lesson",
    "format-help",
    () => html`<p>A lesson is plain text. A block is a figure or a task between two lines of backticks, and Insert adds a block that works as it stands.</p>
      ${Object.entries(SECTIONS).map(section)}`,
  );
}
