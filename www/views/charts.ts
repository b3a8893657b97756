// The views that are line charts: the learning curves, the plateau of hill-climbing, and the search for a radius.

import { bisectRight } from "d3-array";
import { type RunData, settingOf } from "../engine/run-data.js";
import { counted, rounded } from "../engine/table/text.js";
import type { Curve } from "../engine/types.js";
import { drawChart } from "./draw/chart.js";
import { drawNotice, withLegend } from "./draw/legend.js";
import { type Box, bestColumns, tiles } from "./draw/painter.js";
import { classColor } from "./palette.js";
import type { Drawing, View } from "./view.js";

const MOST_CURVES = 6;
/** For a lattice these curves add little to the others, so they are the first to be dropped when space is short. */
const MINOR_CURVES = ["distortion", "dead_units"];
/**
 * Reference values that are drawn inside the chart of another curve, for comparison. The keys name that other curve.
 */
const YARDSTICKS: Record<string, { key: string; name: string }> = {
  tour_length: { key: "two_opt_length", name: "2-opt" },
};
const CURVE_ASPECT = 1.42;

export const runColor = ({ runs, viewState }: Drawing, at: number) =>
  runs.length > 1 ? classColor(viewState.palette, at) : viewState.palette.tokens.accent;

function withRunKeys(drawing: Drawing): Box {
  const keys = drawing.runs.map(({ label }, at) => ({ label, mark: "line", color: runColor(drawing, at) }) as const);
  return withLegend(drawing, keys.length > 1 ? keys : []);
}

/** Returns the curve's last value at or before `step`. */
export const readingAt = ({ steps, values }: Curve, step: number): number | undefined =>
  values[bisectRight(steps, Math.fround(step)) - 1];

/** Returns the curves of all runs. Those specific to the method come first, and the least informative come last. */
export function offeredCurves(runs: RunData[]): Curve[] {
  const byKey = new Map(runs.flatMap(({ frame }) => frame.curves).map((curve) => [curve.key, curve]));
  for (const { key } of Object.values(YARDSTICKS)) byKey.delete(key);
  const isMinor = (key: string) => runs[0].frame.lattice !== null && MINOR_CURVES.includes(key);
  const rank = ({ key, is_own }: Curve) => Number(isMinor(key)) - Number(is_own);
  return [...byKey.values()].sort((a, b) => rank(a) - rank(b));
}

/** Returns the curves that the `curves` key lists, in that order. */
export function chosenCurves(runs: RunData[]): Curve[] {
  const offered = offeredCurves(runs);
  const named = String(settingOf(runs[0], "curves")).split(",");
  return named.flatMap((key) => offered.find((curve) => curve.key === key) ?? []);
}

export const curves: View = {
  id: "curves",
  overlays: true,
  applies: ({ frame }) => !frame.finished || frame.curves.length > 0,
  aspect: () => CURVE_ASPECT,
  draw(drawing) {
    const { runs, run, viewState } = drawing;
    const offered = offeredCurves(runs);
    if (!offered.length) return drawNotice(drawing, "No measurements yet");
    const room = withRunKeys(drawing);
    const fitting =
      Math.max(1, Math.floor(room.width / (12 * viewState.fontSize))) *
      Math.max(1, Math.floor(room.height / (8 * viewState.fontSize)));
    const chosen = chosenCurves(runs);
    const usual = offered[0].key in YARDSTICKS ? 1 : Math.min(MOST_CURVES, fitting);
    const shown = chosen.length ? chosen : offered.slice(0, usual);
    const boxes = tiles(room, shown.length, bestColumns(room, shown.length, CURVE_ASPECT), viewState.fontSize);
    // If the runs count different kinds of step, the x axis shows the percentage of each run instead.
    const alike = runs.every(({ description }) => description.step_name === run.description.step_name);
    const end = alike ? Math.max(...runs.map(({ frame }) => frame.end), 1) : 100;
    const xOf = ({ frame }: RunData, step: number) => (alike ? step : (100 * step) / Math.max(frame.end, 1));
    const logX = end > 2000 && !run.scene.moves;
    shown.forEach(({ key, label }, tile) => {
      // The word "sampled" would not fit beside the current value, so the sign ≈ replaces it.
      const yLabel = label.replace(" (sampled)", "");
      const about = yLabel === label ? "" : "≈";
      const owned = runs.map(({ frame }) => frame.curves.find((curve) => curve.key === key));
      const series = owned.flatMap((curve, at) =>
        curve
          ? [{ xs: curve.steps.map((step) => xOf(runs[at], step)), ys: curve.values, color: runColor(drawing, at) }]
          : [],
      );
      const now = runs.length === 1 && owned[0] ? readingAt(owned[0], run.frame.step) : undefined;
      const yardstick = run.frame.curves.find((curve) => curve.key === YARDSTICKS[key]?.key)?.values[0];
      const level = (y: number) => ({ xs: [0, end], ys: [y, y], color: viewState.palette.tokens.muted, dashed: true });
      drawChart(drawing, boxes[tile], {
        series: yardstick ? [level(yardstick), ...series] : series,
        yLabel: yardstick ? `${yLabel} (${YARDSTICKS[key].name}: ${rounded(yardstick, 3)})` : yLabel,
        logX,
        xLabel: alike ? `${run.description.step_name}s` : "% of the run",
        xRange: [logX ? Math.max(1, end / 20_000) : 0, end],
        reading: now === undefined ? "" : about + rounded(now, 3),
        marker: run.frame.finished ? undefined : xOf(run, run.frame.step),
      });
    });
    return undefined;
  },
  describe: ({ frame }) =>
    frame.curves.map((curve) => `${curve.label} ${rounded(readingAt(curve, frame.step) ?? 0)}.`).join(" "),
};

