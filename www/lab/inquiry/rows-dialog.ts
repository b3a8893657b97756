// The dialog that lists the selected rows, or the rows that belong to one unit.

import { html, nothing } from "lit";
import type { LiveRun } from "../../engine/playback/live-run.js";
import type { Answers, RunData } from "../../engine/run-data.js";
import { counted, cutTo } from "../../engine/table/text.js";
import type { Question } from "../../engine/types.js";
import { isHeldOut, unitOfRow } from "../../views/rows.js";
import { hasImages } from "../../views/stage/captions.js";
import type { Looking, Selection } from "../../views/view.js";
import { type DialogContext, openDialog } from "../dialogs/dialog.js";
import { labelOfRow, rowButton, rowPicture } from "./row-list.js";
import { contrastQuestion, differenceTable, labelTable } from "./selection-details.js";

const MOST_ROWS = 200;
const MOST_LETTERS = 200;

type Listing = NonNullable<Answers["listing"]>;

/** Asks the core itself, because the answers that the views hold may belong to an earlier step. */
async function ask<Kind extends Question["kind"]>({ handle }: LiveRun, question: Question & { kind: Kind }) {
  return (await handle.host.ask(handle.id, question)) as Answers[Kind];
}

/** Returns the selected points. The points of units include held-out points, and follow the order of the table. */
async function pointsOf(run: LiveRun, { points, units }: Selection): Promise<number[]> {
  if (points) return [...points];
  const answers = { winners: await ask(run, { kind: "winners" }), heldout: await ask(run, { kind: "heldout" }) };
  const current: RunData = { ...run, answers };
  const rows = run.scene.table_rows;
  const own = [...rows.keys()].filter((point) => units.has(unitOfRow(current, point) ?? -1));
  return own.sort((a, b) => rows[a] - rows[b]);
}

function rowTable(looking: Looking, points: number[], listing: Listing, choose: (point: number) => void) {
  const { run } = looking;
  const hasLabels = run.scene.classes.length > 0;
  const hasPictures = listing.values.length > 0;
  const headings = [run.scene.names.length ? "Name" : "Row", hasLabels && "Label", hasPictures && "Picture"];
  const line = (cells: string[], at: number) => html`<tr>
    <th scope="row">${rowButton(run, points[at], choose)}</th>
    ${hasLabels ? html`<td>${labelOfRow(run, points[at])}</td>` : nothing}
    ${hasPictures ? html`<td>${rowPicture(looking, listing.values, at)}</td>` : nothing}
    ${cells.map((cell) => html`<td>${cutTo(cell, MOST_LETTERS)}</td>`)}
  </tr>`;
  return html`<div class="scroller" tabindex="0" role="group" aria-label="Rows"><table>
    <thead><tr>${[...headings.filter(Boolean), ...listing.columns].map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
    <tbody>${listing.cells.map(line)}</tbody>
  </table></div>`;
}

function rowsHelp(count: number, { omitted }: Listing): string {
  const rest = [
    count > MOST_ROWS && counted(count - MOST_ROWS, "more row"),
    omitted && counted(omitted, "more column"),
  ];
  const missing = rest.filter(Boolean).join(" and ");
  return `Choose a row to see its nearest rows.${missing && ` To see ${missing}, choose Rows CSV under Export.`}`;
}

export async function rowsDialog({ figure, chooseRow }: DialogContext): Promise<void> {
  const { viewState } = figure;
  const runIndex = viewState.selection ? figure.selectedIn : figure.focused;
  const run = figure.player.runs[runIndex];
  const unit = viewState.focus?.unit ?? 0;
  const { selection = { units: new Set([unit]) } } = viewState;
  const points = await pointsOf(run, selection);
  const trained = new Set(points.filter((point) => !isHeldOut(run, point)));
  const listing = await ask(run, { kind: "listing", points: points.slice(0, MOST_ROWS), as_pictures: hasImages(run) });
  if (!listing) return;
  const choose = (point: number) => {
    dialog.close();
    chooseRow(point, runIndex);
  };
  const looking = { run, viewState };
  const rows = html`${rowTable(looking, points, listing, choose)}<p class="help">${rowsHelp(points.length, listing)}</p>`;
  // A selection is described in its card already, but a single unit has no card.
  const isDescribed = !viewState.selection && trained.size > 0;
  let contrast: Answers["contrast"];
  const details = () =>
    html`<div class="unit-details">${labelTable(looking, trained)}${differenceTable(contrast?.differences, !contrast)}</div>`;
  const heldOut = points.length - trained.size;
  const size = `${counted(trained.size, "row")}${heldOut ? ` and ${counted(heldOut, "held-out row")}` : ""}`;
  const dialog = openDialog(`${viewState.selection ? "Selected" : `Unit ${unit}`}: ${size}`, "rows", () =>
    points.length ? [rows, isDescribed ? details() : nothing] : html`<p>No row has this unit as its nearest unit.</p>`,
  );
  if (!isDescribed) return;
  contrast = await ask(run, contrastQuestion({ points: trained }));
  dialog.update();
}
