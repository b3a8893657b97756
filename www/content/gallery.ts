import basics from "./gallery-basics.json";
import manifold from "./gallery-manifold.json";
import paper from "./gallery-paper.json";

export interface GalleryEntry {
  id: string;
  title: string;
  caption: string;
  preset: string;
}

export const SECTIONS: { title: string; entries: GalleryEntry[] }[] = [
  { title: "Start here", entries: basics },
  { title: "Kernel maps and their relatives", entries: paper },
  { title: "Quantizers, graphs and embeddings", entries: manifold },
];

export const GALLERY: GalleryEntry[] = SECTIONS.flatMap(({ entries }) => entries);

/** What the lab plays when the address names no run. */
export const OPENING: string = GALLERY[0].preset;
