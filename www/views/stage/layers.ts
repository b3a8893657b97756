import { type RunData, settingOf } from "../../engine/run-data.js";
import { unitCount } from "../view.js";

export interface Layer {
  /** Its name in the `layers` key. */
  id: string;
  label: string;
  applies(run: RunData): boolean;
  /** Whether it shows unless the preset says otherwise. */
  usual?(run: RunData): boolean;
}

const flat = ({ scene }: RunData) => scene.axes.length === 2;
/** Distances on the stage are the data's own only if the data has two columns. */
const planar = ({ scene }: RunData) => scene.features.length === 2;
const hasUnits = (run: RunData) => unitCount(run) > 0;
const hasLattice = ({ frame }: RunData) => frame.lattice !== null;
const hasRadii = ({ frame }: RunData) => frame.radii !== null;
const always = () => true;

/** Whether the run builds a graph and embeds it, now or in a later phase. */
export const embeds = (run: RunData): boolean =>
  run.frame.embedding !== null || settingOf(run, "quantizer") !== undefined;

export const hasDensity = (run: RunData): boolean => flat(run) && hasLattice(run);

export const LAYERS: Layer[] = [
  { id: "lattice", label: "Lattice", applies: hasLattice, usual: always },
  { id: "graph", label: "Graph", applies: (run) => !hasLattice(run) && run.frame.edges !== null, usual: always },
  { id: "units", label: "Units", applies: hasUnits, usual: (run) => !hasLattice(run) || unitCount(run) <= 1000 },
  { id: "kernels", label: "Kernels", applies: hasRadii, usual: (run) => planar(run) && unitCount(run) <= 1000 },
  { id: "samples", label: "Samples", applies: always, usual: always },
  { id: "density", label: "Density", applies: hasDensity, usual: (run) => hasRadii(run) && planar(run) },
  { id: "contours", label: "Contours", applies: hasDensity },
  { id: "cells", label: "Cells", applies: (run) => hasUnits(run) && planar(run), usual: (run) => !hasLattice(run) },
  { id: "clusters", label: "Clusters", applies: (run) => hasLattice(run) && !run.scene.moves },
];

export function layersOf(run: RunData): Set<string> {
  const named = String(settingOf(run, "layers")).split(",");
  const shows = (layer: Layer) => named.includes(layer.id) || (named.includes("auto") && layer.usual?.(run));
  return new Set(LAYERS.filter((layer) => layer.applies(run) && shows(layer)).map((layer) => layer.id));
}
