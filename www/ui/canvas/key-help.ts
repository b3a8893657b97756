// Says which keys a panel takes. gestures.ts and zooming.ts handle those keys.

import type { RunData } from "../../engine/run-data.js";
import { type Probe, unitCount } from "../../views/view.js";
import type { Figure } from "../figure/figure.js";

export function keyHelp({ player, story }: Figure, run: RunData, probe: Probe = {}): string {
  const hasStory = story.stops.length > 1;
  const arrows = hasStory ? "Up and Down" : "Arrows";
  const item = unitCount(run) ? "unit" : "point";
  const isByHand = String(player.value("controls")).split(",").includes("hand") && player.runs.length === 1;
  const takesSamples = isByHand && probe.place !== undefined;
  const movesData = probe.place !== undefined && run.scene.follows_pointer;
  const picks = probe.pick !== undefined && !probe.nudge && !movesData;
  const drags = picks && probe.place && !takesSamples && !player.runSet?.description.capabilities.refuses_drags;
  const sentences = [
    hasStory && "Left and Right go from stop to stop.",
    probe.nudge && `${arrows} change the choice.`,
    probe.turns && `${arrows} turn the view.`,
    movesData && `${arrows} move the data.`,
    picks && `${probe.turns ? "Shift and arrows" : arrows} choose a ${item}.`,
    drags && "Shift and arrows move it, and Enter lets go.",
    takesSamples ? "Enter takes a sample." : picks && "Shift and Enter select it.",
    probe.zooms && "Plus and minus zoom.",
    player.canMove && "Space plays or pauses.",
  ];
  return sentences.filter(Boolean).join(" ");
}
