// Decides which views the lab shows, and where they go.

import { OWN_TABLE } from "../engine/constants.js";
import { type RunData, settingOf } from "../engine/run-data.js";
import { arranged, chosenViews, figureViews, labViews, RULE, type Tile } from "../views/index.js";

/** This many linked views fit into the side column without scrolling. */
const MOST_CARDS_BESIDE = 4;

export interface Layout {
  ids: string[];
  large: Tile[];
  small: Tile[];
  /** Where the linked views go on a wide screen. */
  side: "beside" | "below" | "none";
}

/** `isFull` says whether the user has asked for all controls. The `spare` views are added to the chosen ones. */
export function layoutOf(runs: RunData[], isFull: boolean, spare: string[] = []): Layout {
  if (!runs.length) return { ids: [], large: [], small: [], side: isFull ? "beside" : "none" };
  const { data, exercise, diagram } = runs[0].description;
  // A phase diagram takes the place of the views, and its editor goes beside it.
  if (diagram) return { ids: [], large: [], small: [], side: "beside" };
  // The user's table is there to be analyzed, and an exercise is solved by reading measures.
  const showsAll = isFull || data === OWN_TABLE || exercise !== null;
  const ids = chosenViews(runs, showsAll ? labViews : figureViews, spare);
  const { large, small } = arranged(runs, ids);
  const cards = small.length + Number(ids.includes(RULE));
  if (!showsAll && !cards && large.length) return { ids, large, small, side: "none" };
  // Several large views take the whole width, unless that would push views that the preset names off the screen.
  const areNamed = settingOf(runs[0], "views") !== "auto" && cards > 0 && cards <= MOST_CARDS_BESIDE;
  return { ids, large, small, side: large.length > 1 && !areNamed ? "below" : "beside" };
}