export const plateau: View = {
  id: "plateau",
  applies: ({ frame }) => frame.lattice !== null,
  needs: () => [{ kind: "climb" }],
  aspect: () => 1.8,
  draw(drawing) {
    const { box, run, viewState } = drawing;
    const found = run.answers.climb;
    if (!found?.curve.length) return drawNotice(drawing, found ? "Too few units" : "Computing…");
    // Each plateau is drawn over the range, and on the logarithmic axis, on which its length was measured.
    const { plateaus } = found;
    const [from, to, count] = plateaus.find(([, end]) => end > found.plateau[1]) ?? plateaus[0];
    const top = Math.max(10, 2 * Math.ceil(1.25 * count));
    // A count above the top would be drawn flat along it, and a single cluster is no plateau of interest.
    const fitting = plateaus.filter(([, , clusters]) => clusters <= top);
    const single = plateaus.find(([, , clusters]) => clusters === 1);
    const lastK = plateaus[plateaus.length - 1][1];
    const end = Math.min(lastK, Math.max(1.15 * (single?.[0] ?? lastK), to, found.k));
    const xs = fitting.flatMap(([start, stop]) => [start, Math.min(stop, end)]);
    const ys = fitting.flatMap(([, , clusters]) => [clusters, clusters]);
    const kAt = drawChart(drawing, box, {
      series: [{ xs, ys, color: viewState.palette.tokens.accent }],
      xLabel: `k (${drawing.viewState.printed ? "" : "drag to set; "}longest plateau shaded)`,
      yLabel: "Clusters",
      reading: `${found.tops.length} at k = ${found.k}`,
      xRange: [Math.min(plateaus[0][0], found.k), end],
      yRange: [0, top],
      logX: true,
      marker: found.k,
      band: [from, to],
    });
    const reach = (k: number) => `climb_k=${Math.max(1, Math.round(k))}`;
    const chosen = Number(settingOf(run, "climb_k")) || found.k;
    return { choose: ([x]) => reach(kAt(x)), nudge: (notches) => reach(chosen + notches) };
  },
  describe: ({ answers: { climb } }) =>
    climb
      ? `${counted(climb.tops.length, "cluster")} at k = ${climb.k}. The longest plateau runs from ${climb.plateau.join(" to ")}.`
      : "Computing.",
};

export const radius: View = {
  id: "radius",
  // The search applies to maps without radii, and to maps whose radii were tuned to classify rather than to fit the
  // density.
  applies: ({ frame, scene }) =>
    scene.has_rows && frame.lattice !== null && (frame.radii === null || frame.unit_classes !== null),
  needs: () => [{ kind: "radius" }],
  aspect: () => 1.8,
  draw(drawing) {
    const search = drawing.run.answers.radius;
    if (!search) return drawNotice(drawing, search === null ? "This run has no radius to search for" : "Computing…");
    const { radii, scores, best, by_mse } = search;
    // The scores at the ends of the search are so poor that they would flatten the part around the optimum.
    const peak = Math.max(...scores);
    const yRange: [number, number] = by_mse ? [0, 5 * Math.min(...scores)] : [peak - 3, peak + 0.3];
    drawChart(drawing, drawing.box, {
      series: [{ xs: radii, ys: scores, color: drawing.viewState.palette.tokens.accent }],
      xLabel: "radius of every kernel",
      yLabel: by_mse ? "Mean squared error" : "Log-likelihood",
      reading: `best at ${rounded(best, 2)}`,
      xRange: [radii[0], radii[radii.length - 1]],
      yRange,
      logX: true,
      marker: best,
    });
    return undefined;
  },
  describe: ({ answers }) =>
    answers.radius ? `The best common radius is ${rounded(answers.radius.best)}.` : "Computing.",
};
