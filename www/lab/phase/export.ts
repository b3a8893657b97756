// The Export dialog while the lab shows a phase diagram.

import { html, nothing } from "lit";
import { toProblem } from "../../engine/problem.js";
import type { Description, Problem } from "../../engine/types.js";
import { diagramSheet } from "../../export/diagram.js";
import { download } from "../../export/download.js";
import type { Figure } from "../../ui/figure/figure.js";
import { message } from "../../ui/figure/message.js";
import { openDialog } from "../dialogs/dialog.js";
import { PictureExport } from "../sharing/picture-export.js";

export function exportDiagram(figure: Figure, { algorithm, data }: Description): void {
  let state: { isWaiting?: boolean; problem?: Problem } = {};
  const show = (next: typeof state) => {
    state = next;
    dialog.update();
  };
  const save = async (format: "png" | "svg") => {
    show({ isWaiting: true });
    try {
      const file = await picture.file(format);
      if (!dialog.closed.aborted) download(`${algorithm}-${data}-phase.${format}`, file);
      show({});
    } catch (thrown) {
      show({ problem: picture.canSave ? toProblem(thrown) : undefined });
    }
  };
  const button = (format: "png" | "svg") =>
    html`<button type="button" ?disabled=${state.isWaiting || !picture.canSave} @click=${() => save(format)}>${format.toUpperCase()}</button>`;
  const body = (): unknown => html`${picture.preview("The preview appears as soon as the diagram is filled.")}
    <div class="result">
      <h3>Phase diagram</h3>
      ${picture.controls()}
      <div class="buttons">${button("png")}${button("svg")}</div>
      <p class="help">To export the numbers or the map of a single run, choose its cell and play the run first.</p>
      ${state.isWaiting ? html`<p role="status">The picture is saved as soon as the diagram is filled.</p>` : nothing}
      ${message(state.problem)}
    </div>`;
  const dialog = openDialog("Export", "export", body);
  const picture = new PictureExport(figure, dialog, (look, width) => diagramSheet(figure, look, width));
}
