// Charts of how well an embedding preserves the neighborhoods, the distances and the variance of its data.

import { max } from "d3-array";
import type { RunData } from "../../engine/run-data.js";
import { rounded } from "../../engine/table/text.js";
import { runColor } from "../charts.js";
import { drawChart } from "../draw/chart.js";
import { drawNotice, withLegend } from "../draw/legend.js";
import { inset, shortened } from "../draw/painter.js";
import { hasPlaces } from "../lattice-layout.js";
import type { View } from "../view.js";

const WAITING = "Waiting for the embedding";

function qualityText({ answers: { quality } }: RunData): string {
  if (!quality) return "";
  return `Trustworthiness ${quality.trustworthiness.toFixed(3)}, continuity ${quality.continuity.toFixed(3)}`;
}

const areaOf = ({ answers }: RunData) => answers.quality?.auc.toFixed(2) ?? "–";

export const rnx: View = {
  id: "rnx",
  overlays: true,
  applies: (run) => hasPlaces(run) && run.scene.has_rows,
  needs: ({ frame }) => [{ kind: "quality", full: frame.finished }],
  aspect: () => 1.6,
  draw(drawing) {
    const { painter, run, runs, viewState } = drawing;
    const found = runs.map(({ answers }) => answers.quality);
    const series = found.flatMap((quality, at) =>
      quality ? [{ xs: quality.rnx.map((_, k) => k + 1), ys: quality.rnx, color: runColor(drawing, at) }] : [],
    );
    if (!series.length) return drawNotice(drawing, WAITING);
    const isAlone = runs.length === 1;
    const keyOf = (run: RunData, at: number) =>
      ({ label: `${run.label} (${areaOf(run)})`, mark: "line", color: runColor(drawing, at) }) as const;
    const room = withLegend(drawing, isAlone ? [] : runs.map(keyOf));
    const size = viewState.fontSize;
    const style = { color: viewState.palette.tokens.ink, size };
    if (isAlone) painter.text(shortened(qualityText(run), size, 1.15 * room.width), room.x, room.y + 0.7 * size, style);
    drawChart(drawing, inset(room, isAlone ? 1.8 * size : 0, 0, 0), {
      series,
      xLabel: `neighborhood size K${found.some((quality) => quality?.sampled) ? " (from a sample of points)" : ""}`,
      yLabel: isAlone ? "Rₙₓ(K)" : "Rₙₓ(K), with its area in parentheses",
      reading: isAlone ? `area ${areaOf(run)}` : "",
      xRange: [1, Math.max(2, ...series.map(({ xs }) => xs.length))],
      yRange: [0, 1],
      logX: true,
    });
    return undefined;
  },
  describe: (run) =>
    `${qualityText(run)}. The area under the R_NX curve is ${run.answers.quality?.auc.toFixed(2) ?? "not known yet"}.`,
};

export const shepard: View = {
  id: "shepard",
  applies: rnx.applies,
  needs: () => [{ kind: "shepard" }],
  aspect: () => 1.6,
  draw(drawing) {
    const pairs = drawing.run.answers.shepard;
    if (!pairs) return drawNotice(drawing, WAITING);
    drawChart(drawing, drawing.box, {
      series: [{ xs: pairs.in_data, ys: pairs.in_map, color: drawing.viewState.palette.tokens.accent, marks: "cloud" }],
      xLabel: "distance in the data (a dot is a pair)",
      yLabel: "Distance in the map",
      reading: `rank correlation ${pairs.correlation.toFixed(2)}`,
      xRange: [0, max(pairs.in_data) || 1],
      yRange: [0, max(pairs.in_map) || 1],
    });
    return undefined;
  },
  describe: ({ answers: { shepard } }) =>
    shepard
      ? `Distances in the map and in the data have a rank correlation of ${shepard.correlation.toFixed(2)}.`
      : "Computing.",
};

export const spectrum: View = {
  id: "spectrum",
  applies: ({ description, scene, frame }) =>
    description.capabilities.is_spectral && (scene.has_rows || frame.centers !== null),
  needs: () => [{ kind: "spectrum" }],
  aspect: () => 1.8,
  draw(drawing) {
    const { run, viewState } = drawing;
    const values = run.answers.spectrum?.values;
    if (!values) return drawNotice(drawing, WAITING);
    const xs = values.map((_, at) => at + 1);
    const { accent, muted } = viewState.palette.tokens;
    const areEstimates = run.answers.spectrum?.are_estimates;
    drawChart(drawing, drawing.box, {
      series: [
        { xs: xs.slice(0, 2), ys: values.slice(0, 2), color: accent, marks: "bars" },
        { xs: xs.slice(2), ys: values.slice(2), color: muted, marks: "bars" },
      ],
      xLabel: `the map's two axes, then the next${areEstimates ? " (estimated)" : ""}`,
      yLabel: "Eigenvalue",
      xRange: [0.5, values.length + 0.5],
      yRange: [0, max(values) || 1],
    });
    return undefined;
  },
  describe: ({ answers: { spectrum } }) =>
    spectrum ? `The first eigenvalues are ${spectrum.values.map((it) => rounded(it, 3)).join(", ")}.` : "Computing.",
};
