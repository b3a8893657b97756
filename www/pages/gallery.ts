import "./pages.css";
import { html, nothing, render } from "lit";
import { type GalleryEntry, presetOf, SECTIONS, type Section } from "../content/gallery.js";

function card(entry: GalleryEntry) {
  const { id, title, caption } = entry;
  return html`<li><a href="#${presetOf(entry)}">
  <picture>
    <source srcset="thumbnails/${id}-dark.svg" media="(prefers-color-scheme: dark)" />
    <img src="thumbnails/${id}-light.svg" alt="" loading="lazy" />
  </picture>
  <h3>${title}</h3>
  <p>${caption}</p>
</a></li>`;
}

const TO_REPRODUCTION = html`<p class="aside">Parts of the sources do not work as printed. <a href="#/reproduction">See what reproduces, and recompute the paper's Table 1.</a></p>`;

const section = ({ title, entries, isOfSources }: Section) =>
  html`<h2>${title}</h2>${isOfSources ? TO_REPRODUCTION : nothing}<ul class="cards">${entries.map(card)}</ul>`;

export function show(root: HTMLElement): void {
  render(
    html`<h1>Gallery</h1>
      <p class="lead">Each picture is the end of a run. Open a picture to watch its run from the start, and change whatever you like.</p>
      ${SECTIONS.map(section)}`,
    root,
  );
}
