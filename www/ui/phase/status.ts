// The line under a phase diagram that says how far it has come, with the button that stops it or lets it go on.

import { html, nothing } from "lit";
import type { DiagramFill } from "../../engine/phase/fill.js";
import { counted, withCommas } from "../../engine/table/text.js";
import { message } from "../figure/message.js";

function duration(seconds: number): string {
  if (seconds >= 2 * 86_400) return counted(Math.round(seconds / 86_400), "day");
  if (seconds >= 2 * 3600) return counted(Math.round(seconds / 3600), "hour");
  return counted(Math.round(seconds / 60), "minute");
}

/** Returns what lies over the diagram: the question before a long diagram, or the reason why it could not be filled. */
export function fillNotice(fill: DiagramFill) {
  const resume = (label: string) =>
    html`<button type="button" class="primary" @click=${() => fill.resume()}>${label}</button>`;
  if (fill.state === "failed") return message(fill.problem, undefined, resume("Try again"));
  if (fill.state !== "asking") return nothing;
  return html`<div class="message calm" role="status">
    <p>This diagram has ${counted(fill.results.total, "run")}, and will take about ${duration(fill.seconds ?? 0)} on this
      computer. Fewer values, seeds or steps make it faster.</p>
    ${resume("Start anyway")}
  </div>`;
}

export function fillStatus(fill: DiagramFill) {
  const { state, results } = fill;
  const { done, total } = results;
  if (state === "asking" || state === "failed") return nothing;
  if (state === "done") {
    const errors = results.errors();
    const remark = errors.length ? ` ${counted(errors.length, "run")} stopped with an error: ${errors[0]}` : "";
    return html`<p role="status">Finished ${counted(total, "run")}.${remark}</p>`;
  }
  const isFilling = state === "filling";
  const wait =
    isFilling && fill.secondsLeft > results.diagram.long_seconds ? `, about ${duration(fill.secondsLeft)} left` : "";
  return html`<progress aria-label="Progress" value=${done / total}></progress>
    <p>${withCommas(done)} of ${counted(total, "run")}${wait}</p>
    <button type="button" @click=${() => (isFilling ? fill.stop() : fill.resume())}>${isFilling ? "Stop" : "Continue"}</button>`;
}
