// A box of panels, in as many columns as make them largest.

import { html, nothing } from "lit";
import { runLetter } from "../engine/run-data.js";
import { bestColumns } from "../views/draw/painter.js";
import type { Tile } from "../views/index.js";
import { titleOf } from "../views/view.js";
import { define } from "./define.js";
import type { Figure } from "./figure.js";
import "./panel.js";

const CAPTION_AND_LEGEND = 70;

class Tiles extends HTMLElement {
  #sizes = new ResizeObserver(() => this.#arrange());
  #children = new MutationObserver(() => this.#arrange());

  connectedCallback(): void {
    this.#sizes.observe(this);
    this.#children.observe(this, { childList: true });
  }

  disconnectedCallback(): void {
    this.#sizes.disconnect();
    this.#children.disconnect();
  }

  #arrange(): void {
    const room = { width: this.clientWidth * 1.15, height: this.clientHeight };
    const columns = bestColumns(room, this.children.length);
    this.style.setProperty("--columns", String(columns));
    // In a tile that is far taller than wide, caption and legend would drift away from the picture.
    this.style.setProperty("--tallest", `${this.clientWidth / columns + CAPTION_AND_LEGEND}px`);
  }
}

define("topodrape-tiles", Tiles);

function captionOf({ player }: Figure, { view, runIndex }: Tile, amongOthers: boolean): string {
  const label =
    view.overlays || player.runs.length < 2 ? "" : `${runLetter(runIndex)} · ${player.runs[runIndex].label}`;
  return [label, (amongOthers || (!label && view.id !== "stage")) && titleOf(view)].filter(Boolean).join(": ");
}

export const panel = (figure: Figure, tile: Tile, large: boolean) =>
  html`<topodrape-panel .subject=${{ figure, large, ...tile }}></topodrape-panel>`;

export function tileBox(figure: Figure, tiles: Tile[], large: boolean) {
  const mixed = !large || tiles.some(({ view }) => view !== tiles[0].view);
  return html`<topodrape-tiles class=${large ? "large" : "small"}>
    ${tiles.map((tile) => {
      const caption = tile.view.id === "curves" ? "" : captionOf(figure, tile, mixed);
      return html`<figure class="tile">${caption ? html`<figcaption>${caption}</figcaption>` : nothing}${panel(figure, tile, large)}</figure>`;
    })}
  </topodrape-tiles>`;
}
