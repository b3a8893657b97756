import { OWN_TABLE, VIEW_LABELS } from "../engine/constants.js";
import { type RunData, runLetter, settingOf } from "../engine/run-data.js";
import type { Choice } from "../engine/types.js";
import { curves, plateau, radius } from "./charts.js";
import { error, estimate, truth } from "./density/density.js";
import { magnification } from "./density/magnification.js";
import { surface, trueSurface } from "./density/surface.js";
import { embedding } from "./embedding/embedding.js";
import { rnx, shepard, spectrum } from "./embedding/fidelity.js";
import { clusters } from "./groups/clusters.js";
import { groups } from "./groups/groups.js";
import { eyes } from "./map/eyes.js";
import { map } from "./map/index.js";
import { heights, hits, labels, planes, umatrix } from "./maps.js";
import { measures } from "./measures.js";
import { picture } from "./picture.js";
import { pull } from "./pull.js";
import { stage } from "./stage/index.js";
import { embeds } from "./stage/layers.js";
import { titleOf, unitCount, type View } from "./view.js";

export const VIEWS: View[] = [
  map,
  picture,
  magnification,
  eyes,
  stage,
  embedding,
  curves,
  measures,
  estimate,
  truth,
  error,
  surface,
  trueSurface,
  radius,
  groups,
  clusters,
  plateau,
  umatrix,
  heights,
  hits,
  labels,
  planes,
  rnx,
  shepard,
  spectrum,
  pull,
];

/** The id of the Rule card. The card is text instead of a drawing, but the user chooses it like any other view. */
export const RULE = "rule";
export const RULE_CHOICE: Choice = { id: RULE, label: VIEW_LABELS[RULE] };

/** The id of the plate, a set of panels that the `plate` key lists and that the user chooses as a single view. */
export const PLATE = "plate";

function plateTiles(runs: RunData[]): Tile[] {
  const panels = runs.length ? String(settingOf(runs[0], PLATE)).split(",") : [];
  const tiles = panels.flatMap((panel) => {
    const [id, letter = "a"] = panel.split(".").reverse();
    const view = viewOf(id);
    const runIndex = "abcdef".indexOf(letter);
    return view && runs[runIndex] && view.applies(runs[runIndex]) ? { view, runIndex } : [];
  });
  return tiles.map(({ view, runIndex }, at) => {
    const recurs = tiles.filter((other) => other.view === view).length > 1;
    const owner = recurs ? `: ${runs[runIndex].label}` : "";
    return { view, runIndex, caption: `${runLetter(at)} · ${titleOf(view)}${owner}` };
  });
}

/** Returns the drawn views that apply to at least one of the runs. */
export function offeredViews(runs: RunData[]): Choice[] {
  const ids = VIEWS.filter((view) => runs.some((run) => view.applies(run))).map(({ id }) => id);
  if (plateTiles(runs).length) ids.unshift(PLATE);
  return ids.map((id) => ({ id, label: VIEW_LABELS[id] }));
}

/** Returns the default views of an embedded figure. In the lab, these are the large views. */
export function figureViews(run: RunData): string[] {
  const { scene, frame, description } = run;
  const fitsTheStage = scene.features.length <= 3;
  const ownView = [picture, magnification].find((view) => view.applies(run));
  if (embeds(run)) return fitsTheStage ? ["stage", "embedding"] : ["embedding"];
  if (ownView) return [ownView.id];
  const isSheetOnTable = scene.is_table && frame.lattice !== null && frame.lattice.rows > 1;
  return !fitsTheStage || isSheetOnTable || description.look === "color" ? ["map"] : ["stage"];
}

export function smallViews(run: RunData): string[] {
  const { scene, frame, description } = run;
  const kept = description.capabilities.is_spectral ? "spectrum" : "shepard";
  // Those who bring their own table came to study the data, and not the update rule.
  const rule = description.data === OWN_TABLE ? [] : [RULE];
  if (embeds(run)) return [...(scene.is_table ? ["groups"] : []), "rnx", "curves", ...rule, kept, "stage"];
  if (pull.applies(run)) return ["pull", RULE, "curves"];
  if (scene.is_picture) return ["map", "curves", ...rule];
  if (description.look === "cortex") return ["eyes", "curves", RULE];
  if (description.look === "color") return ["stage", "curves", RULE];
  if (scene.has_line_truth || frame.lattice?.shape === "ring") return ["curves", ...rule];
  if (scene.is_table) return ["groups", "umatrix", "hits", "clusters", "labels", "stage", "planes", "curves", ...rule];
  return ["curves", RULE, ...(frame.radii ? ["estimate", "error"] : ["umatrix", "hits"])];
}

