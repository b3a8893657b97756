// Checks that every label has a mark of its own, and that the legend shows the same mark as the picture.

import { expect, test } from "vitest";
import { RecordingPainter, replay } from "../www/views/draw/recording.ts";
import { embedding } from "../www/views/embedding/embedding.ts";
import { LIGHT } from "../www/views/palette.ts";

/** An embedding with one point for each of `count` labels, from left to right. */
function runWith(count) {
  const labels = Array.from({ length: count }, (_, at) => at);
  return {
    description: { look: "numbers", capabilities: { embeds: true } },
    scene: {
      classes: labels,
      class_names: labels.map((at) => `kind ${at}`),
      names: [],
      shades: [],
      features: [],
      axes: [],
      points: [],
    },
    frame: {
      embedding: Float32Array.from(labels.flatMap((at) => [at, at % 7])),
      centers: null,
      lattice: null,
      radii: null,
      edges: null,
      values: [["layers", "samples"]],
    },
    answers: {},
  };
}

/** Returns the filled marks in the order of drawing. A mark's `look` does not depend on its position or size. */
function marksOf(run) {
  const recorder = new RecordingPainter();
  const viewState = { palette: LIGHT, fontSize: 12, printed: true };
  embedding.draw({ painter: recorder, box: { x: 0, y: 0, width: 700, height: 900 }, run, runs: [run], viewState });
  const marks = [];
  const path = ({ fill }, trace) => {
    const corners = [];
    const corner = (x, y) => corners.push([x, y]);
    const dot = (x) => marks.push({ x, look: `${fill} dot` });
    const closePath = () => {
      const [[x0, y0], [x1, y1]] = corners;
      const xs = corners.map(([x]) => x);
      const edge = Math.hypot(x1 - x0, y1 - y0);
      const outline = corners.splice(0).map(([x, y]) => [x - x0, y - y0].map((it) => Math.round((7.3 * it) / edge)));
      marks.push({ x: (Math.min(...xs) + Math.max(...xs)) / 2, look: `${fill} ${outline}` });
    };
    trace({ moveTo: corner, lineTo: corner, closePath, dot });
  };
  replay({ path, text() {}, clipped: (_, draw) => draw() }, recorder.recording);
  return marks;
}

test.each([10, 11, 30, 100])("each of %i labels has its own mark, in the picture as in the legend", (count) => {
  const marks = marksOf(runWith(count));
  const inLegend = marks.slice(0, count).map(({ look }) => look);
  const inPicture = marks.slice(count).sort((a, b) => a.x - b.x);
  expect(new Set(inLegend).size).toBe(count);
  expect(inPicture.map(({ look }) => look)).toEqual(inLegend);
});

test("the legend says so when even the shapes run out", () => {
  const keys = embedding.keys({ run: runWith(101), viewState: { palette: LIGHT } });
  expect(keys.map(({ label }) => label)).toEqual(["101 labels; marks repeat"]);
});
