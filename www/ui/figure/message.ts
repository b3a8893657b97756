import { html, nothing } from "lit";
import { prefixed } from "../../engine/run-data.js";
import type { Problem } from "../../engine/types.js";
import { iconButton } from "../controls/icons.js";
import type { Figure } from "./figure.js";

/** Shows a problem with a button for each of its fixes. `fix` is called with the changes of the chosen fix. */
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

function refusal({ player }: Figure, extra: unknown = nothing) {
  const { problem, retry, runSet } = player;
  const tryAgain = () => {
    retry?.();
    player.refuse(undefined);
  };
  const again = retry ? html`<button type="button" @click=${tryAgain}>Try again</button>` : nothing;
  const dismiss = runSet ? iconButton("close", "Dismiss", () => player.refuse(undefined)) : nothing;
  return message(problem, (changes) => player.applyFix(changes), [again, extra, dismiss]);
}

/** Returns the error message to show beside `control`, if that control's last change was refused. */
export function messageFor(figure: Figure, control: string) {
  return figure.cause === control ? refusal(figure) : nothing;
}

/** Shows why a run failed. A fix applies only to the failed run in a comparison, but to all runs in a sweep. */
function failure(figure: Figure) {
  const { runs, runSet } = figure.player;
  const failed = runs.find(({ frame }) => frame.failure);
  if (!failed?.frame.failure) return undefined;
  const sweep = runSet?.description.sweep;
  const { failure } = failed.frame;
  // A fix cannot set the swept key, because each run has its own value for it.
  const fixes = failure.fixes.filter(({ keys }) => !(sweep && keys.includes(sweep.key)));
  const named = failed.label ? `${failed.label}: ${failure.message}` : failure.message;
  const prefix = sweep ? "" : failed.prefix;
  return message({ ...failure, fixes, message: named }, (changes) => figure.change(prefixed(changes, prefix)));
}

/**
 * Invites the user to play. With reduced motion a run does not autoplay, and its random start alone explains nothing.
 */
function invitation({ player }: Figure) {
  const isHeldBack =
    !player.mayAutoplay && player.value("autoplay") === "yes" && !player.runSet?.map && !player.value("stops");
  if (!isHeldBack || !player.canMove || player.waitsAtStart || player.moving || player.finished || player.step > 0)
    return nothing;
  return html`<div class="message calm invitation">
    <p>The run is paused at its start, because your device is set to reduce motion.</p>
    <button type="button" class="primary" @click=${() => player.play()}>Watch it learn</button>
    <button type="button" @click=${() => player.seek(Infinity)}>Skip to the end</button>
  </div>`;
}

/** Returns the message that belongs to no control: for a bad link or file, a failed run, or a slow start. */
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
  if (player.problem && !figure.cause) return refusal(figure, extra);
  return failure(figure) ?? invitation(figure);
}
