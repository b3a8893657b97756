import { type LAYER_LABELS, OWN_TABLE } from "../../engine/constants.js";
import { type RunData, settingOf } from "../../engine/run-data.js";
import type { Question } from "../../engine/types.js";
import { unitCount } from "../view.js";

export interface Layer {
  /** The name of this layer in the `layers` key. */
  id: keyof typeof LAYER_LABELS;
  applies(run: RunData): boolean;
  /** Whether the layer shows by default. */
  usual?(run: RunData): boolean;
}

const flat = ({ scene }: RunData) => scene.axes.length === 2;
/** Distances on the stage equal the distances in the data only if the data has two columns. */
const planar = ({ scene }: RunData) => scene.features.length === 2;
const hasUnits = (run: RunData) => unitCount(run) > 0;
const hasLattice = ({ frame }: RunData) => frame.lattice !== null;
const hasRadii = ({ frame }: RunData) => frame.radii !== null;
const always = () => true;

/** Whether the run has an embedding, now or in a later phase. */
export const embeds = (run: RunData): boolean => run.description.capabilities.embeds;

export const hasDensity = (run: RunData): boolean => flat(run) && hasLattice(run);

export const climbs = (run: RunData): boolean => settingOf(run, "grouping") === "climb";

/** Whether the run embeds a table without units, so that each row has its own group. */
export const groupsRows = (run: RunData): boolean =>
  embeds(run) && (settingOf(run, "quantizer") || "none") === "none" && run.scene.is_table && run.scene.has_rows;

/**
 * Whether cells show the numbers of their groups. Groups are numbered by size, so beside labels that are numerals too,
 * the same region would seem to change its number from one panel to the next.
 */
export const numbersGroups = ({ scene }: RunData): boolean => !scene.class_names.some((name) => /^\d/.test(name));

export const canHaveGroups = (run: RunData): boolean => groupsRows(run) || (hasUnits(run) && !run.scene.moves);

export const hasMergeTree = (run: RunData): boolean =>
  groupsRows(run) || (hasUnits(run) && !climbs(run) && !run.scene.moves);

/** The groups of rows do not change as an embedding learns, so they are computed only when it has finished. */
export const groupQuestions = (run: RunData): Question[] =>
  groupsRows(run) && !run.frame.finished ? [] : [{ kind: "groups" }];

export const LAYERS: Layer[] = [
  { id: "lattice", applies: hasLattice, usual: always },
  { id: "graph", applies: (run) => !hasLattice(run) && run.frame.edges !== null, usual: always },
  {
    id: "units",
    applies: hasUnits,
    usual: (run) => !hasLattice(run) || (flat(run) && !hasRadii(run) && unitCount(run) <= 1000),
  },
  { id: "kernels", applies: hasRadii, usual: (run) => planar(run) && unitCount(run) <= 1000 },
  { id: "samples", applies: ({ scene }) => scene.has_rows, usual: always },
  { id: "names", applies: ({ scene }) => scene.names.length > 0, usual: planar },
  { id: "density", applies: hasDensity },
  { id: "contours", applies: hasDensity },
  { id: "cells", applies: (run) => hasUnits(run) && planar(run), usual: (run) => !hasLattice(run) },
  {
    id: "clusters",
    applies: canHaveGroups,
    usual: (run) =>
      hasMergeTree(run) &&
      (!groupsRows(run) || run.description.data === OWN_TABLE) &&
      run.scene.is_table &&
      !run.scene.class_names.length &&
      !run.scene.is_picture &&
      run.frame.lattice?.shape !== "ring",
  },
];

export function layersOf(run: RunData): Set<string> {
  const named = String(settingOf(run, "layers")).split(",");
  const shows = (layer: Layer) => named.includes(layer.id) || (named.includes("auto") && layer.usual?.(run));
  return new Set(LAYERS.filter((layer) => layer.applies(run) && shows(layer)).map((layer) => layer.id));
}
