// A grid of panels, with the number of columns that makes the panels largest.

import { html, nothing } from "lit";
import { bestColumns } from "../../views/draw/painter.js";
import { captionOf, type Tile } from "../../views/index.js";
import { shareLegend } from "../../views/shared-legend.js";
import { define } from "../define.js";
import type { Figure } from "./figure.js";
import "../canvas/legend.js";
import "../canvas/panel.js";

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
    const count = this.querySelectorAll(".tile").length;
    const columns = bestColumns(room, count);
    this.style.setProperty("--rows", String(Math.ceil(count / columns)));
    this.style.setProperty("--columns", String(columns));
    const aspect = Math.min(Number(this.dataset.aspect ?? 1), 1);
    // Limit the height. In a very tall tile, the caption and the legend would end up far from the picture.
    this.style.setProperty("--tallest", `${this.clientWidth / columns / aspect + CAPTION_AND_LEGEND}px`);
  }
}

define("topodrape-tiles", Tiles);

export const panel = (figure: Figure, tile: Tile, large: boolean, sharesLegend = false) =>
  html`<topodrape-panel .subject=${{ figure, large, sharesLegend, ...tile }}></topodrape-panel>`;

export function tileBox(figure: Figure, tiles: Tile[], large: boolean) {
  const mixed = !large || tiles.some(({ view }) => view !== tiles[0].view);
  const { hasLegend } = figure;
  const sharesLegend = shareLegend(tiles) && hasLegend;
  return html`<topodrape-tiles class=${large ? "large" : "small"} data-aspect=${tiles[0].view.aspect?.(figure.player.runs[tiles[0].runIndex]) ?? 1}>
    ${tiles.map((tile) => {
      const caption =
        !hasLegend || (tile.view.id === "curves" && !tile.caption) ? "" : captionOf(figure.player.runs, tile, mixed);
      return html`<figure class="tile" data-view=${tile.view.id}>${caption ? html`<figcaption>${caption}</figcaption>` : nothing}${panel(figure, tile, large, sharesLegend)}</figure>`;
    })}
    ${sharesLegend ? html`<topodrape-legend .figure=${figure} .tiles=${tiles}></topodrape-legend>` : nothing}
  </topodrape-tiles>`;
}
