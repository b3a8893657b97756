import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { LAYER_LABELS } from "../../engine/constants.js";
import { shareAt, stepAt, ticksOf } from "../../engine/playback/pace.js";
import type { Player } from "../../engine/playback/player.js";
import { brief, counted, withCommas } from "../../engine/table/text.js";
import type { Description } from "../../engine/types.js";
import { LAYERS, layersOf } from "../../views/stage/layers.js";
import type { Figure } from "../figure/figure.js";
import { iconButton } from "./icons.js";

const FULL_SPEED = 1e9;
const SPEEDS = [0, 1, 10, 100, 1000, 10_000, 100_000, FULL_SPEED];
const NOTCHES = 1000;
const MOST_MARKS = 200;

export const targetValue = (event: Event): string => (event.target as HTMLInputElement).value;

export function trainOnLabel({ capabilities, step_name }: Description): string {
  return `Train for another ${counted(capabilities.more_steps ?? 0, step_name)}`;
}

/**
 * Returns the Single step button. When the run has finished, most methods offer to train further instead. If a single
 * step ended the run, its button stays in place, so that one press too many does not extend the run.
 */
function onward(player: Player, isBrief: boolean) {
  const description = player.runSet?.description;
  const more = description?.capabilities.more_steps;
  const hasFailed = player.runs.some(({ frame }) => frame.failure);
  const canExtend = player.finished && more && !hasFailed && !isBrief;
  const step = iconButton("step", "Single step", () => player.stepOnce(), player.finished);
  return [
    canExtend && !player.explainsFinalStep ? nothing : step,
    canExtend ? iconButton("more", trainOnLabel(description), () => player.trainOn(more)) : nothing,
  ];
}

function buttons(player: Player, isBrief: boolean) {
  // Reset discards the user's edits, so a brief play bar needs it only once there are some.
  const hasReset = !isBrief || player.runSet?.description.edits_text;
  return html`<div class="transport">
    ${hasReset ? iconButton("reset", "Reset", () => player.reset()) : nothing}
    ${player.playing ? iconButton("pause", "Pause", () => player.pause()) : iconButton("play", player.finished ? "Play again" : "Play", () => player.play())}
    ${onward(player, isBrief)}
  </div>`;
}

/** Returns a short status for the run, such as its phase or the progress within a long step. */
function activity({ runs, moving }: Player): string {
  if (runs.some(({ frame }) => frame.failure)) return "Stopped";
  const { busy, phase } = runs.find(({ frame }) => frame.busy)?.frame ?? runs[0].frame;
  if (busy?.phase && (moving || busy.fraction > 0)) return `${busy.phase} ${Math.floor(100 * busy.fraction)}%`;
  return runs.length > 1 ? "" : phase;
}

/** Marks the steps on the timeline at which the user edited the run. */
function editMarks({ runSet, span }: Player) {
  const { edits = [], step_name } = runSet?.description ?? {};
  return edits.slice(0, MOST_MARKS).map(({ step, label }) => {
    const text = `${label} at ${step_name} ${withCommas(step)}`;
    return html`<span class="edit" role="img" aria-label=${text} title=${text} style="--share:${Math.min(shareAt(span, step), 1)}"></span>`;
  });
}

function timeline(player: Player) {
  const { span, longestRun } = player;
  const step = Math.min(player.step, span.end);
  const share = player.finished && !player.moving ? 1 : shareAt(span, step);
  const text = `${longestRun?.description.step_name} ${withCommas(longestRun?.frame.step ?? 0)} of ${withCommas(span.end)}`;
  // An arrow key must move by at least one step, even if the next notch rounds to the current step.
  const seek = (event: Event) => {
    const wanted = Number(targetValue(event)) / NOTCHES;
    const notches = Math.round((wanted - share) * NOTCHES);
    // The right end means the true end. A later drag may have made the run longer than `span` says at this step.
    const to = wanted === 1 ? Infinity : stepAt(span, wanted);
    player.seek(to === step && Math.abs(notches) === 1 ? step + notches : to);
  };
  return html`<div class="timeline">
    <div class="reading"><span class="step">${text}</span><span class="activity">${activity(player)}</span></div>
    <input type="range" aria-label="Timeline" aria-valuetext=${text} max=${NOTCHES} style="--share:${share}"
      .value=${live(String(Math.round(share * NOTCHES)))} @input=${seek} />
    <div class="ticks" aria-hidden="true">${ticksOf(span).map((tick) => html`<span style="--share:${shareAt(span, tick)}">${brief(tick)}</span>`)}</div>
    ${editMarks(player)}
  </div>`;
}

function speedName(rate: number): string {
  if (rate === 0) return "Auto speed";
  return rate === FULL_SPEED ? "Full speed" : `${brief(rate)} per second`;
}

function speed(figure: Figure) {
  const now = Number(figure.player.value("speed"));
  return html`<select aria-label="Speed" @change=${(event: Event) => figure.change(`speed=${targetValue(event)}`)}>
    ${[...new Set([...SPEEDS, now])].map((rate) => html`<option value=${rate} .selected=${rate === now}>${speedName(rate)}</option>`)}
  </select>`;
}

/**
 * Returns the play bar. `shows` says whether to show a control, given its id in the `controls` key. A brief play bar
 * has only the buttons that play and step.
 */
export function playBar(figure: Figure, shows: (control: string) => boolean, isBrief = false) {
  const { player } = figure;
  if (!player.canMove || !["play", "timeline", "speed", "seed"].some(shows)) return nothing;
  const resting = player.finished ? "The run is over." : "Paused.";
  return html`<div class="play-bar" role="group" aria-label="Playback">
    ${shows("play") ? buttons(player, isBrief) : nothing}
    ${shows("timeline") ? timeline(player) : nothing}
    ${shows("speed") ? speed(figure) : nothing}
    ${shows("seed") ? iconButton("seed", "New seed", () => player.newSeed()) : nothing}
    <span class="unseen" role="status">${player.moving ? "" : resting}</span>
  </div>`;
}

export function layerSwitches(figure: Figure) {
  const { runs } = figure.player;
  const shown = new Set(runs.flatMap((run) => [...layersOf(run)]));
  // The graph layer stays switched on if it does not exist yet, because a later phase of the run may add it.
  const toggle = (id: string) => {
    const later = runs.some(({ frame }) => frame.edges) ? [] : ["graph"];
    const ids = [...shown, ...later].filter((held) => held !== id);
    figure.change(`layers=${(shown.has(id) ? ids : [...ids, id]).join(",") || "none"}`);
  };
  const layers = LAYERS.filter((layer) => runs.some((run) => layer.applies(run)));
  return html`<div class="layers" role="group" aria-label="Layers">
    ${layers.map(({ id }) => html`<button type="button" class="chip" aria-pressed=${shown.has(id)} @click=${() => toggle(id)}>${LAYER_LABELS[id]}</button>`)}
  </div>`;
}
