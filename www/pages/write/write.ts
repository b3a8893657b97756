// The page on which a lecturer writes a lesson, beside its preview.

import "../pages.css";
import "./write.css";
import type { TransactionSpec } from "@codemirror/state";
import { html, nothing, render } from "lit";
import glossaryMarkdown from "../../content/glossary.md?raw";
import { acquireHost, type RemoteHost } from "../../engine/host/pool.js";
import { toProblem } from "../../engine/problem.js";
import { counted } from "../../engine/table/text.js";
import { download } from "../../export/download.js";
import { endOfProse, fenced, figureTextOf } from "../../lab/authoring/block-text.js";
import { type LabVisit, labVisit } from "../../lab/authoring/lab-visit.js";
import { draft, forgetEarlier, type Keeping, setAside } from "../../lesson/draft.js";
import type { BlockSource } from "../../lesson/format/blocks.js";
import type { Mistake } from "../../lesson/format/lesson.js";
import { type ReadLesson, readLesson } from "../../lesson/format/read.js";
import { iconButton } from "../../ui/controls/icons.js";
import { tabs } from "../../ui/controls/tabs.js";
import { takeDrops } from "../drops.js";
import { Editor } from "./editor.js";
import { rewriteBlock, setField } from "./edits.js";
import { exportDialog, FOR_YOU_ONLY, fileNameOf } from "./export.js";
import { type FigureActions, figureTools } from "./figure-tools.js";
import { helpDialog } from "./help.js";
import { dataUrlOf, insertImage, withoutImageData } from "./images.js";
import { closeMenuOutside, type InsertTarget, insertMenu } from "./insert.js";
import { findAgain, mergedLines } from "./merge.js";
import { listByLine, MistakeFinder } from "./mistakes.js";
import { Preview } from "./preview.js";
import { SKELETON } from "./snippets.js";
import { courseMarkdown, markdownIn, startDialog } from "./start.js";

/** The preview follows once the lecturer has stopped typing for this long. */
const PAUSE_MS = 300;
const UNSTORED =
  "This browser's storage is full or forbidden, so the draft will be lost when you close this tab. Save it as a file. Deleting earlier drafts under New may make room.";
const UNANSWERED =
  "The exercise still has the values that students start with. Change them first, until Check says Solved.";
const KEPT: Record<Keeping, string> = {
  stored: "is kept under New, among the earlier drafts.",
  downloaded: "did not fit in this browser's storage, so it was downloaded as earlier-draft.md.",
};

type Pane = "text" | "preview";

interface Notice {
  text: string;
  isWarning?: boolean;
  /** Whether the notice stays when the lecturer goes on writing. */
  lasts?: boolean;
  offer?: { label: string; act(): unknown };
}

const button = (label: string, act: () => unknown, kind = "") =>
  html`<button type="button" class=${kind} @click=${() => act()}>${label}</button>`;

class WritePage implements InsertTarget, FigureActions {
  readonly editor: Editor;
  #preview = new Preview((element, block) => figureTools(element, block, this));
  #finder = new MistakeFinder();
  #acquired = acquireHost();
  /** The text that the preview shows, and what was read from it. */
  #shown?: { text: string; read: ReadLesson };
  #mistakes: Mistake[] = [];
  #notice?: Notice;
  /** The pane that shows on a narrow screen. */
  #pane: Pane = "text";
  #timer?: number;

