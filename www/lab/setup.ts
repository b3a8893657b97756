// The settings column. Every control is generated from a parameter's declaration in the core's catalog.

import { html, nothing } from "lit";
import { OWN_TABLE } from "../engine/constants.js";
import { isSetByDiagram } from "../engine/phase/results.js";
import type { LiveRun } from "../engine/playback/live-run.js";
import { settingOf } from "../engine/run-data.js";
import type { Entry, Parameter } from "../engine/types.js";
import { hasControl, options, parameterControl } from "../ui/controls/parameter.js";
import { targetValue } from "../ui/controls/play-bar.js";
import { tabs } from "../ui/controls/tabs.js";
import { messageFor } from "../ui/figure/message.js";
import { labVisit } from "./authoring/lab-visit.js";
import { startingPoints } from "./authoring/rule-editor.js";
import { compareControls, runTabs, sweptControl } from "./compare.js";
import type { Settings } from "./settings.js";

const FOLDS: [Parameter["section"][], string][] = [
  [["method", "stage"], "More about the method"],
  [["data"], "More about the data"],
  [["analysis"], "Density and groups"],
];

const categoriesOf = (entries: Entry[]) => [...new Set(entries.map((entry) => entry.group))];

/** Returns the options of a select, under the heading of each category. */
function optionGroups(entries: Entry[], current: string) {
  return categoriesOf(entries).map((name) => {
    const choices = entries.filter((it) => it.group === name).map(({ id, name }) => ({ id, label: name }));
    return html`<optgroup label=${name}>${options(choices, current)}</optgroup>`;
  });
}

/** The simple lab lists the data sets by name. The user's table is listed once there is one. */
function dataList({ figure, choiceOf }: Settings, entries: Entry[], current: Entry | undefined) {
  const { table } = figure.player;
  const named = (entry: Entry) => (entry.id === OWN_TABLE && table ? { ...entry, name: table.name } : entry);
  const listed = entries.filter((entry) => entry.id !== OWN_TABLE || table || entry === current).map(named);
  return html`<select id="data" aria-label="Data" @change=${(event: Event) => figure.change(choiceOf(targetValue(event)), "data")}>
    ${optionGroups(listed, current?.id ?? "")}
  </select>`;
}

function dataTiles(settings: Settings, entries: Entry[], current: Entry | undefined) {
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
  return html`<div class="kinds">${tabs("Kind of data", categories, shown, (dataCategory) => settings.update({ dataCategory }))}</div>
    <div class="swatches" role="group" aria-label="Data">${entries.filter((entry) => entry.group === shown).map(tile)}</div>`;
}

function dataChoice(settings: Settings, entries: Entry[], current: Entry | undefined) {
  const { isFull } = settings.disclosure;
  const paint = html`<button type="button" @click=${() => settings.paint()}>Paint…</button>`;
  return html`<h2>Data</h2>
    ${(isFull ? dataTiles : dataList)(settings, entries, current)}
    <p class="help">${isFull ? html`<b>${current?.name}.</b> ` : nothing}${current?.summary}</p>
    ${messageFor(settings.figure, "data")}
    <div class="buttons">
      <button type="button" @click=${() => settings.pickFile()}>${current?.id === "picture" ? "Open a photo…" : "Open a table…"}</button>
      ${isFull || current?.id === "painting" ? paint : nothing}
    </div>`;
}

function methodChoice({ figure }: Settings, entries: Entry[], run: LiveRun, prefix: string) {
  const key = `${prefix}algorithm`;
  const current = run.description.algorithm;
  const choose = (event: Event) => figure.change(`${key}=${targetValue(event)}`, key);
  return html`<select id="method" aria-label="Method" @change=${choose}>
      ${optionGroups(entries, current)}
    </select>
    <p class="help">${entries.find(({ id }) => id === current)?.summary}</p>
    ${messageFor(figure, key)}`;
}

export function setup(settings: Settings) {
  const { figure, catalog, disclosure } = settings;
  const { runs, runSet } = figure.player;
  if (!catalog || !runSet) return nothing;
  const run = (!runSet.description.sweep && runs[settings.editing]) || runs[0];
  // All runs of a sweep share their settings, so their keys have no prefix.
  const prefix = runSet.description.sweep ? "" : run.prefix;
  const offered = run.description.parameters.filter(
    (it) => hasControl(it) && it.section !== "display" && !isSetByDiagram(runSet.description, it.key),
  );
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
  const isEssential = (it: Parameter) => run.description.essentials.includes(it.key);
  const isMain = (it: Parameter) => it.main && it.section !== "analysis";
  const isForOwnTable = (it: Parameter) => runSet.isOnOwnTable && it.section === "data" && it.main;
  const isUpFront = (it: Parameter) =>
    isEssential(it) || (disclosure.isFull ? isMain(it) : disclosure.shows(it.key) || isForOwnTable(it));
  const fold = ([sections, title]: (typeof FOLDS)[number]) => {
    const folded = offered.filter((it) => !isUpFront(it) && sections.includes(it.section));
    return folded.length ? html`<details><summary>${title}</summary>${folded.map(control)}</details>` : nothing;
  };
  const { exercise } = runSet.description;
  const editStory = html`<button type="button" @click=${settings.editStory}>Tell a story, or set an exercise…</button>`;
  if (exercise) {
    const leave = () => figure.change("goal=&may_change=&title=&caption=");
    return html`${disclosure.switch()}<h2>You may change</h2>
      ${offered.filter(({ key }) => exercise.free_keys.includes(key)).map(control)}
      <div class="buttons spaced"><button type="button" @click=${leave}>Leave the exercise</button>
        <button type="button" @click=${settings.editStory}>Edit…</button></div>`;
  }
  const compare = html`<details><summary>Compare and sweep</summary>${compareControls(settings, run, offered)}</details>`;
  const comparing = runs.length > 1 || runSet.description.diagram ? html`<div class="folds">${compare}</div>` : nothing;
  return html`${disclosure.switch()}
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
    ${disclosure.isFull ? html`<div class="folds">${FOLDS.map(fold)}${compare}</div>` : comparing}
    ${disclosure.isFull || labVisit.current ? editStory : nothing}`;
}
