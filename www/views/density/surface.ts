// Draws a density as a 3-D surface, like Van Hulle's Fig. 3.

import type { RunData } from "../../engine/run-data.js";
import { rounded } from "../../engine/table/text.js";
import { type Field, highest, sideOf } from "../draw/field.js";
import { drawNotice, withLegend } from "../draw/legend.js";
import { drawTripod, turnedSpace } from "../draw/space.js";
import { hasDensity } from "../stage/layers.js";
import type { View, ViewId } from "../view.js";
import { densityNeeds, densityTop } from "./density.js";

const HEIGHT = 0.55;
const LEVELS = 48;

const surfaceView = (id: ViewId, fieldOf: (run: RunData) => Field | undefined): View => ({
  id,
  applies: (run) => hasDensity(run) && (id === "surface" || run.scene.has_truth),
  needs: densityNeeds,
  aspect: () => 1.2,
  draw(drawing) {
    const { painter, run, viewState } = drawing;
    const field = fieldOf(run);
    if (!field) return drawNotice(drawing, "Computing…");
    const top = densityTop(run);
    const ramp = (share: number) => viewState.palette.density(0.5 + share / 2);
    const room = withLegend(drawing, [{ label: "Density", ramp, low: "0", high: rounded(top, 2) }]);
    const [across, along] = run.scene.axes;
    const axes = [
      { ...across, low: 0, high: 1 },
      { ...across, name: "p", low: 0, high: HEIGHT },
      { ...along, low: 0, high: 1 },
    ];

    const fine = sideOf(field);
    const stride = viewState.paused && room.width > 400 ? 2 : 3;
    const side = Math.ceil(fine / stride);
    const corners = new Float32Array(3 * side * side);
    for (let at = 0; at < side * side; at++) {
      const col = at % side;
      const row = Math.floor(at / side);
      const share = Math.min(field[stride * (row * fine + col)] / top, 1.3);
      corners.set([col / (side - 1), HEIGHT * share, 1 - row / (side - 1)], 3 * at);
    }
    // The camera is lower than on the stage, because peaks show best from a low angle.
    const camera = { ...viewState.camera, pitch: 0.45 * viewState.camera.pitch };
    const pixels = turnedSpace(
      room,
      axes,
      camera,
      1.15 * Math.min(Math.max(room.width / room.height, 1), 1.35),
    ).project(corners);
    const colors = Array.from({ length: LEVELS + 1 }, (_, level) => ramp(level / LEVELS));
    const mesh = `${viewState.palette.tokens.ink}38`;
    // The grid can be drawn from far to near without sorting. It is enough to choose the direction of each loop.
    const order = (reversed: boolean, at: number) => (reversed ? side - 2 - at : at);
    for (let at = 0; at < (side - 1) ** 2; at++) {
      const col = order(Math.sin(viewState.camera.yaw) < 0, at % (side - 1));
      const first = order(Math.cos(viewState.camera.yaw) > 0, Math.floor(at / (side - 1))) * side + col;
      const quad = [first, first + 1, first + side + 1, first + side];
      const share = quad.reduce((sum, corner) => sum + corners[3 * corner + 1], 0) / (4 * HEIGHT);
      painter.path({ fill: colors[Math.round(LEVELS * Math.min(share, 1))], stroke: mesh, width: 0.5 }, (pen) => {
        for (const corner of quad)
          pen[corner === first ? "moveTo" : "lineTo"](pixels[3 * corner], pixels[3 * corner + 1]);
        pen.closePath();
      });
    }
    if (room.width > 30 * viewState.fontSize)
      drawTripod({ ...drawing, viewState: { ...viewState, camera } }, room, axes, -1);
    return { turns: true };
  },
  describe: (run) => `A landscape whose highest peak is ${rounded(highest(fieldOf(run)))}.`,
});

export const surface = surfaceView("surface", ({ answers }) => answers.density?.estimate);
export const trueSurface = surfaceView("true-surface", ({ answers }) => answers.truth?.values);