  constructor(
    private root: HTMLElement,
    private left: AbortSignal,
  ) {
    draft.tryStorage();
    this.editor = new Editor(draft.read() ?? SKELETON, {
      onChange: (isOwn) => this.#onChange(isOwn),
      onClick: (line) => this.#reveal(line),
      onPaste: (files) => this.takeFiles(files),
    });
    const untilLeft = { signal: left };
    draft.addEventListener("change", () => this.#onDraftChange(), untilLeft);
    draft.addEventListener("conflict", (event) => this.#onConflict((event as CustomEvent<Keeping>).detail), untilLeft);
    for (const type of ["pointerdown", "focusin"])
      addEventListener(type, (it) => closeMenuOutside(root, it), untilLeft);
    takeDrops(root, left, (files, event) => this.#onDrop(files, event));
    left.addEventListener("abort", () => {
      clearTimeout(this.#timer);
      this.editor.close();
      this.#acquired.release();
    });
    root.className = "write";
    this.#read();
  }

  sources = (): BlockSource[] => this.#read().sources;

  insert(change: TransactionSpec): void {
    this.#show("text");
    this.editor.apply(change);
    this.editor.view.focus();
    this.#reveal(this.editor.cursorLine);
  }

  refuse(thrown: unknown): void {
    this.#say({ text: toProblem(thrown).message, isWarning: true });
  }

  /** Inserts images, or starts from a lesson's file. */
  async takeFiles(files: File[]): Promise<void> {
    if (files.length === 1 && !files[0].type.startsWith("image/")) return this.start(markdownIn(files[0]));
    try {
      const urls = await Promise.all(files.map(dataUrlOf));
      for (const url of this.left.aborted ? [] : urls) this.insert(insertImage(this.editor.state, this.sources(), url));
    } catch (thrown) {
      this.refuse(thrown);
    }
  }

  /** Replaces the draft, and keeps the old one. */
  async start(coming: string | Promise<string>): Promise<void> {
    const text = await Promise.resolve(coming).catch((thrown) => this.refuse(thrown));
    if (text === undefined || this.left.aborted) return;
    const previous = draft.read() ?? "";
    const keeping = previous.trim() && previous !== SKELETON && previous !== text ? setAside(previous) : undefined;
    this.editor.restart(text);
    draft.write(this.editor.text);
    if (draft.isStored) forgetEarlier(text);
    this.#previewPane?.scrollTo(0, 0);
    this.#changeStudent();
    const offer = { label: "Bring it back", act: () => this.start(previous) };
    this.#say(keeping && { text: `Your previous draft ${KEPT[keeping]}`, offer, lasts: true });
  }

  leaveForLab(element: Element): void {
    // This is the draft as the preview shows it, to which the element belongs.
    const read = this.#shown?.read;
    const index = this.#preview.indexOf(element);
    if (read && index >= 0) labVisit.set({ sources: read.sources, index, preset: read.lesson.blocks[index].preset });
  }

  takeSolution(element: Element, answer: string): void {
    const source = this.sources()[this.#preview.indexOf(element)];
    if (source && answer) this.editor.apply(setField(this.editor.state, source, "solution", answer));
    if (source) this.#say(answer ? { text: `The solution is now ${answer}.` } : { text: UNANSWERED, isWarning: true });
  }

  /** Puts a figure from the lab into its block. If that block is gone, the figure goes to the end of the lesson. */
  async takeBack({ sources, index, preset, returned }: LabVisit): Promise<void> {
    const original = sources[index];
    const host = await this.#host();
    const after = returned ? await figureTextOf(host, returned) : undefined;
    const before = after && (await figureTextOf(host, preset).catch(() => undefined));
    if (this.left.aborted) return;
    labVisit.set(undefined);
    const source = findAgain(sources, index, this.sources());
    const lines = after && mergedLines(source ?? original, { original, before, after });
    if (lines && source) {
      this.editor.apply(rewriteBlock(this.editor.state, source, lines));
      this.#say({
        text: `The block at line ${source.line} has your changes from the lab. Check that its words still fit.`,
      });
    } else if (lines) {
      const from = endOfProse(this.editor.text);
      this.editor.apply({ changes: { from, insert: `\n\n${fenced(original.fence, lines)}` } });
      this.#say({ text: "The figure's block is no longer in the draft, so the figure was added at the end." });
    }
    const line = (source ?? this.sources().at(-1))?.line ?? 1;
    this.editor.goToLine(line);
    this.#reveal(line);
  }

  get #previewPane(): HTMLElement | null {
    return this.root.querySelector(".preview");
  }

  #host(): Promise<RemoteHost> {
    if (this.#acquired.ended.aborted && !this.left.aborted) this.#acquired = acquireHost();
    return this.#acquired.host;
  }

  #onChange(isOwn: boolean): void {
    if (isOwn && !this.#notice?.lasts) this.#notice = undefined;
    if (isOwn) draft.write(this.editor.text);
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#read(), PAUSE_MS);
  }

  #onDraftChange(): void {
    this.editor.follow(draft.read() ?? SKELETON);
    this.#render();
  }

  #onConflict(keeping: Keeping): void {
    this.#say({
      text: `Another tab changed the draft at the same time. That tab's text ${KEPT[keeping]}`,
      lasts: true,
      isWarning: true,
    });
  }

  #onDrop(files: File[], { target, x, y }: DragEvent): void {
    const { view } = this.editor;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    if (view.dom.contains(target as Node)) view.dispatch({ selection: { anchor: view.posAtCoords({ x, y }, false) } });
    this.takeFiles(files);
  }

  /** Brings the preview and the mistakes up to date with the text, and returns what was read. */
  #read(): ReadLesson {
    const { text } = this.editor;
    if (text === this.#shown?.text) return this.#shown.read;
    const { text: short, findImage } = withoutImageData(text);
    const read = readLesson(short, glossaryMarkdown, findImage);
    this.#shown = { text, read };
    this.#preview.update(read.lesson);
    this.#markMistakes();
    const isCurrent = () => read === this.#shown?.read && !this.left.aborted;
    this.#host().then(
      (host) => this.#finder.check(host, read, isCurrent, () => this.#markMistakes()),
      (thrown) => this.refuse(thrown),
    );
    return read;
  }

  #markMistakes(): void {
    // If the text has changed since it was read, its lines have moved. The next reading marks them.
    if (this.editor.text !== this.#shown?.text) return;
    this.#mistakes = this.#finder.mistakesOf(this.#shown.read);
    this.editor.mark(this.#mistakes);
    this.#render();
  }

  #reveal(line: number): void {
    const lastLine = this.editor.state.doc.lineAt(endOfProse(this.editor.text)).number;
    const pane = this.#previewPane;
    if (pane) this.#preview.reveal(pane, line, this.sources(), lastLine);
  }

  #changeStudent(): void {
    this.#preview.changeStudent();
    this.#shown = undefined;
    this.#read();
  }

  #goToLine = (line: number): void => {
    this.#show("text");
    this.editor.goToLine(line);
    this.editor.view.focus();
  };

  #save = (): void => {
    download(fileNameOf(this.#read().lesson, "md"), new Blob([this.editor.text], { type: "text/markdown" }));
    this.#say({ text: `${FOR_YOU_ONLY} Export makes the files for them.` });
  };

  #export(): void {
    // The editor reads the text only after a pause in the typing, so its list of mistakes may be out of date.
    this.#read();
    const read = readLesson(this.editor.text, glossaryMarkdown);
    const onChecked = (mistakes: Mistake[]) => {
      this.#finder.adopt(read, mistakes);
      this.#markMistakes();
    };
    exportDialog(read, { onChecked, goToLine: this.#goToLine, saveMarkdown: this.#save });
  }

  #say(notice: Notice | undefined): void {
    this.#notice = notice;
    this.#render();
  }

  #show(pane: Pane): void {
    this.#pane = pane;
    this.#render();
  }

  #noticeBox() {
    if (!this.#notice) return nothing;
    const { text, isWarning, offer } = this.#notice;
    return html`<div class="message ${isWarning ? "" : "calm"}" role=${isWarning ? "alert" : nothing}>
      <p>${text}</p>${offer ? button(offer.label, offer.act) : nothing}${iconButton("close", "Dismiss", () => this.#say(undefined))}
    </div>`;
  }

  #render(): void {
    if (this.left.aborted) return;
    const { length } = this.#mistakes;
    const mistakes = length ? counted(length, "mistake") : "";
    const panes: [string, Pane][] = [
      [mistakes ? `Text (${mistakes})` : "Text", "text"],
      ["Preview", "preview"],
    ];
    const page = html`<div class="tools">
        <h1>Write a lesson</h1>
        ${button("New…", () => startDialog((text) => this.start(text)))}${insertMenu(this)}${button("Help", helpDialog)}
        <span class="gap"></span>
        ${button("Save", this.#save)}${button("Export…", () => this.#export(), "primary")}
      </div>
      ${tabs("Pane", panes, this.#pane, (pane) => this.#show(pane))}
      ${draft.isStored ? nothing : html`<div class="message" role="alert"><p>${UNSTORED}</p></div>`}
      <div class="panes" data-pane=${this.#pane}>
        <section class="text" aria-label="Text">
          <div class="editor">${this.editor.view.dom}</div>
          ${listByLine("Mistakes", "mistakes", this.#mistakes, this.#goToLine)}
        </section>
        <section class="preview" aria-label="Preview" tabindex="0"><div class="prose">
          <div class="lesson-head"><p class="kicker">Preview</p>${button("Try it as another student", () => this.#changeStudent())}</div>
          ${this.#preview.root}
        </div></section>
        <div class="notice" role="status">${this.#noticeBox()}</div>
      </div>
      <div class="foot">
        <p><span role="status">${mistakes && `${mistakes}. `}</span>${draft.isStored ? "The draft is kept in this browser." : nothing}</p>
        <a href="#/marks">Mark a class's answers</a>
      </div>`;
    render(page, this.root);
  }
}

/** `id` names a lesson of the course to start from. */
export async function show(root: HTMLElement, id: string, _: unknown, left: AbortSignal): Promise<void> {
  const visit = labVisit.current;
  const page = new WritePage(root, left);
  // A figure that is on its way back stays stored until it is in the draft.
  if (id || !visit?.returned) labVisit.set(undefined);
  if (id) await page.start(courseMarkdown(id));
  else if (visit)
    await page.takeBack(visit).catch((thrown) => {
      labVisit.set(undefined);
      page.refuse(thrown);
    });
}
