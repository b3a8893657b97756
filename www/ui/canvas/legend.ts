// Legends in HTML, which can wrap. They serve as the legend that several panels share, and as the full version of a
// legend that did not fit into its panel.

import { html, nothing, render } from "lit";
import type { Key, LongLegend } from "../../views/draw/key.js";
import { clipPathOf } from "../../views/draw/shapes.js";
import type { Tile } from "../../views/index.js";
import { sharedKeys } from "../../views/shared-legend.js";
import { define } from "../define.js";
import type { Figure } from "../figure/figure.js";

/** A longer shared legend is folded, because it would take the room of the panels. */
const MOST_UNFOLDED_KEYS = 30;

function gradient(colorAt: (share: number) => string, direction = "to right"): string {
  return `linear-gradient(${direction}, ${[0, 0.25, 0.5, 0.75, 1].map((share) => colorAt(share)).join()})`;
}

function keyItem(key: Key) {
  if ("ramp" in key)
    return html`<li>${key.label} ${key.low}<i class="ramp" style="background:${gradient(key.ramp)}"></i>${key.high}</li>`;
  if ("sheet" in key) {
    const background = gradient((share) => key.sheet(share, share), "to top right");
    return html`<li><i style="background:${background}"></i>${key.label}</li>`;
  }
  if (key.shape)
    return html`<li><i style="color:${key.color};clip-path:${clipPathOf(key.shape)}"></i>${key.label}</li>`;
  return html`<li><i class=${key.mark} style="color:${key.color}"></i>${key.label}</li>`;
}

const keyList = (keys: Key[]) => html`<ul class="keys">${keys.map(keyItem)}</ul>`;

export function restOfLegend(legend?: LongLegend) {
  if (!legend) return nothing;
  const { x, y, width, height } = legend.box;
  return html`<details class="long-legend">
    <summary style="left:${x}px;top:${y}px;min-width:${width}px;line-height:${height}px">and ${legend.hidden} more</summary>
    <div class="tooltip" style="max-height:${y}px">${keyList(legend.keys)}</div>
  </details>`;
}

class SharedLegend extends HTMLElement {
  figure!: Figure;
  tiles: Tile[] = [];
  #stop?: () => void;

  connectedCallback(): void {
    // Rendering waits for a microtask, by which time `tiles` has been updated to match the runs.
    this.#stop = this.figure.listen(() => queueMicrotask(() => this.#render()));
    this.#render();
  }

  disconnectedCallback(): void {
    this.#stop?.();
  }

  #render(): void {
    const { viewState, player } = this.figure;
    const keys = sharedKeys(this.tiles, player.runs, viewState);
    const folded = html`<details><summary>Legend of ${keys.length} entries</summary>${keyList(keys)}</details>`;
    render(keys.length > MOST_UNFOLDED_KEYS ? folded : keyList(keys), this);
  }
}

define("topodrape-legend", SharedLegend);
