// The switches above the large views. They choose the stage's layers, the content of the map's cells, and the colors of
// an embedding.

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { CELL_LABELS, COLOR_LABELS } from "../../engine/constants.js";
import type { RunData } from "../../engine/run-data.js";
import { colorColumn, otherCellColumn } from "../../views/column-colors.js";
import { hasPlaces } from "../../views/lattice-layout.js";
import { canHaveBorders, hasBorders } from "../../views/map/borders.js";
import { firstColumn } from "../../views/map/cell-kind.js";
import { CELL_KINDS, cellKindOf, map } from "../../views/map/index.js";
import { canHaveGroups } from "../../views/stage/layers.js";
import type { Figure } from "../figure/figure.js";
import { options } from "./parameter.js";
import { layerSwitches, targetValue } from "./play-bar.js";

/** Lists all columns. The features come last, because there can be hundreds. A value is a column's number in the preset. */
function columnOptions({ scene }: RunData, chosen: number, prefix = "") {
  const group = (label: string, names: string[], first: number) => {
    const choices = names.map((label, at) => ({ id: `${prefix}${first + at + 1}`, label }));
    return names.length
      ? html`<optgroup label=${label}>${options(choices, `${prefix}${chosen + 1}`)}</optgroup>`
      : nothing;
  };
  return [group("Other columns", scene.other_columns, scene.features.length), group("Features", scene.features, 0)];
}

function cellColumnChoice(figure: Figure, run: RunData, count: number) {
  const { features, other_columns } = run.scene;
  if (count >= features.length + (count === 1 ? other_columns.length : 0)) return nothing;
  const firsts = features.slice(0, features.length - count + 1);
  const spans = firsts.map((_, at) => ({ id: String(at + 1), label: features.slice(at, at + count).join(", ") }));
  const singles = () => columnOptions(run, otherCellColumn(run) ?? firstColumn(run, 1));
  return html`<select aria-label="Column" @change=${(event: Event) => figure.change(`cell_column=${targetValue(event)}`)}>
    ${count === 1 ? singles() : options(spans, String(firstColumn(run, count) + 1))}
  </select>`;
}

function cellChoice(figure: Figure) {
  const run = figure.player.runs.find(map.applies);
  if (!run) return nothing;
  const { id, columns } = cellKindOf(run);
  const ids = new Set(CELL_KINDS.filter((kind) => kind.applies(run)).map(({ id }) => id));
  const kinds = [...ids].map((id) => ({ id, label: CELL_LABELS[id] }));
  const borders = html`<button type="button" class="chip" aria-pressed=${hasBorders(run)}
    @click=${() => figure.change(`borders=${hasBorders(run) ? "no" : "yes"}`)}>Group borders</button>`;
  return html`<div class="layers cell-choice" role="group" aria-label="Cells">
    <label>Cells show <select @change=${(event: Event) => figure.change(`cell=${targetValue(event)}&cell_column=0`)}>${options(kinds, id)}</select></label>
    ${columns ? cellColumnChoice(figure, run, columns) : nothing}
    ${canHaveBorders(run) ? borders : nothing}
  </div>`;
}

function colorChoice(figure: Figure) {
  if (!figure.player.canMove) return nothing;
  const { runs } = figure.player;
  const [run] = runs;
  const labels = {
    auto: "Automatic",
    ...(runs.some(canHaveGroups) && { groups: COLOR_LABELS.groups }),
    ...(runs.some(hasPlaces) && { false: COLOR_LABELS.false, missing: COLOR_LABELS.missing }),
  };
  const kinds = Object.entries(labels).map(([id, label]) => ({ id, label }));
  const choose = (event: Event) => {
    const [kind, column = ""] = targetValue(event).split(":");
    figure.change(`color=${kind}&color_column=${column}`);
  };
  const color = String(figure.player.value("color"));
  const column = colorColumn(run) ?? -1;
  // A table can have thousands of columns, so their options are not rendered again for every frame.
  const all = () => [options(kinds, color), columnOptions(run, column, "column:")];
  return html`<div class="layers cell-choice">
    <label>Color <select @change=${choose}>${guard([run, color, column, kinds.length], all)}</select></label>
  </div>`;
}

/** Returns the switches of the map or the stage, whichever comes first in `ids`, and those of the embedding. */
export function switchesFor(figure: Figure, ids: string[]) {
  const id = ids.find((it) => it === "map" || it === "stage");
  const own = id === "map" ? cellChoice(figure) : layerSwitches(figure);
  const hasPoints =
    ids.includes("embedding") || (id === "stage" && figure.player.runs[0].scene.other_columns.length > 0);
  const color = hasPoints ? colorChoice(figure) : nothing;
  return id || color !== nothing ? html`<div class="switches">${id ? own : nothing}${color}</div>` : nothing;
}
