// Plays one run of a phase diagram in the diagram's own figure, and offers the way back.

import { html, nothing } from "lit";
import type { Cell } from "../../engine/phase/results.js";
import type { RunSet } from "../../engine/playback/run-set.js";
import { brief } from "../../engine/table/text.js";
import type { PhaseDiagram, Trial } from "../../engine/types.js";
import type { Figure } from "../figure/figure.js";

interface Visit {
  diagram: RunSet;
  run: RunSet;
  /** Says which run of the diagram this is. */
  origin: string;
}

const visits = new WeakMap<Figure, Visit>();

export const cellInWords = ({ x, y }: PhaseDiagram, cell: Cell): string =>
  `${x.label} ${brief(x.values[cell.x])}, ${y.label.toLowerCase()} ${brief(y.values[cell.y])}`;

/** Returns the figure's outermost element, which stays while the diagram and the run replace each other. */
const frameAround = (element: Element) => element.closest(".lab, .topodrape");

export async function playTrial(figure: Figure, trial: Trial, clicked: Element): Promise<void> {
  const { player } = figure;
  const diagram = player.runSet;
  if (!diagram?.description.diagram) return;
  const frame = frameAround(clicked);
  const { host, id } = diagram.presetHandle;
  const opened = await figure.open(await host.presetOfTrial(id, trial), { table: diagram.table });
  if (!opened || !player.runSet) return;
  const origin = `${cellInWords(diagram.description.diagram, trial)}, seed ${trial.seed}`;
  visits.set(figure, { diagram, run: player.runSet, origin });
  figure.emit("view");
  frame?.querySelector<HTMLElement>(".phase-return button")?.focus();
}

/** Shows the button that leads back to the diagram, until the figure moves on to another method, data set or story. */
export function wayBackToDiagram(figure: Figure) {
  const { runSet } = figure.player;
  const visit = visits.get(figure);
  if (!visit || !runSet) return nothing;
  const { algorithm, data, diagram } = runSet.description;
  const played = visit.run.description;
  if (diagram || algorithm !== played.algorithm || data !== played.data || figure.player.value("title")) {
    visits.delete(figure);
    return nothing;
  }
  const goBack = async ({ target }: Event) => {
    const frame = frameAround(target as Element);
    await figure.open(visit.diagram.description.preset, { table: visit.diagram.table });
    requestAnimationFrame(() => frame?.querySelector<HTMLElement>('.phase-cell[tabindex="0"]')?.focus());
  };
  return html`<div class="phase-return">
    <button type="button" @click=${goBack}>Back to the diagram</button>${runSet === visit.run ? visit.origin : nothing}
  </div>`;
}
