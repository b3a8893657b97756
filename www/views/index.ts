import { VIEW_LABELS } from "../engine/constants.js";
import { type RunData, settingOf } from "../engine/run-data.js";
import type { Choice } from "../engine/types.js";
import { curves, plateau, radius, rnx } from "./charts.js";
import { clusters } from "./clusters.js";
import { error, estimate, truth } from "./density.js";
import { embedding } from "./embedding.js";
import { groups } from "./groups.js";
import { hits, labels, planes, umatrix } from "./maps.js";
import { measures } from "./measures.js";
import { stage } from "./stage/index.js";
import { surface } from "./surface.js";
import type { View } from "./view.js";

export const VIEWS: View[] = [
  stage,
  embedding,
  curves,
  measures,
  estimate,
  truth,
  error,
  surface,
  radius,
  groups,
  clusters,
  plateau,
  umatrix,
  hits,
  labels,
  planes,
  rnx,
];

/** The rule is text, not a drawing, but it is chosen like a view. */
export const RULE = "rule";
export const RULE_CHOICE: Choice = { id: RULE, label: VIEW_LABELS[RULE] };

/** The drawn views that apply to any of the runs. */
export const offeredViews = (runs: RunData[]): Choice[] =>
  VIEWS.filter((view) => runs.some((run) => view.applies(run))).map(({ id }) => ({ id, label: VIEW_LABELS[id] }));

/** What the lab shows unless the preset says otherwise. */
export function labViews(run: RunData): string[] {
  const ofTable = run.scene.is_table ? ["groups"] : [];
  if (embedding.applies(run)) return ["stage", "embedding", ...ofTable, "rnx", "curves", RULE, "measures"];
  if (run.scene.is_table)
    return ["stage", "groups", "umatrix", "clusters", "hits", "labels", "planes", "measures", "curves", RULE];
  return ["stage", "curves", RULE, ...(run.frame.radii ? ["estimate", "error"] : ["umatrix", "hits"]), "measures"];
}

/** The same for a figure on its own. */
export const figureViews = (): string[] => ["stage", "embedding"];

const MOST_RUNS_WITH_SMALL_VIEWS = 4;

/** The ids in the `views` key that apply to any of the runs. */
export function chosenViews(runs: RunData[], usual: (run: RunData) => string[]): string[] {
  const named = String(settingOf(runs[0], "views")).split(",");
  // The views of a run with an embedding come first, so that its embedding is beside the stage.
  const leading = [...runs].sort((a, b) => Number(embedding.applies(b)) - Number(embedding.applies(a)));
  const usualIds = leading.flatMap(usual);
  // Twelve runs with four small views each would be a wall of thumbnails.
  const isCompact = (id: string) =>
    id === RULE || viewOf(id)?.overlays || [stage, embedding].some((it) => it.id === id);
  const automatic = runs.length > MOST_RUNS_WITH_SMALL_VIEWS ? usualIds.filter(isCompact) : usualIds;
  const ids = named.flatMap((id) => (id === "auto" ? automatic : [id]));
  const applies = (id: string) => id === RULE || runs.some((run) => viewOf(id)?.applies(run));
  return [...new Set(ids)].filter(applies);
}

export const viewOf = (id: string): View | undefined => VIEWS.find((view) => view.id === id);

export interface Tile {
  view: View;
  /** Which of the runs it shows. */
  runIndex: number;
}

/** The first view is the large one. An embedding stays beside the data that it came from. */
export function arranged(runs: RunData[], ids: string[]): { large: Tile[]; small: Tile[] } {
  const tilesOf = (view: View): Tile[] => {
    const all = runs.map((_, runIndex) => ({ view, runIndex })).filter(({ runIndex }) => view.applies(runs[runIndex]));
    return view.overlays ? all.slice(0, 1) : all;
  };
  const views = ids.flatMap((id) => viewOf(id) ?? []);
  const paired = views[0] === stage && views[1] === embedding;
  const large = views.slice(0, paired ? 2 : 1).flatMap(tilesOf);
  return { large, small: views.slice(paired ? 2 : 1).flatMap(tilesOf) };
}
