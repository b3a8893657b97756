import basics from "./gallery-basics.json";
import classics from "./gallery-classics.json";
import kernels from "./gallery-kernels.json";
import manifold from "./gallery-manifold.json";
import neighbors from "./gallery-neighbors.json";
import sources from "./gallery-sources.json";

export interface GalleryEntry {
  id: string;
  title: string;
  caption: string;
  preset: string;
}

export interface Section {
  title: string;
  entries: GalleryEntry[];
  isOfSources?: boolean;
}

export const SECTIONS: Section[] = [
  { title: "Start here", entries: basics },
  { title: "The classics", entries: classics },
  { title: "Quantizers, graphs and embeddings", entries: manifold },
  { title: "t-SNE, UMAP, and how they mislead", entries: neighbors },
  { title: "The figures of the paper and the slides", entries: sources, isOfSources: true },
  { title: "Kernel maps and their relatives", entries: kernels },
];

export const GALLERY: GalleryEntry[] = SECTIONS.flatMap(({ entries }) => entries);

/** With its title and caption. */
export const presetOf = ({ preset, title, caption }: GalleryEntry): string =>
  `${preset}&title=${encodeURIComponent(title)}&caption=${encodeURIComponent(caption)}`;

/** What the lab plays when the address names no run. It sets only essential keys, to keep the first screen simple. */
export const OPENING: string = presetOf(GALLERY[0]);
