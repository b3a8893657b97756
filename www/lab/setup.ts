// The settings column. Every control is generated from a parameter's declaration in the core's catalog.

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { GALLERY, presetOf, SECTIONS } from "../content/gallery.js";
import { OWN_TABLE } from "../engine/constants.js";
import type { LiveRun } from "../engine/playback/live-run.js";
import { settingOf } from "../engine/run-data.js";
import type { Entry, Parameter } from "../engine/types.js";
import { hasControl, options, parameterControl } from "../ui/controls/parameter.js";
import { targetValue } from "../ui/controls/play-bar.js";
import { tabs } from "../ui/controls/tabs.js";
import { messageFor } from "../ui/figure/message.js";
import { startingPoints } from "./authoring/rule-editor.js";
import { compareControls, runTabs, sweptControl } from "./compare.js";
import type { Settings } from "./settings.js";

const FOLDS: [Parameter["section"][], string][] = [
  [["method", "stage"], "More about the method"],
  [["data"], "More about the data"],
  [["analysis"], "Density and groups"],
];

const categoriesOf = (entries: Entry[]) => [...new Set(entries.map((entry) => entry.group))];

function presetChoice({ figure, noteMethodChoice }: Settings) {
  const { player } = figure;
  const open = async (event: Event) => {
    const entry = GALLERY.find(({ id }) => id === targetValue(event));
    noteMethodChoice();
    if (entry) await figure.open(`${presetOf(entry)}&theme=${player.value("theme") ?? "auto"}`);
  };
  return html`<select class="presets" aria-label="Open a preset" .value=${live("")} @change=${open}>
    <option value="" hidden>Open a preset…</option>
    ${SECTIONS.map(
      ({ title, entries }) =>
        html`<optgroup label=${title}>${entries.map((it) => html`<option value=${it.id}>${it.title}</option>`)}</optgroup>`,
    )}
  </select>`;
}

function dataChoice(settings: Settings, entries: Entry[], current: Entry | undefined) {
  const { figure } = settings;
  const shown = settings.dataCategory ?? current?.group;
  const categories = categoriesOf(entries).map((name): [string, string] => [name, name]);
  const tile = ({ id, name }: Entry) => {
    const own = id === OWN_TABLE ? figure.player.table : undefined;
    const choose = () =>
      id === OWN_TABLE && !own ? settings.pickFile() : figure.change(settings.choiceOf(id), "data");
    return html`<button type="button" title=${own?.name ?? name} aria-label=${own?.name ?? name} aria-pressed=${id === current?.id} @click=${choose}>
      <img src="thumbnails/data-${id}.svg" alt="" />
    </button>`;
  };
  return html`<h2>Data</h2>
    <div class="kinds">${tabs("Kind of data", categories, shown, (dataCategory) => settings.update({ dataCategory }))}</div>
    <div class="swatches" role="group" aria-label="Data">${entries.filter((entry) => entry.group === shown).map(tile)}</div>
    <p class="help"><b>${current?.name}.</b> ${current?.summary}</p>
    ${messageFor(figure, "data")}
    <div class="buttons">
      <button type="button" @click=${() => settings.pickFile()}>${current?.id === "picture" ? "Open a photo…" : "Open a table…"}</button>
      <button type="button" @click=${() => settings.paint()}>Paint…</button>
    </div>`;
}

function methodChoice({ figure, noteMethodChoice }: Settings, entries: Entry[], run: LiveRun, prefix: string) {
  const key = `${prefix}algorithm`;
  const current = run.description.algorithm;
  const family = (name: string) => {
    const choices = entries.filter((it) => it.group === name).map(({ id, name }) => ({ id, label: name }));
    return html`<optgroup label=${name}>${options(choices, current)}</optgroup>`;
  };
  const choose = (event: Event) => {
    noteMethodChoice();
    figure.change(`${key}=${targetValue(event)}`, key);
  };
  return html`<select id="method" aria-label="Method" @change=${choose}>
      ${categoriesOf(entries).map(family)}
    </select>
    <p class="help">${entries.find(({ id }) => id === current)?.summary}</p>
    ${messageFor(figure, key)}`;
}

export function setup(settings: Settings) {
  const { figure, catalog } = settings;
  const { runs, runSet } = figure.player;
  if (!catalog || !runSet) return nothing;
  const run = (!runSet.description.sweep && runs[settings.editing]) || runs[0];
  // All runs of a sweep share their settings, so their keys have no prefix.
  const prefix = runSet.description.sweep ? "" : run.prefix;
  const offered = run.description.parameters.filter((it) => hasControl(it) && it.section !== "display");
  const control = (it: Parameter) => {
    const { sweep, common_keys } = runSet.description;
    if (it.key === sweep?.key) return sweptControl(figure, it, sweep.values);
    // Compared runs share their data, so the data's keys have no prefix.
    const ownPrefix = it.section === "data" ? "" : prefix;
    const isForAll = runs.length > 1 && !sweep && !ownPrefix && common_keys.includes(it.key) && it.section !== "data";
    return parameterControl(figure, it, settingOf(run, it.key), {
      prefix: ownPrefix,
      tag: isForAll ? "all runs" : undefined,
    });
  };
  const isUpFront = (it: Parameter) => it.main && it.section !== "analysis";
  const fold = ([sections, title]: (typeof FOLDS)[number]) => {
    const folded = offered.filter((it) => !isUpFront(it) && sections.includes(it.section));
    return folded.length ? html`<details><summary>${title}</summary>${folded.map(control)}</details>` : nothing;
  };
  const { exercise } = runSet.description;
  const editStory = html`<button type="button" @click=${settings.editStory}>Tell a story, or set an exercise…</button>`;
  if (exercise) {
    const leave = () => figure.change("goal=&may_change=&title=&caption=");
    return html`${presetChoice(settings)}<h2>You may change</h2>
      ${offered.filter(({ key }) => exercise.free_keys.includes(key)).map(control)}
      <div class="buttons spaced"><button type="button" @click=${leave}>Leave the exercise</button>
        <button type="button" @click=${settings.editStory}>Edit…</button></div>`;
  }
  return html`${presetChoice(settings)}
    ${dataChoice(
      settings,
      catalog.data,
      catalog.data.find(({ id }) => id === runSet.description.data),
    )}
    ${offered.filter((it) => isUpFront(it) && it.section === "data").map(control)}
    <h2>Method</h2>
    ${runTabs(settings, run)}${methodChoice(settings, catalog.algorithms, run, prefix)}
    ${startingPoints(figure, run, prefix)}
    ${offered.filter((it) => isUpFront(it) && it.section !== "data").map(control)}
    <div class="folds">
      ${FOLDS.map(fold)}
      <details><summary>Compare and sweep</summary>${compareControls(settings, run, offered)}</details>
    </div>
    ${editStory}`;
}
