import { html, nothing } from "lit";
import "../../element.js";
import { CONTROL_LABELS } from "../../engine/constants.js";
import { toProblem } from "../../engine/problem.js";
import type { Choice, Problem } from "../../engine/types.js";
import { download } from "../../export/download.js";
import { elementCode, iframeCode, singleFile } from "../../export/embedding.js";
import { figureOfElement } from "../../ui/figure.js";
import { message } from "../../ui/message.js";
import { namedSliders, offeredSliders } from "../../ui/sliders.js";
import { tabs } from "../../ui/tabs.js";
import { chosenViews, labViews, largeViews, offeredViews, RULE_CHOICE } from "../../views/index.js";
import { checkbox, copyField, type DialogContext, localSiteWarning, openDialog } from "./dialog.js";

const FORMS = { Iframe: "iframe", Element: "element", "Single file": "file" };
const CONTROLS: Choice[] = Object.entries(CONTROL_LABELS).map(([id, label]) => ({ id, label }));
const HEIGHT = { figure: 480, sliders: 90, layers: 40 };

interface State {
  form: string;
  autoplay: boolean;
  /** What the preview was opened with. */
  previewed?: string;
  /** What goes into the code. */
  preset?: string;
  problem?: Problem;
}

export async function embedDialog({ figure }: DialogContext): Promise<void> {
  const { player } = figure;
  const { runs, group } = player;
  if (!group) return;
  if (group.isOnOwnTable) {
    const why =
      "A figure is made from a link, and a link holds nothing of your table. Export a picture or a saved map, or embed a run on other data.";
    openDialog("Embed this figure", "narrow", () => html`<p>${why}</p>`);
    return;
  }
  await player.pause();
  const title = `${group.description.name} on ${group.description.data_name}`;
  const offered = {
    views: [...offeredViews(runs), RULE_CHOICE],
    controls: CONTROLS,
    sliders: offeredSliders(group).map(({ key, label }) => ({ id: key, label })),
  };
  const chosen = {
    views: new Set(largeViews(runs, chosenViews(runs, labViews))),
    controls: new Set(["play", "timeline"]),
    sliders: new Set(namedSliders(figure)),
  };
  const state: State = { form: "iframe", autoplay: true };
  /** The lab's, until the preview has opened. Then the preview's, with whatever was changed in it. */
  let source = player;

  const set = (changes: Partial<State>) => {
    Object.assign(state, changes);
    dialog.update();
  };
  const showChoices = async () => {
    const list = (key: keyof typeof chosen, ifEmpty: string) => `${key}=${[...chosen[key]].join() || ifEmpty}`;
    const lists = [list("views", "stage"), list("controls", "none"), list("sliders", "")];
    const display = `${lists.join("&")}&autoplay=${state.autoplay ? "yes" : "no"}&at=`;
    const preset = await (source === player ? player.presetWith(display) : source.presetAsTuned(display));
    set({ previewed: preset, preset });
  };
  const followPreview = async ({ target }: Event) => {
    source = figureOfElement.get(target as Element)?.player ?? player;
    const { previewed } = state;
    const preset = await source.presetAsTuned("at=").catch(() => undefined);
    // The run may have been replaced meanwhile, or be about to.
    if (preset && previewed === state.previewed && !source.opening) set({ preset });
  };
  const choices = (key: keyof typeof chosen, legend: string, extra: unknown = nothing) => {
    const toggle = (id: string) => (checked: boolean) => {
      if (checked) chosen[key].add(id);
      else chosen[key].delete(id);
      showChoices();
    };
    return html`<fieldset><legend>${legend}</legend>${offered[key].map(({ id, label }) => checkbox(label, chosen[key].has(id), toggle(id)))}${extra}</fieldset>`;
  };
  const saveFile = async (preset: string) => {
    set({ problem: undefined });
    try {
      download(`${group.description.algorithm}-${group.description.data}.html`, await singleFile(preset, title));
    } catch (thrown) {
      set({ problem: toProblem(thrown) });
    }
  };
  const form = (preset: string) => {
    const height =
      HEIGHT.figure +
      HEIGHT.sliders * Math.ceil((chosen.sliders.size * (group.description.sweep ? 1 : runs.length)) / 2) +
      (chosen.controls.has("layers") ? HEIGHT.layers : 0);
    if (state.form === "iframe") {
      return html`<p class="help">For Moodle, Canvas and other platforms that strip scripts.</p>${localSiteWarning("Take the single file, or put the site on a server.")}${copyField(iframeCode(preset, title, height), "Iframe code", "Copy code")}`;
    }
    if (state.form === "element") {
      return html`<p class="help">For pages of your own. One script tag serves any number of figures.</p>${localSiteWarning("Copy topodrape.js next to your page and point the script tag at it, or take the single file.")}${copyField(elementCode(preset), "Element code", "Copy code")}`;
    }
    return html`<p class="help">One HTML file that opens from disk, with no network. It does not depend on this site.</p>
      <div class="buttons"><button type="button" class="primary" @click=${() => saveFile(preset)}>Download the file</button></div>
      ${message(state.problem)}`;
  };

  const dialog = openDialog("Embed this figure", "embed", () =>
    state.preset
      ? html`<div class="choices">
            ${choices("views", "Views")}
            ${choices(
              "controls",
              "Controls",
              checkbox("Play by itself", state.autoplay, (autoplay) => {
                state.autoplay = autoplay;
                showChoices();
              }),
            )}
            ${choices("sliders", "Settings that readers can change")}
          </div>
          <div class="result">
            <topodrape-figure preset=${state.previewed} @ready=${followPreview} @change=${followPreview}></topodrape-figure>
            ${tabs("Form", Object.entries(FORMS), state.form, (form) => set({ form }))}
            ${form(state.preset)}
          </div>`
      : nothing,
  );
  await showChoices();
}
