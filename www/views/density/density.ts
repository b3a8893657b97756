// Heat maps of the estimated density, the true density and their difference, all on the same color scale.

import type { RunData } from "../../engine/run-data.js";
import { rounded } from "../../engine/table/text.js";
import type { Question } from "../../engine/types.js";
import { drawHeat, type Field, highest, roundedUp } from "../draw/field.js";
import { drawNotice, withLegend } from "../draw/legend.js";
import { flatSpace } from "../draw/space.js";
import { drawFocus, probeOf } from "../stage/highlights.js";
import { hasDensity } from "../stage/layers.js";
import type { View, ViewId } from "../view.js";

/** The scale reaches this far above the true peak, to leave room for an estimate that overshoots. */
const HEADROOM = 1.1;

export const densityNeeds = ({ scene }: RunData): Question[] =>
  scene.has_truth ? [{ kind: "density" }, { kind: "truth" }] : [{ kind: "density" }];

/**
 * Returns the top of the shared color scale. If the true density is known, the scale depends on that alone, so it stays
 * the same across steps and across compared runs.
 */
export function densityTop({ answers: { density, truth } }: RunData): number {
  return roundedUp(truth ? HEADROOM * highest(truth.values) : highest(density?.estimate));
}

function errorOf({ answers: { density, truth } }: RunData): Field | undefined {
  return truth ? density?.estimate.map((value, at) => value - truth.values[at]) : undefined;
}

function heatView(id: ViewId, fieldOf: (run: RunData) => Field | undefined): View {
  const signed = id === "error";
  return {
    id,
    applies: (run) => hasDensity(run) && (id === "estimate" || run.scene.has_truth),
    needs: densityNeeds,
    draw(drawing) {
      const { painter, run, viewState } = drawing;
      const field = fieldOf(run);
      const top = densityTop(run);
      const scale = viewState.palette.density;
      if (!field) return drawNotice(drawing, "Computing…");
      const ramp = signed ? scale : (share: number) => scale(0.5 + share / 2);
      const room = withLegend(drawing, [
        { label: "", ramp, low: signed ? rounded(-top, 2) : "0", high: rounded(top, 2) },
      ]);
      const space = flatSpace(drawing, room, run.scene.axes);
      const centers = run.frame.centers ? space.project(run.frame.centers) : undefined;
      if (drawing.parts) drawing.parts.mayFlash = true;
      drawHeat(painter, space.plot, field, scale, -top, top);
      painter.clipped(space.plot, () => drawFocus(drawing, { centers }, space.scale));
      return { ...probeOf({ centers }), within: undefined };
    },
    describe(run) {
      const field = fieldOf(run);
      return field
        ? `A heat map whose largest absolute value is ${rounded(highest(field.map(Math.abs)))}.`
        : "Computing.";
    },
  };
}

export const estimate = heatView("estimate", (run) => run.answers.density?.estimate);
export const truth = heatView("truth", (run) => run.answers.truth?.values);
export const error = heatView("error", errorOf);
