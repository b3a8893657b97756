import type { Axis } from "../engine/types.js";
import { drawNotice, withLegend } from "./draw/legend.js";
import { flatSpace } from "./draw/space.js";
import { drawFocus, probeOf } from "./stage/highlights.js";
import { embeds, layersOf } from "./stage/layers.js";
import { coloring, drawPoints } from "./stage/points.js";
import { drawGraph, drawShortcuts } from "./stage/units.js";
import type { View } from "./view.js";

/** An embedding's size means nothing, so its axes have no numbers and it always fills the view. */
function axisOf(pairs: Float32Array, first: number): Axis {
  let low = Infinity;
  let high = -Infinity;
  for (let at = first; at < pairs.length; at += 2) {
    low = Math.min(low, pairs[at]);
    high = Math.max(high, pairs[at]);
  }
  return { name: "", low, high, offset: 0, factor: 0 };
}

function lifted(pairs: Float32Array): Float32Array {
  const triples = new Float32Array(1.5 * pairs.length);
  for (let at = 0; at < pairs.length; at++) triples[at + (at >> 1)] = pairs[at];
  return triples;
}

export const embedding: View = {
  id: "embedding",
  applies: embeds,
  aspect: () => 1,
  draw(drawing) {
    const { painter, run, box, viewState } = drawing;
    const { frame } = run;
    const all = frame.embedding ?? frame.center_embedding;
    if (!all) return drawNotice(drawing, frame.failure ? "No embedding" : "Waiting for the graph");
    const room = box.width > 20 * viewState.fontSize ? withLegend(drawing, coloring(drawing).keys, 2) : box;
    const space = flatSpace(drawing, room, [axisOf(all, 0), axisOf(all, 1)]);
    const points = frame.embedding ? space.project(lifted(frame.embedding)) : undefined;
    const centers = frame.center_embedding ? space.project(lifted(frame.center_embedding)) : undefined;
    const nodes = frame.centers ? centers : points;
    painter.clipped(space.plot, () => {
      if (points) drawPoints(drawing, points, space.plot.width, false);
      if (centers && layersOf(run).has("graph")) drawGraph(drawing, centers);
      if (nodes && layersOf(run).has("graph")) drawShortcuts(drawing, nodes);
      drawFocus(drawing, { centers, points });
    });
    return probeOf({ centers, points });
  },
  describe: ({ frame, description }) =>
    frame.embedding
      ? `${description.data_name} laid out in the plane by ${description.name}. ${frame.phase}`
      : "Not started yet.",
};
