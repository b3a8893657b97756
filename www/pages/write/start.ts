// The ways to start a lesson: from a blank page, a file, one of the course's lessons or an earlier draft.

import { html, nothing } from "lit";
import { loaded } from "../../engine/problem.js";
import { openDialog } from "../../lab/dialogs/dialog.js";
import { chooseFile } from "../../lab/table/files.js";
import { type EarlierDraft, earlierDrafts, forgetEarlier } from "../../lesson/draft.js";
import { COURSE } from "../course.js";
import { SKELETON } from "./snippets.js";

const ENDINGS = [".md", ".markdown", ".txt"];
const MOST_MEGABYTES = 10;

const markdowns = import.meta.glob<string>("../../content/lessons/*.md", { query: "?raw", import: "default" });

export async function courseMarkdown(id: string): Promise<string> {
  const lesson = COURSE.find((it) => it.id === id);
  if (!lesson) throw new Error("The course has no lesson at that address.");
  return loaded("The lesson", markdowns[`../../content/lessons/${lesson.file}`]());
}

export async function markdownIn(file: File): Promise<string> {
  if (!ENDINGS.some((ending) => file.name.toLowerCase().endsWith(ending)))
    throw new Error(`${file.name} is neither an image nor a lesson. A lesson is the .md file that Save gives.`);
  if (file.size > MOST_MEGABYTES * 1e6)
    throw new Error(`${file.name} is too large. A lesson can have ${MOST_MEGABYTES} MB.`);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name} is not UTF-8 text. Save it with the encoding UTF-8, and open it again.`);
  }
}

const titleOf = (text: string) => text.match(/^#+ +(.{1,80})/m)?.[1] ?? "A draft without a title";
const dateOf = (time: number) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** `start` gets the text of the chosen lesson. */
export function startDialog(start: (text: string | Promise<string>) => void): void {
  /** The earlier draft whose deletion waits for a second click. */
  let doomed: string | undefined;
  const choose = (text: string | Promise<string>) => {
    dialog.close();
    start(text);
  };
  const pickFile = async () => {
    const file = await chooseFile(ENDINGS.join());
    if (file) choose(markdownIn(file));
  };
  const remove = (text: string) => {
    if (doomed === text) forgetEarlier(text);
    doomed = text;
    dialog.update();
  };
  const earlier = ({ text, time }: EarlierDraft) =>
    html`<li><button type="button" @click=${() => choose(text)}>${titleOf(text)} <span>${dateOf(time)}</span></button>
      <button type="button" @click=${() => remove(text)}>${doomed === text ? "Delete for good" : "Delete…"}</button></li>`;
  const dialog = openDialog("Start a lesson", "narrow", () => {
    const drafts = earlierDrafts();
    return html`<p class="help">Your present draft is kept, and will be listed here under Earlier drafts.</p>
      <div class="buttons"><button type="button" @click=${() => choose(SKELETON)}>Blank page</button>
        <button type="button" @click=${pickFile}>Open a .md file…</button></div>
      ${drafts.length ? html`<h3>Earlier drafts</h3><ul class="beginnings">${drafts.map(earlier)}</ul>` : nothing}
      <h3>A lesson of the course</h3>
      <ul class="beginnings">${COURSE.map(({ id, title, number }) => html`<li><button type="button" @click=${() => choose(courseMarkdown(id))}>${number}. ${title}</button></li>`)}</ul>`;
  });
}
