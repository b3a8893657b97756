// The controls for runs side by side: a comparison of up to six runs, or a sweep over one parameter.

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { LiveRun } from "../engine/playback/live-run.js";
import { runLetter, settingOf } from "../engine/run-data.js";
import type { Parameter, Value } from "../engine/types.js";
import { iconButton } from "../ui/controls/icons.js";
import { options } from "../ui/controls/parameter.js";
import { targetValue } from "../ui/controls/play-bar.js";
import { tabs } from "../ui/controls/tabs.js";
import { typedValues } from "../ui/controls/typed-number.js";
import type { Figure } from "../ui/figure/figure.js";
import { messageFor } from "../ui/figure/message.js";
import { diagramButton } from "./phase/offer.js";
import type { Settings } from "./settings.js";

const SIX_MAPS =
  "algorithm=pca&b.algorithm=isomap&b.join=yes&c.algorithm=isotop&c.join=yes&d.algorithm=som&e.algorithm=tsne&f.algorithm=umap&views=embedding,rnx";

/** The tabs that choose which of the compared runs the method's controls apply to. */
export function runTabs(settings: Settings, editing: LiveRun) {
  const { runs, runSet } = settings.figure.player;
  if (runs.length < 2 || runSet?.description.sweep) return nothing;
  const choices = runs.map((_, at): [string, number] => [`${runs.length > 4 ? "" : "Run "}${runLetter(at)}`, at]);
  const current = runs.indexOf(editing);
  const remove = () => settings.figure.change(`${editing.prefix}algorithm=`, "compare");
  return html`<div class="runs">
    ${tabs("Run to set up", choices, current, (editing) => settings.update({ editing }))}
    ${iconButton("close", `Remove run ${runLetter(current)}`, remove, !editing.prefix)}
  </div>`;
}

/** Suggests values for a new sweep: every choice, the first six seeds, or ¼, ½, 1 and 2 times the current value. */
function firstValues({ key, kind, limits: [low, high] }: Parameter, value: Value | undefined): Value[] {
  if (kind.type === "choice") return kind.choices.map(({ id }) => id);
  if (key === "seed") return [1, 2, 3, 4, 5, 6];
  const scaled = [0.25, 0.5, 1, 2].map((factor) => Math.min(Math.max(factor * (Number(value) || 1), low), high));
  return [...new Set(scaled.map((it) => (kind.type === "whole" ? Math.round(it) : Number(it.toPrecision(3)))))];
}

const sweepOf = (key: string, values: Value[]) => `sweep=${encodeURIComponent(`${key}:${values.join()}`)}`;

function valuesField(figure: Figure, it: Parameter, values: string[], label: string, cause: string) {
  const set = (event: Event) => {
    try {
      figure.change(sweepOf(it.key, typedValues(targetValue(event), it)), cause);
    } catch (thrown) {
      figure.refuseAt(cause, thrown);
    }
  };
  return html`<input class="wide" aria-label=${label} autocomplete="off" .value=${live(values.join(", "))} @change=${set} />`;
}

/** The field for a sweep's values, which replaces the usual control of the swept parameter. */
export function sweptControl(figure: Figure, it: Parameter, values: string[]) {
  return html`<div class="parameter">
    <span class="name">${it.label} <span class="tag">swept</span></span>
    ${valuesField(figure, it, values, `${it.label}, one value for each run`, it.key)}
    <p class="help" ?hidden=${it.label_suffices}>${it.help}</p>
    ${messageFor(figure, it.key)}
  </div>`;
}

/** The controls that add a run or start a sweep. `run` is the run whose settings are showing. */
export function compareControls(settings: Settings, run: LiveRun, offered: Parameter[]) {
  const { figure } = settings;
  const { player } = figure;
  const { runs, runSet } = player;
  if (!runSet) return nothing;
  const { sweep, free_prefix: free } = runSet.description;
  const isComparison = runs.length > 1 && !sweep;
  const sweepable = offered.filter(({ section, key }) => section === "method" || section === "stage" || key === "seed");
  const swept = sweepable.find(({ key }) => key === sweep?.key);

  const add = async () => {
    await figure.change(`sweep=&${free}algorithm=${runs[0].description.algorithm}`, "compare");
    const editing = player.runs.findIndex(({ prefix }) => prefix === free);
    if (editing >= 0) settings.update({ editing });
  };
  /** Replaces all runs with this run alone, with `changes` applied. */
  const openAlone = async (changes: string, cause: string) => {
    try {
      const preset = await run.handle.host.changed(run.description.preset, changes);
      figure.cause = cause;
      await player.open(preset, { table: runSet.table });
    } catch (thrown) {
      figure.refuseAt(cause, thrown);
    }
  };
  const choose = (event: Event) => {
    const it = sweepable.find(({ key }) => key === targetValue(event));
    const changes = it ? sweepOf(it.key, firstValues(it, settingOf(run, it.key))) : "sweep=";
    return isComparison ? openAlone(changes, "sweep") : figure.change(changes, "sweep");
  };
  const sixMaps = html`<button type="button" title="PCA, Isomap, Isotop, the SOM, t-SNE and UMAP"
    @click=${() => openAlone(SIX_MAPS, "compare")}>Compare six maps</button>`;
  const replaces = isComparison
    ? ` The sweep starts from run ${runLetter(runs.indexOf(run))}, and replaces the comparison.`
    : "";
  return html`<div class="buttons"><button type="button" ?disabled=${!free} @click=${add}>Add a run to compare</button>
      ${run.scene.features.length > 2 && run.scene.has_rows ? sixMaps : nothing}</div>
    <p class="help">Up to six runs can train side by side, on the same samples and from the same start.</p>
    ${messageFor(figure, "compare")}${diagramButton(figure)}
    <div class="parameter" ?hidden=${runSet.description.diagram !== null}>
      <label for="sweep">Sweep</label>
      <select id="sweep" @change=${choose}>
        ${options([{ id: "", label: "Nothing" }, ...sweepable.map(({ key, label }) => ({ id: key, label }))], sweep?.key ?? "")}
      </select>
      ${sweep && swept ? valuesField(figure, swept, sweep.values, "Values to sweep", "sweep") : nothing}
      <p class="help">A sweep shows one run for each of 2 to 12 values of a setting.${replaces}</p>
      ${messageFor(figure, "sweep")}
    </div>`;
}
