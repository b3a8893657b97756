// Applies the Embed dialog's choice of views to a figure, whose story may show another view at each stop.

import type { RunSet } from "../../engine/playback/run-set.js";
import type { StopKey } from "../../engine/types.js";
import { chosenViews, labViews, largeViews, viewsNamed } from "../../views/index.js";
import { textOf } from "../authoring/stop-text.js";

const isViews = ({ key }: StopKey) => key === "views";

/** Returns the large views of each stop. The list is empty if the story leaves the views alone. */
function largeViewsOfStops({ runs, description: { stops } }: RunSet): string[][] {
  if (!stops.some(({ keys }) => keys.some(isViews))) return [];
  let held = "";
  return stops.map(({ keys }) => {
    held = keys.findLast(isViews)?.value ?? held;
    return largeViews(runs, viewsNamed(held || "auto", runs, labViews));
  });
}

/** Returns the views that are ticked at first. The lab's small views are not, because they would crowd the figure. */
export function leadingViews(runSet: RunSet, withStops: boolean): string[] {
  const ofStops = withStops ? largeViewsOfStops(runSet).flat() : [];
  return ofStops.length ? ofStops : largeViews(runSet.runs, chosenViews(runSet.runs, labViews));
}

/**
 * Returns the preset changes that show the `ticked` views. A view that is large at some stop shows only at that stop,
 * and any other view shows at every stop.
 */
export function viewChanges(runSet: RunSet, ticked: string[], withStops: boolean): string {
  if (!withStops) return `views=${ticked.join() || "auto"}&stops=`;
  const ofStops = largeViewsOfStops(runSet);
  if (!ofStops.length) return `views=${ticked.join() || "auto"}`;
  const everywhere = ticked.filter((id) => !ofStops.flat().includes(id));
  const lines = runSet.description.stops.map(({ keys, sentence }, at) => {
    const shown = [...ofStops[at].filter((id) => ticked.includes(id)), ...everywhere];
    const views = { key: "views", value: shown.join() || (ticked[0] ?? "auto") };
    return { keys: [...keys.filter((it) => !isViews(it)), views], sentence };
  });
  return `views=&stops=${encodeURIComponent(textOf(lines))}`;
}
