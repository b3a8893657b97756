// The dialog that previews and downloads the report on a map's groups.

import { proxy } from "comlink";
import { html, nothing } from "lit";
import type { Progress } from "../../engine/host/jobs.js";
import type { LiveRun } from "../../engine/playback/live-run.js";
import type { Player } from "../../engine/playback/player.js";
import { toProblem } from "../../engine/problem.js";
import type { Problem } from "../../engine/types.js";
import { download } from "../../export/download.js";
import { message } from "../../ui/figure/message.js";
import { type DialogContext, openDialog } from "../dialogs/dialog.js";
import { agreementInWords } from "../groups.js";

export function reportOf({ runSet }: Player, run: LiveRun, progress: Progress): Promise<string> {
  return run.handle.host.report(run.handle.id, runSet?.dataName ?? "", agreementInWords(run), progress);
}

export async function reportDialog({ figure }: DialogContext): Promise<void> {
  const { player } = figure;
  const run = player.runs[figure.focused];
  const state: { fraction?: number; page?: string; problem?: Problem } = {};
  const save = (page: string) =>
    download(
      `${run.description.algorithm}-${run.description.data}-report.html`,
      new Blob([page], { type: "text/html" }),
    );
  const preview = (page: string) => html`<iframe title="Report" sandbox="allow-scripts" .srcdoc=${page}></iframe>
    <div class="buttons end">
      <p class="help">The report is one HTML page that works offline. It includes the name of every row and some of your values.</p>
      <button type="button" class="primary" @click=${() => save(page)}>Download</button>
    </div>`;
  const waiting = () =>
    state.problem ? nothing : html`<progress aria-label="Progress" value=${state.fraction ?? 0}></progress>`;
  const dialog = openDialog(
    "Report",
    "report",
    () => html`${state.page ? preview(state.page) : waiting()}${message(state.problem)}`,
  );
  const progress: Progress = ({ fraction }) => {
    state.fraction = fraction;
    dialog.update();
  };
  try {
    // The groups are worth reporting only once they have settled, so finish the run first.
    if (player.playing) await player.seek(Infinity);
    state.page = await reportOf(player, run, proxy(progress));
  } catch (thrown) {
    state.problem = toProblem(thrown);
  }
  dialog.update();
}
