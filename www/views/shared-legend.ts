// Builds a single legend for panels that are side by side.

import type { RunData } from "../engine/run-data.js";
import type { Key } from "./draw/key.js";
import type { Tile } from "./index.js";
import type { ViewState } from "./view.js";

export const shareLegend = (tiles: Tile[]): boolean => tiles.length > 1 && tiles.every(({ view }) => view.keys);

/** Returns the legend entries of all `tiles`, without duplicates. */
export function sharedKeys(tiles: Tile[], runs: RunData[], viewState: ViewState): Key[] {
  const keysOf = ({ view, runIndex }: Tile) =>
    (runs[runIndex] && view.keys?.({ run: runs[runIndex], viewState: { ...viewState, sharesLegend: true } })) ?? [];
  return [...new Map(tiles.flatMap(keysOf).map((key) => [key.label, key])).values()];
}
