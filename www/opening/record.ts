// Records the first seconds of the home page's run, at the pace of live playback. The build runs this file in Node.

import { SECONDS, stepAt } from "../engine/playback/pace.js";
import type { RunData } from "../engine/run-data.js";
import { squareSpace } from "../views/draw/space.js";
import { FRAMES_PER_SECOND, packed, RESOLUTION, type RecordedFrame, type Recording } from "./recording.js";

/** On slow 4G, the core arrives about five seconds after the recording starts. */
const RECORDED_SECONDS = 8;

function frameOf({ scene, frame }: RunData): RecordedFrame {
  const plot = { x: 0, y: 0, width: RESOLUTION, height: RESOLUTION };
  const pixels = [...squareSpace(plot, scene.axes).project(frame.centers ?? [])].map(Math.round);
  const positions = [0, 1].flatMap((axis) => pixels.filter((_, at) => at % 3 === axis));
  return { step: frame.step, positions, folded: [...frame.folded] };
}

/** Returns the packed recording. `runAt` returns the run at a step. */
export function record(runAt: (step: number) => RunData): Recording {
  const { scene, frame } = runAt(0);
  if (!frame.lattice || !frame.edges) throw new Error("The home page's first run must have a lattice.");
  const span = { end: frame.end, even: scene.moves };
  const times = Array.from({ length: RECORDED_SECONDS * FRAMES_PER_SECOND + 1 }, (_, at) => at / FRAMES_PER_SECOND);
  const frames = times.map((seconds) => frameOf(runAt(stepAt(span, seconds / SECONDS))));
  return packed({ lattice: frame.lattice, edges: [...frame.edges], frames });
}
