// Turns the runs of a figure into panels to export. The panels are drawn by the same views as the page.

import type { LiveRun } from "../engine/playback/live-run.js";
import type { RunData } from "../engine/run-data.js";
import { withCommas } from "../engine/table/text.js";
import { captionOf, type Tile } from "../views/index.js";
import { markQuestions } from "../views/neighbors.js";
import type { Crop, ViewState } from "../views/view.js";
import { noticeOf, type Panel, type Sheet, sheetOf } from "./sheet.js";

export interface Picture {
  tiles: (Tile & { crop?: Crop })[];
  viewState: ViewState;
  title: string;
}

export const stepInWords = ({ description, frame }: RunData): string =>
  `${description.step_name} ${withCommas(frame.step)}`;

/** Returns the view state for an export, which has no pointer and does not move. */
export const printedState = ({ viewState }: Picture): ViewState => ({
  ...viewState,
  focus: undefined,
  dragged: undefined,
  paused: true,
  printed: true,
});

/** Waits for every analysis that the picture needs, and returns its panels. They stay the same when the runs move on. */
export async function panelsOf({ tiles, viewState }: Picture, liveRuns: LiveRun[]): Promise<Panel[]> {
  for (const { view, runIndex } of tiles) {
    for (const run of view.overlays ? liveRuns : [liveRuns[runIndex]]) {
      for (const question of view.needs?.(run) ?? []) await run.answered(question);
      // The first round finds the neighbors, and the second finds the places of those that are held out.
      for (let round = 0; round < 2; round++)
        for (const question of markQuestions(run, viewState)) await run.answered(question);
    }
  }
  const runs: RunData[] = liveRuns.map((run) => ({ ...run }));
  const isMixed = tiles.some(({ view }) => view !== tiles[0].view);
  // A single panel needs no caption, unless it shows one of several runs or nothing else would name its view.
  const hasCaptions = !viewState.bare && (tiles.length > 1 || runs.length > 1 || !tiles[0]?.view.keys);
  return tiles.map((tile) => {
    const { view, runIndex, crop } = tile;
    const run = runs[runIndex];
    return {
      view,
      run,
      crop,
      runs: view.overlays ? runs : [run],
      caption: hasCaptions ? captionOf(runs, tile, isMixed) : "",
    };
  });
}

/** Lays out the runs at their current step. Throws if a view has nothing to show yet. */
export async function stillSheet(picture: Picture, runs: LiveRun[], width: number): Promise<Sheet> {
  const panels = await panelsOf(picture, runs);
  const viewState = printedState(picture);
  if (!panels.length) throw new Error("The figure shows no view. Choose a view to export.");
  for (const panel of panels) {
    const notice = noticeOf(panel, viewState);
    const { finished, failure } = panel.run.frame;
    // A notice that will never give way to a picture, as for a run that failed, is a result and can be saved.
    const isWaiting = notice !== undefined && (notice.endsWith("…") || !(finished || failure));
    if (isWaiting) throw new Error(`This view has no picture at ${stepInWords(panel.run)}.`);
  }
  return sheetOf(panels, { width, title: picture.title, viewState });
}
