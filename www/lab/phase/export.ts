// The Export dialog while the lab shows a phase diagram.

import { html, nothing } from "lit";
import { toProblem } from "../../engine/problem.js";
import type { Description, Problem } from "../../engine/types.js";
import { diagramPicture } from "../../export/diagram.js";
import { download } from "../../export/download.js";
import type { Figure } from "../../ui/figure/figure.js";
import { message } from "../../ui/figure/message.js";
import { openDialog } from "../dialogs/dialog.js";

export function exportDiagram(figure: Figure, { algorithm, data }: Description): void {
  let state: { isWaiting?: boolean; problem?: Problem } = {};
  const show = (next: typeof state) => {
    state = next;
    dialog.update();
  };
  const save = async (format: "png" | "svg") => {
    show({ isWaiting: true });
    try {
      const picture = await diagramPicture(figure, format);
      if (!dialog.closed.aborted) download(`${algorithm}-${data}-phase.${format}`, picture);
      show({});
    } catch (thrown) {
      show({ problem: toProblem(thrown) });
    }
  };
  const button = (format: "png" | "svg") =>
    html`<button type="button" ?disabled=${state.isWaiting} @click=${() => save(format)}>${format.toUpperCase()}</button>`;
  const dialog = openDialog(
    "Export",
    "narrow",
    () => html`<h3>Phase diagram</h3>
      <div class="buttons">${button("png")}${button("svg")}</div>
      <p class="help">To export the numbers or the map of a single run, choose its cell and play the run first.</p>
      ${state.isWaiting ? html`<p role="status">The picture is saved as soon as the diagram is filled.</p>` : nothing}
      ${message(state.problem)}`,
  );
}
