// The page on which a lecturer marks a class's answer files.

import "../pages.css";
import "./marks.css";
import { html, nothing, render } from "lit";
import { guard } from "lit/directives/guard.js";
import { counted } from "../../engine/table/text.js";
import { download } from "../../export/download.js";
import { chooseFiles } from "../../lab/table/files.js";
import { readDraft } from "../../lesson/draft.js";
import { message } from "../../ui/figure/message.js";
import { takeDrops } from "../drops.js";
import { droppedFiles } from "./files.js";
import { Marking } from "./marking.js";
import { marksTable } from "./table.js";

/** The marking is kept between visits to the page, so that a look at the editor loses no files. */
let marking = new Marking();

async function addChosenFiles(): Promise<void> {
  const files = await chooseFiles({ multiple: true });
  if (files.length) marking.add(files);
}

function dropZone(startOver: () => void) {
  const { replay, lessonPath, fileCount, refusals } = marking;
  const useDraft = () => marking.useLesson({ path: "the editor's draft", text: readDraft() ?? "", isMarkdown: true });
  const lesson = replay
    ? `“${replay.lesson.title}”, from ${lessonPath}`
    : "Drop its .md file, or the HTML file or SCORM zip that you handed out.";
  const answers = fileCount
    ? counted(fileCount, "answer file")
    : "Drop the students' files, a folder of them, or your platform's zip of submissions.";
  return html`<div class="drop-zone">
    <dl><dt>Lesson</dt><dd>${lesson}</dd><dt>Answers</dt><dd>${answers}</dd></dl>
    <div class="runner">
      <button type="button" class=${marking.rows.length ? "" : "primary"} @click=${addChosenFiles}>Choose files…</button>
      ${!replay && readDraft() ? html`<button type="button" @click=${useDraft}>Use the lesson in the editor</button>` : nothing}
      ${replay || fileCount || refusals.length ? html`<button type="button" @click=${startOver}>Start over</button>` : nothing}
    </div>
  </div>`;
}

function progress() {
  const { label = "", done, total } = marking.work ?? {};
  return html`<div class="runner work">
    ${total ? html`<progress aria-label="Progress" max=${total} value=${done}></progress>` : nothing}
    <span role="status">${label}</span>
  </div>`;
}

function refused() {
  const { refusals } = marking;
  if (!refusals.length) return nothing;
  return html`<h2>${counted(refusals.length, "file")} not marked</h2>
    <ul class="refusals">${refusals.map(({ path, cause }) => html`<li><b>${path}:</b> ${cause}</li>`)}</ul>`;
}

function results() {
  const { replay, rows, work } = marking;
  if (!replay || !rows.length) return nothing;
  const save = async () => download("marks.csv", await marking.csv());
  return html`<div class="results-head"><h2>Marks of ${counted(rows.length, "student")}</h2>
      <button type="button" class="primary" ?disabled=${Boolean(work)} @click=${save}>Download the CSV</button></div>
    ${guard([rows], () => marksTable(replay.tasks, rows))}`;
}

export function show(root: HTMLElement, _argument: string, _pickTable: () => void, left: AbortSignal): void {
  const retry = html`<button type="button" @click=${() => marking.add([])}>Try again</button>`;
  const update = () => {
    const page = html`<h1>Mark a class</h1>
      <p class="lead">Drop your lesson and the students' answer files here, in any order. The files stay on your computer.</p>
      ${dropZone(startOver)}
      <p class="help">A mark from a student's browser can be forged, so this replay is the way to verify one, although it
        cannot verify what a student first chose in a prediction, or who did the work.</p>
      ${progress()}${message(marking.problem, undefined, retry)}${refused()}${results()}`;
    render(page, root);
  };
  const watch = () => {
    marking.addEventListener("change", update, { signal: left });
    update();
  };
  const startOver = () => {
    marking = new Marking();
    watch();
  };
  root.classList.add("marks-page");
  takeDrops(root, left, (_, { dataTransfer }) => dataTransfer && marking.add(droppedFiles(dataTransfer)));
  watch();
}
