import basics from "./gallery-basics.json";
import manifold from "./gallery-manifold.json";
import paper from "./gallery-paper.json";

export interface Exhibit {
  id: string;
  title: string;
  caption: string;
  preset: string;
}

export const SECTIONS: { title: string; exhibits: Exhibit[] }[] = [
  { title: "Start here", exhibits: basics },
  { title: "Kernel maps and their relatives", exhibits: paper },
  { title: "Quantizers, graphs and embeddings", exhibits: manifold },
];

export const GALLERY: Exhibit[] = SECTIONS.flatMap(({ exhibits }) => exhibits);

/** What the lab plays when the address names no run. */
export const OPENING: string = GALLERY[0].preset;
