// The strip under the play bar, which says how the run ended and offers things to try next. The core writes both.

import { html, nothing } from "lit";
import type { LiveRun } from "../engine/playback/live-run.js";
import type { Player } from "../engine/playback/player.js";
import type { Offer, Summary } from "../engine/types.js";
import type { Figure } from "../ui/figure/figure.js";
import { disentanglingChanges } from "./phase/offer.js";

/** The latest summary of each run, with the version of the run and the preset that it was requested for. */
const summaries = new WeakMap<LiveRun, { version: number; preset: string; summary?: Summary | null }>();

/** Only a single run is summarized, and not a phase diagram. A story and an exercise have their author's words instead. */
export function hasSummary({ runs, runSet, canMove }: Player): boolean {
  const { exercise, stops, diagram } = runSet?.description ?? {};
  return runs.length === 1 && canMove && !exercise && !stops?.length && !diagram;
}

/** For a lattice that can fold, a phase diagram takes the place of the core's last offer. */
function offersOf({ offers }: Summary, { description }: LiveRun): Offer[] {
  const changes = disentanglingChanges(description);
  return changes ? [...offers.slice(0, 2), { kind: "change", label: "Chart when it disentangles", changes }] : offers;
}

async function refresh(figure: Figure, run: LiveRun): Promise<void> {
  const { version } = run;
  const { preset } = run.description;
  const last = summaries.get(run);
  if (last?.version === version && last.preset === preset) return;
  // After a change of display, the old summary stays until the new one arrives.
  const asked = { version, preset, summary: last?.version === version ? last.summary : undefined };
  summaries.set(run, asked);
  // The summary reuses the measures, which a view may be computing already.
  await figure.request(run, { kind: "measures" });
  // The request fails if the run is replaced in the meantime.
  asked.summary = await run.handle.host.summary(run.handle.id).catch(() => null);
  figure.emit("answer");
}

/** `taken` is called when the user takes an offer, whose button then disappears. */
export function summaryStrip(figure: Figure, taken: () => void) {
  const { player } = figure;
  if (!hasSummary(player)) return nothing;
  const [run] = player.runs;
  const hasEnded = player.finished && !player.moving && !player.opening && !run.frame.failure;
  if (hasEnded) refresh(figure, run);
  const summary = hasEnded ? summaries.get(run)?.summary : undefined;
  const button = (offer: Offer) => {
    const take = () => {
      taken();
      return offer.kind === "seek" ? player.seek(offer.step) : figure.change(offer.changes);
    };
    return html`<button type="button" @click=${take}>${offer.label}</button>`;
  };
  const isPending = hasEnded && summary === undefined;
  const pending = isPending ? html`<div class="remarks appears-late"><p>Computing the results…</p></div>` : nothing;
  const content = summary
    ? html`<div class=${summary.is_warning ? "warning" : "remarks"}>
        <p>${summary.text}</p>
        <div class="buttons" role="group" aria-label="Things to try">${offersOf(summary, run).map(button)}</div>
      </div>`
    : pending;
  return html`<div class="summary" aria-live="polite">${content}</div>`;
}
