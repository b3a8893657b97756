import { html, nothing, svg } from "lit";
import type { RunData } from "../engine/run-data.js";
import { grouped, rounded } from "../engine/text.js";
import { hitsOf } from "../views/maps.js";
import type { Focus, Position } from "../views/view.js";

const MOST_COLUMNS = 6;

/** A bundled digit is 8 × 8 pixels with levels from 0 to 16. */
function digit(values: number[]) {
  const pixel = (value: number, at: number) =>
    svg`<rect x=${at % 8} y=${at >> 3} width="1" height="1" opacity=${value / 16} />`;
  return html`<svg class="digit" viewBox="0 0 8 8" role="img" aria-label="Its image">${values.map(pixel)}</svg>`;
}

function unitLines(
  run: RunData,
  unit: number,
): { title: string; values?: number[]; facts: [string, string | false][] } {
  const { lattice, radii } = run.frame;
  const { answers, scene } = run;
  const place =
    lattice && lattice.rows > 1 ? ` (row ${Math.floor(unit / lattice.cols)}, column ${unit % lattice.cols})` : "";
  const zoom = Math.sqrt(scene.axes[0].factor * (scene.axes[1].factor || scene.axes[0].factor));
  return {
    title: `Unit ${unit}${place}`,
    values: answers.unit?.unit === unit ? answers.unit.center : undefined,
    facts: [
      ["Radius", radii !== null && rounded(radii[unit] * zoom)],
      ["Group", Boolean(answers.groups) && String((answers.groups?.labels[unit] ?? 0) + 1)],
      [scene.is_table ? "Rows" : "Points", Boolean(answers.winners) && grouped(hitsOf(run)[unit] ?? 0)],
    ],
  };
}

function pointLines({ answers, scene }: RunData, point: number): ReturnType<typeof unitLines> {
  const found = answers.point?.point === point ? answers.point : undefined;
  const weights = answers.weights?.node === point ? answers.weights.weights : undefined;
  return {
    title: scene.names[point] || `${scene.is_table ? "Row" : "Point"} ${found ? grouped(found.row + 1) : ""}`,
    values: found?.values,
    facts: [
      ["Label", scene.classes.length > 0 && scene.class_names[scene.classes[point]]],
      ["Neighbors", weights !== undefined && String(weights.length)],
      [
        "Weights",
        weights !== undefined && [Math.min, Math.max].map((pick) => rounded(pick(...weights), 2)).join(" to "),
      ],
    ],
  };
}

/** Enough digits to tell values apart in a column that is far from zero. */
const exact = (value: number) => rounded(value, Math.abs(value) >= 1000 ? 7 : 4);

export function tooltip(
  run: RunData,
  { unit, point = 0 }: Focus,
  [x, y]: Position,
  room: { width: number; height: number },
  dragHint?: string,
) {
  const { title, values = [], facts } = unit === undefined ? pointLines(run, point) : unitLines(run, unit);
  const pictured = run.description.look === "image" && values.length === 64;
  const columns = pictured
    ? []
    : values.slice(0, MOST_COLUMNS).map((value, at) => [run.scene.features[at], exact(value)]);
  const more = pictured ? 0 : values.length - columns.length;
  const beside = x > room.width / 2 ? `right:${room.width - x + 14}px` : `left:${x + 14}px`;
  const across = room.width < 360 ? "left:0;right:0;margin:auto" : beside;
  const down = y > room.height / 2 ? `bottom:${room.height - y + 14}px` : `top:${y + 14}px`;
  return html`<div class="tooltip" style="${across};${down}">
    <b>${title}</b>
    ${pictured ? digit(values) : nothing}
    <dl>${[...facts, ...columns].map(([name, value]) => (value ? html`<dt>${name}</dt><dd>${value}</dd>` : nothing))}</dl>
    ${more > 0 ? html`<span>and ${more} more</span>` : nothing}
    ${unit !== undefined && dragHint ? html`<p class="help">${dragHint}</p>` : nothing}
  </div>`;
}