export const labViews = (run: RunData): string[] => [...figureViews(run), ...smallViews(run), "measures"];

const MOST_RUNS_WITH_SMALL_VIEWS = 4;

/** Returns the ids in the `views` key followed by the `spare` ids, without the views that apply to none of the runs. */
export function chosenViews(runs: RunData[], usual: (run: RunData) => string[], spare: string[] = []): string[] {
  return viewsNamed(String(settingOf(runs[0], "views")), runs, usual, spare);
}

/** Like `chosenViews`, for the given value of the `views` key. */
export function viewsNamed(
  value: string,
  runs: RunData[],
  usual: (run: RunData) => string[],
  spare: string[] = [],
): string[] {
  // The views of a run with an embedding come first, so that the embedding appears beside the stage.
  const leading = [...runs].sort((a, b) => Number(embeds(b)) - Number(embeds(a)));
  const largeIds = leading.flatMap(figureViews);
  const usualIds = [...largeIds, ...leading.flatMap(usual)];
  // With many runs, the small views of each run are left out. Twelve runs would otherwise give 48 small panels.
  const isCompact = (id: string) => id === RULE || viewOf(id)?.overlays || largeIds.includes(id);
  const automatic = runs.length > MOST_RUNS_WITH_SMALL_VIEWS ? usualIds.filter(isCompact) : usualIds;
  const ids = value.split(",").flatMap((id) => (id === "auto" ? automatic : [id]));
  const offered = offeredViews(runs);
  const applies = (id: string) => id === RULE || offered.some((it) => it.id === id);
  // A story that was written for another method may name only views that these runs lack.
  const shown = value === "none" || ids.some(applies) ? ids : automatic;
  return [...new Set([...shown, ...spare])].filter(applies);
}

export const viewOf = (id: string): View | undefined => VIEWS.find((view) => view.id === id);

export interface Tile {
  view: View;
  /** The index of the run that the tile shows. */
  runIndex: number;
  /** A caption that replaces the default caption. */
  caption?: string;
}

/**
 * Divides the views into large and small tiles. The first view is large. If the stage is followed by the embedding,
 * both are large, so that the embedding stays beside its data.
 */
export function arranged(runs: RunData[], ids: string[]): { large: Tile[]; small: Tile[] } {
  const tilesOf = (view: View): Tile[] => {
    const all = runs.map((_, runIndex) => ({ view, runIndex })).filter(({ runIndex }) => view.applies(runs[runIndex]));
    return view.overlays ? all.slice(0, 1) : all;
  };
  const views = ids.flatMap((id) => viewOf(id) ?? []);
  if (ids[0] === PLATE) return { large: plateTiles(runs), small: views.flatMap(tilesOf) };
  const isBeside = views[0] === stage && views[1] === embedding;
  const count = isBeside ? 2 : 1;
  // Without units or a graph, a run's stage shows only the data. The first run's stage shows that already.
  const addsNothing = ({ view, runIndex }: Tile) =>
    view === stage &&
    runIndex > 0 &&
    !unitCount(runs[runIndex]) &&
    !runs[runIndex].description.capabilities.builds_graph;
  const tilesAmong = (views: View[]) => views.flatMap(tilesOf).filter((tile) => !addsNothing(tile));
  return { large: tilesAmong(views.slice(0, count)), small: tilesAmong(views.slice(count)) };
}

/** Returns those of `ids` that are shown large. */
export function largeViews(runs: RunData[], ids: string[]): string[] {
  return ids[0] === PLATE ? [PLATE] : [...new Set(arranged(runs, ids).large.map(({ view }) => view.id))];
}

/**
 * Returns the caption above a tile. If `amongOthers` is set, other kinds of view are nearby, so the caption names the
 * view.
 */
export function captionOf(runs: RunData[], { view, runIndex, caption }: Tile, amongOthers: boolean): string {
  const { label } = runs[runIndex];
  const owner = view.overlays || runs.length < 2 ? "" : `${runLetter(runIndex)} · ${label}`;
  const needsNoTitle = [stage, map, picture].includes(view) || owner;
  return caption ?? [owner, (amongOthers || !needsNoTitle) && titleOf(view)].filter(Boolean).join(": ");
}
