import { html, nothing } from "lit";
import { withCommas } from "../../engine/table/text.js";
import { copyField } from "../../ui/controls/copy-field.js";
import { checkbox, type DialogContext, localSiteWarning, openDialog } from "../dialogs/dialog.js";
import { ownTable } from "./own-table.js";
import { qrCode } from "./qr-code.js";
import { addToLesson } from "./to-lesson.js";

const WITHOUT_TABLE = "The link holds none of your rows. Whoever opens the link is asked for the file.";

export async function shareDialog({ figure, showHidden }: DialogContext): Promise<void> {
  const { player } = figure;
  const { step, runSet } = player;
  if (!runSet) return;
  const table = await ownTable(runSet);
  const chosen = {
    pinned: step > 0 && !player.moving && !player.finished && !figure.story.stops.length,
    withTable: Boolean(player.value("table")),
  };
  const opening = () => (chosen.pinned ? `at=${step}` : "at=&stop=");
  const add = () => {
    dialog.close();
    addToLesson(runSet, opening()).catch((thrown) => figure.refuse(thrown));
  };
  const linkAsChosen = async () => {
    const changes = [opening()];
    if (runSet.isOnOwnTable) changes.push((chosen.withTable && table?.inLink) || "table=");
    return figure.linkTo(await runSet.linkWith(changes.join("&")));
  };
  let link = await linkAsChosen();
  const choice = (key: keyof typeof chosen, label: string, disabled = false) => {
    const set = async (checked: boolean) => {
      chosen[key] = checked;
      link = await linkAsChosen();
      dialog.update();
    };
    return checkbox(label, chosen[key], set, disabled);
  };
  const aboutTable = () => {
    if (!table?.inLink)
      return html`<p class="message calm">${WITHOUT_TABLE} To share the run together with its table, export a saved map.</p>`;
    return html`<p class="message ${chosen.withTable ? "" : "calm"}" role="status">${chosen.withTable ? table.warning("link") : WITHOUT_TABLE}</p>
      ${choice("withTable", "Put the table in the link")}`;
  };
  const onward = (label: string, hidden: "embedDialog" | "exportDialog") => {
    const go = () => {
      dialog.close();
      showHidden?.(hidden);
    };
    return html`<button type="button" @click=${go}>${label}</button>`;
  };
  const hiddenWays = html`<div class="buttons end"><p class="help">The run can also go into a web page, or into a file.</p>
    ${onward("Embed", "embedDialog")}${onward("Export", "exportDialog")}</div>`;
  const dialog = openDialog(
    "Share this run",
    "narrow",
    () => html`<p>The link holds every setting and every change that you made during the run, so it replays this run exactly.</p>
      ${runSet.isOnOwnTable ? aboutTable() : nothing}
      ${choice("pinned", `Open paused at ${runSet.description.step_name} ${withCommas(step)}`, step === 0)}
      ${localSiteWarning("The part of the link after # works on any Topodrape site. Embed can also make a file that needs no site.")}
      ${copyField(link, "Link", "Copy link")}
      <div class="buttons end"><p class="help">Do you teach? This run can be a figure in a lesson of your own.</p>
        <button type="button" @click=${add}>Add to my lesson</button></div>
      ${showHidden ? hiddenWays : nothing}${qrCode(link)}`,
  );
}
