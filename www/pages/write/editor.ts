// The text editor, which is CodeMirror.

import { defaultKeymap, history, historyField, historyKeymap, isolateHistory } from "@codemirror/commands";
import { markdownLanguage } from "@codemirror/lang-markdown";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, Transaction, type TransactionSpec } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { endOfProse } from "../../lab/authoring/block-text.js";
import type { Mistake } from "../../lesson/format/lesson.js";
import { lineAt } from "./edits.js";
import { foldedImages } from "./images.js";

const HIGHLIGHTS = HighlightStyle.define([
  { tag: [tags.heading, tags.strong], fontWeight: "700" },
  { tag: tags.emphasis, fontStyle: "italic" },
  { tag: [tags.monospace, tags.labelName, tags.link], color: "var(--accent)" },
  { tag: [tags.processingInstruction, tags.url], color: "var(--muted)" },
]);
const THEME = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "ui-monospace, Menlo, Consolas, monospace", lineHeight: "1.55" },
  ".cm-content": { padding: "16px 8px 30vh 0", caretColor: "var(--ink)" },
  ".cm-gutters": { border: "0", background: "var(--surface)", color: "var(--muted)" },
  ".cm-tooltip": { maxWidth: "min(90vw, 480px)", border: "1px solid var(--line)", background: "var(--surface)" },
  ".cm-lintRange-error": { backgroundColor: "var(--warning-tint)" },
});
const SAVED_FIELDS = { history: historyField };

export interface EditorOwner {
  /** The text has changed. `isOwn` is false if the change came from elsewhere, such as another tab. */
  onChange(isOwn: boolean): void;
  onClick(line: number): void;
  onPaste(files: File[]): void;
}

/** The text, the cursor and the undo history from the last time that this tab showed the editor. */
let lastState: unknown;

/** Returns the smallest single change that turns one text into another. */
function difference(before: string, after: string) {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before[from] === after[from]) from++;
  let tail = 0;
  while (tail < shorter - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

export class Editor {
  readonly view = new EditorView();
  #extensions: Extension;

  constructor(
    text: string,
    private owner: EditorOwner,
  ) {
    this.#extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      markdownLanguage,
      syntaxHighlighting(HIGHLIGHTS),
      foldedImages,
      THEME,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The lesson's text", tabindex: "0" }),
      EditorView.updateListener.of((update) => this.#onUpdate(update)),
      EditorView.domEventHandlers({ paste: (event) => this.#onPaste(event) }),
    ];
    if (lastState) this.view.setState(EditorState.fromJSON(lastState, { extensions: this.#extensions }, SAVED_FIELDS));
    if (!lastState || this.text !== text) this.restart(text);
  }

  get state(): EditorState {
    return this.view.state;
  }

  get text(): string {
    return this.state.doc.toString();
  }

  get cursorLine(): number {
    return this.state.doc.lineAt(this.state.selection.main.head).number;
  }

  /** Shows another draft, with an empty undo history. */
  restart(text: string): void {
    const doc = this.state.toText(text);
    const selection = { anchor: endOfProse(doc.toString()) };
    this.view.setState(EditorState.create({ doc, selection, extensions: this.#extensions }));
  }

  /** Takes over a change that was made elsewhere. The cursor stays where it is, and Undo does not take the change back. */
  follow(text: string): void {
    if (text === this.text) return;
    const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
    this.view.dispatch({ changes: difference(this.text, text), annotations });
  }

  /** Makes a change that Undo takes back in one step. */
  apply(change: TransactionSpec): void {
    this.view.dispatch({ ...change, annotations: isolateHistory.of("full"), scrollIntoView: true });
  }

  goToLine(line: number): void {
    const { from } = lineAt(this.state, line);
    this.view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
  }

  mark(mistakes: Mistake[]): void {
    const diagnostics = mistakes.map(({ line, message }) => {
      const { from, to } = lineAt(this.state, line);
      return { from, to, message, severity: "error" as const };
    });
    this.view.dispatch(setDiagnostics(this.state, diagnostics));
  }

  close(): void {
    lastState = this.state.toJSON(SAVED_FIELDS);
    this.view.destroy();
  }

  #onUpdate({ docChanged, transactions }: ViewUpdate): void {
    if (docChanged) this.owner.onChange(!transactions.some((it) => it.annotation(Transaction.remote)));
    else if (transactions.some((it) => it.isUserEvent("select.pointer"))) this.owner.onClick(this.cursorLine);
  }

  #onPaste({ clipboardData }: ClipboardEvent): boolean {
    // A word processor puts a picture of the copied text on the clipboard too, so text comes first.
    if (!clipboardData?.files.length || clipboardData.getData("text/plain")) return false;
    this.owner.onPaste([...clipboardData.files]);
    return true;
  }
}
