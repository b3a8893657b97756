// The Insert menu.

import type { TransactionSpec } from "@codemirror/state";
import { html } from "lit";
import glossary from "../../content/glossary.md?glossary";
import { openDialog } from "../../lab/dialogs/dialog.js";
import { chooseFile } from "../../lab/table/files.js";
import type { BlockSource } from "../../lesson/format/blocks.js";
import { targetValue } from "../../ui/controls/play-bar.js";
import type { Editor } from "./editor.js";
import { insertInBlock, insertInline, insertParagraph } from "./edits.js";
import { IMAGE_LIMIT, IMAGE_TYPES } from "./images.js";
import { BLOCKS, FORMULA, HINT, stopAt } from "./snippets.js";

export interface InsertTarget {
  editor: Editor;
  /** The blocks of the text as it is now. */
  sources(): BlockSource[];
  insert(change: TransactionSpec): void;
  takeFiles(files: File[]): void;
  refuse(thrown: unknown): void;
}

const NAME = /^(Gaussian|Isomap|Isotop|Laplacian|Voronoi|[A-Z][^a-z])/;
/** The terms as they stand inside a sentence, where only a name keeps its capital. */
const TERMS = Object.values(glossary).map(({ term }) =>
  NAME.test(term) ? term : term[0].toLowerCase() + term.slice(1),
);

const block = (snippet: string) => (target: InsertTarget) =>
  target.insert(insertParagraph(target.editor.state, target.sources(), snippet));

/** The block that holds the cursor, or else the last block before the cursor. */
const blockAtCursor = ({ editor, sources }: InsertTarget) =>
  sources().findLast(({ line }) => line <= editor.cursorLine);

function insertStop(target: InsertTarget): void {
  const source = blockAtCursor(target);
  const stop = stopAt(source?.lines.some(({ name }) => name === "stops") ? "end" : "0");
  if (source && source.fence !== "by-hand") target.insert(insertInBlock(target.editor.state, source, "stops", stop));
  else target.refuse("A stop belongs to a figure or a prediction. Put the cursor in such a block first.");
}

function insertHint(target: InsertTarget): void {
  const source = blockAtCursor(target);
  if (source) target.insert(insertInBlock(target.editor.state, source, "hint", HINT));
  else target.refuse("A hint belongs to a figure or a task. Put the cursor in such a block first.");
}

function chooseTerm(target: InsertTarget): void {
  let sought = "";
  const seek = (event: Event) => {
    sought = targetValue(event).trim().toLowerCase();
    dialog.update();
  };
  const choose = (term: string) => {
    const { state } = target.editor;
    const { from, to } = state.selection.main;
    // Selected words stay, and become the words that open the definition.
    const words = state.sliceDoc(from, to).replace(/[[\]\n]/g, " ");
    dialog.close();
    target.insert(insertInline(state, target.sources(), `[[${term}${words && `|${words}`}]]«»`));
  };
  const dialog = openDialog("Insert a glossary term", "narrow", () => {
    const terms = TERMS.filter((term) => term.toLowerCase().includes(sought));
    return html`<p class="help">A student who clicks the term sees its definition in place.</p>
      <input type="search" aria-label="Find a term" placeholder="Find a term" autofocus @input=${seek} />
      <div class="buttons terms">${terms.map((term) => html`<button type="button" @click=${() => choose(term)}>${term}</button>`)}</div>
      <p role="status" ?hidden=${terms.length > 0}>The glossary has no such term.</p>`;
  });
}

async function chooseImage(target: InsertTarget): Promise<void> {
  const file = await chooseFile(IMAGE_TYPES);
  if (file) target.takeFiles([file]);
}

const ITEMS: [label: string, help: string, insert: (target: InsertTarget) => unknown][] = [
  ["Figure", "A run that plays", block(BLOCKS.figure)],
  ["Story stop", "The figure at the cursor pauses with a sentence", insertStop],
  ["Prediction", "Students choose an answer, and then the figure plays", block(BLOCKS.prediction)],
  ["Step by hand", "Each student calculates one step on other numbers", block(BLOCKS.byHand)],
  ["Exercise", "Students change settings until a goal is met", block(BLOCKS.exercise)],
  ["Hint", "For the task at the cursor", insertHint],
  [
    "Formula",
    "LaTeX between dollar signs",
    (target) => target.insert(insertInline(target.editor.state, target.sources(), FORMULA)),
  ],
  ["Glossary term", "A click shows its definition", chooseTerm],
  ["Image", `Up to ${IMAGE_LIMIT}. You can also paste or drop an image`, chooseImage],
];

const menuOf = ({ currentTarget }: Event) => (currentTarget as Element).closest("details") as HTMLDetailsElement;

function closeOnEscape(event: KeyboardEvent): void {
  if (event.key !== "Escape") return;
  menuOf(event).open = false;
  menuOf(event).querySelector("summary")?.focus();
}

/** Closes the open menu in `root`, unless the event happened inside the menu. */
export function closeMenuOutside(root: Element, { target }: Event): void {
  const menu = root.querySelector<HTMLDetailsElement>(".insert[open]");
  if (menu && !menu.contains(target as Node)) menu.open = false;
}

export function insertMenu(target: InsertTarget) {
  const item = ([label, help, insert]: (typeof ITEMS)[number]) => {
    const choose = (event: Event) => {
      menuOf(event).open = false;
      insert(target);
    };
    return html`<button type="button" @click=${choose}><b>${label}</b> <span>${help}</span></button>`;
  };
  return html`<details class="insert" @keydown=${closeOnEscape}><summary>Insert</summary><div>${ITEMS.map(item)}</div></details>`;
}
