import { html, nothing, svg } from "lit";
import type { RunData } from "../../engine/run-data.js";
import { cutTo, rounded, withCommas } from "../../engine/table/text.js";
import { hitsOf } from "../../views/maps.js";
import { rowName } from "../../views/rows.js";
import { faultsShown } from "../../views/stage/points.js";
import type { Focus, Position } from "../../views/view.js";

const MOST_COLUMNS = 6;
const MOST_LETTERS = 160;

function image({ scene }: RunData, values: number[], side: number) {
  const darkest = Math.max(...scene.ranges);
  const pixel = (value: number, at: number) =>
    svg`<rect x=${at % side} y=${Math.floor(at / side)} width="1" height="1" opacity=${value / darkest} />`;
  return html`<svg class="digit" viewBox="0 0 ${side} ${side}" role="img" aria-label="Its image">${values.map(pixel)}</svg>`;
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
      [scene.is_table ? "Rows" : "Points", Boolean(answers.winners) && withCommas(hitsOf(run)[unit] ?? 0)],
    ],
  };
}

function pointLines(run: RunData, point: number): ReturnType<typeof unitLines> {
  const { answers, scene } = run;
  const faults = faultsShown(run) && answers.faults;
  const found = answers.point?.point === point ? answers.point : undefined;
  const weights = answers.weights?.node === point ? answers.weights.weights : undefined;
  return {
    title: cutTo(rowName(run, point), MOST_LETTERS),
    values: found?.values,
    facts: [
      ["Label", scene.classes.length > 0 && scene.class_names[scene.classes[point]]],
      ["False neighbors", faults ? `${faults.false_neighbors[point]} of ${faults.judged}` : false],
      ["Missing neighbors", faults ? `${faults.missing_neighbors[point]} of ${faults.judged}` : false],
      ["Neighbors", weights !== undefined && String(weights.length)],
      [
        "Weights",
        weights !== undefined &&
          !answers.weights?.forces &&
          [Math.min, Math.max].map((pick) => rounded(pick(...weights), 2)).join(" to "),
      ],
    ],
  };
}

/** Formats a value with enough digits to tell values apart even in a column that is far from zero. */
const exact = (value: number) => rounded(value, Math.abs(value) >= 1000 ? 7 : 4);

export function tooltip(
  run: RunData,
  { unit, point = 0 }: Focus,
  [x, y]: Position,
  room: { width: number; height: number },
  dragHint?: string,
) {
  const { title, values = [], facts } = unit === undefined ? pointLines(run, point) : unitLines(run, unit);
  const side = Math.sqrt(values.length);
  const pictured = run.description.look === "image" && side > 0 && Number.isInteger(side);
  const columns = pictured
    ? []
    : values.slice(0, MOST_COLUMNS).map((value, at) => [run.scene.features[at], exact(value)]);
  const more = pictured ? 0 : values.length - columns.length;
  // The gap is wider when forces are shown, so that the tooltip does not hide the point's arrows and links.
  const gap = run.answers.weights?.forces ? 0.15 * Math.min(room.width, room.height) : 14;
  const beside = x > room.width / 2 ? `right:${room.width - x + gap}px` : `left:${x + gap}px`;
  const across = room.width < 360 ? "left:0;right:0;margin:auto" : beside;
  const down = y > room.height / 2 ? `bottom:${room.height - y + gap / 2 + 7}px` : `top:${y + gap / 2 + 7}px`;
  return html`<div class="tooltip" style="${across};${down}">
    <b>${title}</b>
    ${pictured ? image(run, values, side) : nothing}
    <dl>${[...facts, ...columns].map(([name, value]) => (value ? html`<dt>${name}</dt><dd>${value}</dd>` : nothing))}</dl>
    ${more > 0 ? html`<span>and ${more} more</span>` : nothing}
    ${dragHint ? html`<p class="help">${dragHint}</p>` : nothing}
  </div>`;
}
