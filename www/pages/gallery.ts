import "./pages.css";
import { html, render } from "lit";
import { type GalleryEntry, SECTIONS } from "../content/gallery.js";

const card = ({ id, title, caption, preset }: GalleryEntry) => html`<li><a href="#${preset}">
  <picture>
    <source srcset="thumbnails/${id}-dark.svg" media="(prefers-color-scheme: dark)" />
    <img src="thumbnails/${id}-light.svg" alt="" loading="lazy" />
  </picture>
  <h3>${title}</h3>
  <p>${caption}</p>
</a></li>`;

export function show(root: HTMLElement): void {
  render(
    html`<h1>Gallery</h1>
      <p class="lead">Each picture is the end of a run. Open one to watch it get there, and change whatever you like.</p>
      ${SECTIONS.map(({ title, entries }) => html`<h2>${title}</h2><ul class="cards">${entries.map(card)}</ul>`)}`,
    root,
  );
}
