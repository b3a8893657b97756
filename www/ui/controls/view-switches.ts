// The switches above the large views. They choose the stage's layers, the content of the map's cells, and the colors of
// an embedding.

import { html, nothing } from "lit";
import { CELL_LABELS, COLOR_LABELS } from "../../engine/constants.js";
import { canHaveBorders, hasBorders } from "../../views/map/borders.js";
import { firstColumn } from "../../views/map/cell-kind.js";
import { CELL_KINDS, cellKindOf, map } from "../../views/map/index.js";
import type { Figure } from "../figure/figure.js";
import { options } from "./parameter.js";
import { layerSwitches, targetValue } from "./play-bar.js";

function cellChoice(figure: Figure) {
  const run = figure.player.runs.find(map.applies);
  if (!run) return nothing;
  const { id, columns } = cellKindOf(run);
  const { features } = run.scene;
  const kinds = CELL_KINDS.filter((kind) => kind.applies(run)).map(({ id }) => ({ id, label: CELL_LABELS[id] }));
  const columnChoice = (count: number) => {
    const firsts = features.slice(0, features.length - count + 1);
    const choices = firsts.map((_, at) => ({ id: String(at + 1), label: features.slice(at, at + count).join(", ") }));
    return html`<select aria-label="Column" @change=${(event: Event) => figure.change(`cell_column=${targetValue(event)}`)}>
      ${options(choices, String(firstColumn(run, count) + 1))}
    </select>`;
  };
  const borders = html`<button type="button" class="chip" aria-pressed=${hasBorders(run)}
    @click=${() => figure.change(`borders=${hasBorders(run) ? "no" : "yes"}`)}>Group borders</button>`;
  return html`<div class="layers cell-choice" role="group" aria-label="Cells">
    <label>Cells show <select @change=${(event: Event) => figure.change(`cell=${targetValue(event)}&cell_column=0`)}>${options(kinds, id)}</select></label>
    ${columns && columns < features.length ? columnChoice(columns) : nothing}
    ${canHaveBorders(run) ? borders : nothing}
  </div>`;
}

function colorChoice(figure: Figure) {
  if (!figure.player.canMove) return nothing;
  const kinds = Object.entries({ auto: "Label or position", ...COLOR_LABELS }).map(([id, label]) => ({ id, label }));
  const choose = (event: Event) => figure.change(`color=${targetValue(event)}`);
  return html`<div class="layers cell-choice">
    <label>Color <select @change=${choose}>${options(kinds, String(figure.player.value("color")))}</select></label>
  </div>`;
}

/** Returns the switches of the map or the stage, whichever comes first in `ids`, and those of the embedding. */
export function switchesFor(figure: Figure, ids: string[]) {
  const id = ids.find((it) => it === "map" || it === "stage");
  const own = id === "map" ? cellChoice(figure) : layerSwitches(figure);
  const color = ids.includes("embedding") ? colorChoice(figure) : nothing;
  return id || color !== nothing ? html`<div class="switches">${id ? own : nothing}${color}</div>` : nothing;
}
