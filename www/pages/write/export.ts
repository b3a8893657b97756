// Checks the lesson with the core, and then offers the files for students.

import { html, nothing } from "lit";
import { withAbortableCalls } from "../../engine/host/abortable.js";
import { type RemoteHost, withHost } from "../../engine/host/pool.js";
import { toProblem } from "../../engine/problem.js";
import { counted } from "../../engine/table/text.js";
import type { Problem } from "../../engine/types.js";
import { download } from "../../export/download.js";
import { siteScript } from "../../export/embedding.js";
import { openDialog } from "../../lab/dialogs/dialog.js";
import { isTask, type Lesson, type Mistake } from "../../lesson/format/lesson.js";
import { slugOf } from "../../lesson/format/markdown.js";
import type { ReadLesson } from "../../lesson/format/read.js";
import { pointsInWords, scoreOf } from "../../lesson/marks/score.js";
import { type CheckedLesson, checkLesson } from "../../lesson/package/check.js";
import { PLAYER_FILE, singleLessonFile } from "../../lesson/package/page.js";
import { scormZip } from "../../lesson/package/scorm.js";
import { message } from "../../ui/figure/message.js";
import { listByLine } from "./mistakes.js";

const LONGEST_NAME = 60;

export const FOR_YOU_ONLY = "The .md file holds the solutions, so it is not for students.";

export const fileNameOf = ({ title }: Lesson, ending: string): string =>
  `${slugOf(title).slice(0, LONGEST_NAME).replace(/^-|-$/g, "") || "lesson"}.${ending}`;

const FORMS = [
  {
    label: "Download the HTML file",
    help: "One file that works offline. Each student types a name, and hands in a small answer file.",
    ending: "html",
    blobOf: (lesson: Lesson, player: string) => new Blob([singleLessonFile(lesson, player)], { type: "text/html" }),
  },
  {
    label: "Download the SCORM zip",
    help: "A SCORM 1.2 package for Moodle, Canvas or Blackboard. The scores go to the gradebook.",
    ending: "zip",
    blobOf: (lesson: Lesson, player: string) => new Blob([scormZip(lesson, player)], { type: "application/zip" }),
  },
];

export interface ExportOwner {
  onChecked(mistakes: Mistake[]): void;
  goToLine(line: number): void;
  saveMarkdown(): void;
}

export async function exportDialog(read: ReadLesson, owner: ExportOwner): Promise<void> {
  const { blocks } = read.lesson;
  const state: { index: number; checked?: CheckedLesson; problem?: Problem } = { index: 0 };
  const set = (changes: Partial<typeof state>) => {
    Object.assign(state, changes);
    dialog.update();
  };
  const goToLine = (line: number) => {
    dialog.close();
    owner.goToLine(line);
  };
  const save = async (lesson: Lesson, { ending, blobOf }: (typeof FORMS)[number]) => {
    set({ problem: undefined });
    try {
      download(fileNameOf(lesson, ending), blobOf(lesson, await siteScript(PLAYER_FILE, "The lesson's script")));
    } catch (thrown) {
      set({ problem: toProblem(thrown) });
    }
  };
  const progress = () =>
    html`<p>Every figure must open. Every exercise must fail as it is handed out, and pass with your solution.</p>
      <p role="status">Checking block ${Math.min(state.index + 1, blocks.length)} of ${blocks.length}…</p>
      <div class="buttons end"><progress aria-label="Progress" max=${blocks.length} value=${state.index}></progress>
        <button type="button" @click=${dialog.close}>Cancel</button></div>`;
  const refusal = ({ mistakes, notes }: CheckedLesson) =>
    html`<p role="alert">The lesson has ${counted(mistakes.length, "mistake")} to correct before you can hand it out.</p>
      ${listByLine("Mistakes", "mistakes", mistakes, goToLine)}${listByLine("Notes", "cautions", notes, goToLine)}`;
  const offer = ({ lesson, notes }: CheckedLesson) =>
    html`<p role="status">The lesson has passed its check. It has ${counted(blocks.filter(isTask).length, "task")} and ${pointsInWords(scoreOf(lesson, () => false).most)}.</p>
      ${listByLine("Notes", "cautions", notes, goToLine)}
      <h3>For your students</h3>
      ${FORMS.map((form) => html`<div class="buttons end"><p class="help">${form.help}</p><button type="button" class="primary" @click=${() => save(lesson, form)}>${form.label}</button></div>`)}
      <h3>For you</h3>
      <div class="buttons end"><p class="help">${FOR_YOU_ONLY} Keep it to change the lesson later.</p>
        <button type="button" @click=${owner.saveMarkdown}>Save the .md file</button></div>
      <p class="help">When the answer files come in, <a href="#/marks">mark them all at once</a>.</p>`;
  const body = () => {
    const { checked, problem } = state;
    if (!checked) return problem ? nothing : progress();
    return checked.mistakes.length ? refusal(checked) : offer(checked);
  };
  const dialog = openDialog("Export the lesson", "narrow", () => [body(), message(state.problem)], { holdsWork: true });
  const { closed } = dialog;
  const onBlock = (index: number) => {
    closed.throwIfAborted();
    set({ index });
  };
  try {
    const checked = await withHost((host) => checkLesson(withAbortableCalls<RemoteHost>(host, closed), read, onBlock));
    closed.throwIfAborted();
    owner.onChecked(checked.mistakes);
    set({ checked });
  } catch (thrown) {
    set({ problem: toProblem(thrown) });
  }
}
