import { html, nothing } from "lit";
import { grouped } from "../../engine/text.js";
import { checkbox, copyField, type DialogContext, localSiteWarning, openDialog } from "./dialog.js";

export async function shareDialog({ figure, linkTo }: DialogContext): Promise<void> {
  const { player } = figure;
  const { step, group } = player;
  const [fromStart = "", atStep = ""] = await Promise.all([player.presetWith("at="), player.presetWith(`at=${step}`)]);
  let pinned = step > 0 && !player.moving && !player.finished;
  const pin = (checked: boolean) => {
    pinned = checked;
    dialog.update();
  };
  const dialog = openDialog(
    "Share this run",
    "narrow",
    () => html`<p>The link holds every setting and every change that you made on the way, so it replays this run exactly.</p>
      ${
        group?.isOnOwnTable
          ? html`<p class="message calm">The link holds nothing of your table. Whoever opens it is asked for the file. To pass on both, export a saved map.</p>`
          : nothing
      }
      ${checkbox(`Open paused at ${group?.description.step_name} ${grouped(step)}`, pinned, pin, step === 0)}
      ${localSiteWarning("The part from # on works in any Topodrape, and Embed makes a file that needs none.")}
      ${copyField(linkTo(pinned ? atStep : fromStart), "Link", "Copy link")}`,
  );
}
