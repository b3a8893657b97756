import { html, nothing } from "lit";
import type { Problem } from "../engine/types.js";
import type { Figure } from "./figure.js";
import { iconButton } from "./icons.js";

/** `fix` applies one of the problem's ways out. */
export function message(
  problem: Problem | undefined | null,
  fix?: (changes: string) => unknown,
  extra: unknown = nothing,
) {
  if (!problem) return nothing;
  const fixes = fix ? problem.fixes : [];
  return html`<div class="message" role="alert">
    <p>${problem.message}</p>
    ${fixes.map(({ label, changes }) => html`<button type="button" @click=${() => fix?.(changes)}>${label}</button>`)}${extra}
  </div>`;
}

/** The refusal of the change that `control` asked for, to show beside it. */
export function messageFor(figure: Figure, control: string) {
  return figure.cause === control
    ? message(figure.player.problem, (changes) => figure.player.applyFix(changes))
    : nothing;
}

/** Whatever has no control to stand beside: a bad link or file, a failed run, or a slow start. */
export function stageMessage(figure: Figure, extra: unknown = nothing) {
  const { player } = figure;
  const busy = player.opening?.busy;
  if (busy) {
    return html`<div class="message calm" role="status">
      <p>${busy.phase || "Preparing"}</p>
      <progress aria-label="Progress" value=${busy.fraction}></progress>
      <button type="button" @click=${() => player.cancel()}>Cancel</button>
    </div>`;
  }
  if (player.problem && !figure.cause) {
    const dismiss = player.group ? iconButton("close", "Dismiss", () => player.refuse(undefined)) : nothing;
    return message(player.problem, (changes) => player.applyFix(changes), [extra, dismiss]);
  }
  const failed = player.runs.find(({ frame }) => frame.failure);
  const prefixed = (changes: string) => changes.replace(/(^|&)/g, `$1${failed?.prefix}`);
  return message(failed?.frame.failure, (changes) => figure.change(prefixed(changes)));
}
