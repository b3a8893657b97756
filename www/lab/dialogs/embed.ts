import { html, nothing } from "lit";
import "../../element.js";
import { CONTROL_LABELS } from "../../engine/constants.js";
import { toProblem } from "../../engine/problem.js";
import type { Choice, Problem } from "../../engine/types.js";
import { download } from "../../export/download.js";
import { elementCode, iframeCode, singleFile } from "../../export/embedding.js";
import { message } from "../../ui/message.js";
import { hasControl } from "../../ui/parameter.js";
import { tabs } from "../../ui/tabs.js";
import { arranged, chosenViews, labViews, offeredViews, RULE_CHOICE } from "../../views/index.js";
import { checkbox, copyField, type DialogContext, openDialog } from "./dialog.js";

const FORMS = { Iframe: "iframe", Element: "element", "Single file": "file" };
const CONTROLS: Choice[] = Object.entries(CONTROL_LABELS).map(([id, label]) => ({ id, label }));
const HEIGHT = { figure: 480, sliders: 90, layers: 40 };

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
    sliders: runs[0].description.parameters
      .filter((it) => it.main && hasControl(it) && it.section !== "display")
      .map(({ key, label }) => ({ id: key, label })),
  };
  const chosen = {
    views: new Set(arranged(runs, chosenViews(runs, labViews)).large.map(({ view }) => view.id)),
    controls: new Set(["play", "timeline"]),
    sliders: new Set<string>(),
  };
  const state: { form: string; autoplay: boolean; preset?: string; problem?: Problem } = {
    form: "iframe",
    autoplay: true,
  };

  const set = async (changes: Partial<typeof state>) => {
    Object.assign(state, changes);
    const list = (key: keyof typeof chosen, ifEmpty: string) => `${key}=${[...chosen[key]].join() || ifEmpty}`;
    const display = [
      list("views", "stage"),
      list("controls", "none"),
      list("sliders", ""),
      `autoplay=${state.autoplay ? "yes" : "no"}`,
      "at=",
    ];
    state.preset = await player.presetWith(display.join("&"));
    dialog.update();
  };
  const choices = (key: keyof typeof chosen, legend: string, extra: unknown = nothing) => {
    const toggle = (id: string) => (checked: boolean) => {
      if (checked) chosen[key].add(id);
      else chosen[key].delete(id);
      set({});
    };
    return html`<fieldset><legend>${legend}</legend>${offered[key].map(({ id, label }) => checkbox(label, chosen[key].has(id), toggle(id)))}${extra}</fieldset>`;
  };
  const saveFile = (preset: string) =>
    singleFile(preset, title).then(
      (file) => download(`${group.description.algorithm}-${group.description.data}.html`, file),
      (thrown) => set({ problem: toProblem(thrown) }),
    );
  const form = (preset: string) => {
    const height =
      HEIGHT.figure +
      HEIGHT.sliders * Math.ceil(chosen.sliders.size / 3) +
      (chosen.controls.has("layers") ? HEIGHT.layers : 0);
    if (state.form === "iframe") {
      return html`<p class="help">For Moodle, Canvas and other platforms that strip scripts.</p>${copyField(iframeCode(preset, title, height), "Iframe code", "Copy code")}`;
    }
    if (state.form === "element") {
      return html`<p class="help">For pages of your own. One script tag serves any number of figures.</p>${copyField(elementCode(preset), "Element code", "Copy code")}`;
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
              checkbox("Play by itself", state.autoplay, (autoplay) => set({ autoplay })),
            )}
            ${choices("sliders", "Settings that readers can change")}
          </div>
          <div class="result">
            <topodrape-figure preset=${state.preset}></topodrape-figure>
            ${tabs("Form", Object.entries(FORMS), state.form, (form) => set({ form }))}
            ${form(state.preset)}
          </div>`
      : nothing,
  );
  await set({});
}
