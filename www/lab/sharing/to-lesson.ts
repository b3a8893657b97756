// Takes the lab's run into the lecturer's lesson, as a new figure or in place of the figure that came from there.

import { html, nothing } from "lit";
import type { RunSet } from "../../engine/playback/run-set.js";
import { valueIn } from "../../engine/run-data.js";
import { withCommas } from "../../engine/table/text.js";
import { draft } from "../../lesson/draft.js";
import { withRun } from "../../lesson/marks/judge.js";
import { formulasSettled } from "../../ui/figure/formula-drafts.js";
import { figureBlockOf, figureTextOf, withBlockAtEnd } from "../authoring/block-text.js";
import { isOfExercise, labVisit } from "../authoring/lab-visit.js";
import { type DialogContext, openDialog } from "../dialogs/dialog.js";
import { type OwnTable, ownTable } from "./own-table.js";

const TITLE = "Add to my lesson";
const GOAL_KEYS = ["goal", "goal_steps", "goal_seeds", "goal_passes", "may_change"];
const NEW_LESSON = "# My lesson\n";
const NEEDS_TABLE = "A lesson's figure trains in the student's browser, so the lesson has to include your table.";

function whyNot({ description }: RunSet, table?: OwnTable): string {
  if (!table) return "This map was saved without its table.";
  const [, most = 0] = description.parameters.find(({ key }) => key === "table")?.limits ?? [];
  return `This table does not fit, because a figure can hold only ${withCommas(most)} characters of plain text.`;
}

/** Resolves to whether the lecturer agrees that the table goes into the lesson. */
function askAbout(runSet: RunSet, table?: OwnTable): Promise<boolean> {
  return new Promise((resolve) => {
    const agree = () => {
      resolve(true);
      dialog.close();
    };
    const dialog = openDialog("Include your table?", "narrow", () =>
      table?.inLink
        ? html`<p>${NEEDS_TABLE}</p><p class="message">${table.warning("lesson")}</p>
            <div class="buttons end"><button type="button" @click=${dialog.close}>Cancel</button>
              <button type="button" class="primary" @click=${agree}>Include the table</button></div>`
        : html`<p>${NEEDS_TABLE}</p><p class="message">${whyNot(runSet, table)}</p>`,
    );
    dialog.closed.addEventListener("abort", () => resolve(false));
  });
}

/**
 * Returns the run's link with `changes` and its table, or nothing if the table may not go into the lesson.
 * `heldTable` is a table that the lesson has already.
 */
async function linkForLesson(runSet: RunSet, changes: string, heldTable?: string): Promise<string | undefined> {
  if (!runSet.isOnOwnTable) return runSet.linkWith(changes);
  const table = await ownTable(runSet);
  const isAllowed = (table?.inLink && table.text === heldTable) || (await askAbout(runSet, table));
  return isAllowed ? runSet.linkWith(`${changes}&${table?.inLink}`) : undefined;
}

/** `opening` holds the changes that say at which step the figure opens. */
export async function addToLesson(runSet: RunSet, opening: string): Promise<void> {
  const link = await linkForLesson(runSet, opening);
  if (!link) return;
  const text = await figureTextOf(runSet.presetHandle.host, link);
  const lesson = draft.read();
  draft.write(withBlockAtEnd(lesson?.trim() ? lesson : NEW_LESSON, figureBlockOf(text)));
  const unstored = html`<p class="message" role="alert">This browser's storage is full or forbidden. Open your lesson and save it as a file before you close this tab.</p>`;
  const dialog = openDialog(
    TITLE,
    "narrow",
    () => html`<p role="status">The figure is now at the end of your lesson.</p>${draft.isStored ? nothing : unstored}
      <div class="buttons end"><button type="button" @click=${dialog.close}>Stay in the lab</button>
        <button type="button" class="primary" @click=${() => location.assign("#/write")}>Open my lesson</button></div>`,
  );
}

/**
 * The lab offers all settings only outside an exercise, so this gives the run of `link` the goal and the words of the
 * exercise that it came from. A goal that does not suit the run is left out, and the editor then asks for a goal.
 */
async function withGoalOf(
  exercise: string,
  link: string,
  { presetHandle: { host }, description }: RunSet,
): Promise<string> {
  const missingWords = ["title", "caption"].filter((key) => !valueIn(description.values, key));
  const pairOf = async (key: string) => `${key}=${encodeURIComponent((await host.valueIn(exercise, key)) ?? "")}`;
  try {
    const pairs = await Promise.all([...GOAL_KEYS, ...missingWords].map(pairOf));
    const preset = await withRun(host, link, (_, id) => host.linkWith(id, pairs.join("&")));
    return await withRun(host, preset, () => preset);
  } catch {
    return link;
  }
}

export async function returnToLesson({ figure }: DialogContext): Promise<void> {
  // The click also submits the field that the lecturer has just typed in, which may reopen the run.
  await formulasSettled(figure);
  await figure.player.settled();
  const { runSet } = figure.player;
  const visit = labVisit.current;
  if (!runSet || !visit) return;
  // A block with a mistake in its preset has no values to keep.
  const held = (key: string) => runSet.presetHandle.host.valueIn(visit.preset, key).catch(() => undefined);
  // A pause in the lab does not decide where the figure opens.
  const link = await linkForLesson(runSet, `at=${(await held("at")) ?? ""}`, await held("table"));
  if (!link) return;
  const { exercise, diagram } = runSet.description;
  const returned = isOfExercise(visit) && !exercise && !diagram ? await withGoalOf(visit.preset, link, runSet) : link;
  labVisit.set({ ...visit, returned });
  location.assign("#/write");
}
