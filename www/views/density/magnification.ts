// Compares the density of units on a line with the data's true density, and with the power law that theory predicts.

import { extent, mean } from "d3-array";
import { type RunData, settingOf } from "../../engine/run-data.js";
import { drawChart, type Series } from "../draw/chart.js";
import type { Key } from "../draw/key.js";
import { drawNotice, withLegend } from "../draw/legend.js";
import { type Box, tiles } from "../draw/painter.js";
import { type Drawing, type Looking, unitCount, type View } from "../view.js";

type Found = NonNullable<RunData["answers"]["magnification"]>;

function keys({ viewState: { palette } }: Looking): Key[] {
  return [
    { label: "Units", mark: "dot", color: palette.tokens.accent },
    { label: "The data", mark: "line", color: palette.tokens.muted },
    { label: "Fit", mark: "line", color: palette.tokens.accent },
    { label: "Theory", mark: "line", color: palette.classes[1] },
  ];
}

function theoryOf({ description }: RunData): string {
  const law = description.capabilities.magnification;
  return law ? `Theory: ${law.exponent.toFixed(2)} (${law.source})` : "No theory known";
}

function drawDensities(drawing: Drawing, box: Box, { places, true_densities, unit_densities }: Found): void {
  const { accent, muted } = drawing.viewState.palette.tokens;
  drawChart(drawing, box, {
    series: [
      { xs: places, ys: true_densities, color: muted },
      { xs: places, ys: unit_densities, color: accent, marks: "dots" },
    ],
    xLabel: "x",
    yLabel: "Density",
    xRange: [0, 1],
    yRange: [0, Math.ceil(1.15 * Number(settingOf(drawing.run, "steepness")) + 0.3)],
  });
}

export const magnification: View = {
  id: "magnification",
  applies: (run) => run.scene.has_line_truth && unitCount(run) > 0,
  needs: () => [{ kind: "magnification" }],
  aspect: () => 0.7,
  keys,
  draw(drawing) {
    const { run, viewState } = drawing;
    const found = run.answers.magnification;
    if (!found) return drawNotice(drawing, found === null ? "Too few distinct units" : "Computing…");
    const { unit_densities, true_densities, exponent, factor } = found;
    const { accent, muted } = viewState.palette.tokens;
    const room = withLegend(drawing, keys(drawing));
    // If only one chart fits, keep the chart of the exponent, which is the main result.
    const count = Math.max(room.width, room.height) > 26 * viewState.fontSize ? 2 : 1;
    const places = tiles(room, count, room.width > 1.4 * room.height ? count : 1, viewState.fontSize);
    if (count > 1) drawDensities(drawing, places[0], found);

    const xs = true_densities.map(Math.log);
    const ends = extent(xs) as [number, number];
    const middle = mean(xs) ?? 0;
    // All lines pass through the same middle point, so that they differ only in slope.
    const line = (slope: number, color: string): Series => ({
      xs: ends,
      ys: ends.map((x) => Math.log(factor) + exponent * middle + slope * (x - middle)),
      color,
    });
    const law = run.description.capabilities.magnification;
    drawChart(drawing, places[count - 1], {
      series: [
        line(1, muted),
        line(exponent, accent),
        { xs, ys: unit_densities.map(Math.log), color: accent, marks: "dots" },
        ...(law ? [{ ...line(law.exponent, viewState.palette.classes[1]), dashed: true }] : []),
      ],
      xLabel: "log unit density against log data density",
      yLabel: theoryOf(run),
      reading: `α = ${exponent.toFixed(2)}`,
      xRange: ends,
      yRange: extent(line(1.1, muted).ys as number[]) as [number, number],
    });
    return undefined;
  },
  describe: (run) =>
    `The density of the units follows the density of the data raised to the power ${run.answers.magnification?.exponent.toFixed(2) ?? "α"}. ${theoryOf(run)}.`,
};
