// Controls for runs side by side: up to four that differ freely, or a sweep of one parameter.

import { html, nothing } from "lit";
import type { LiveRun } from "../engine/live-run.js";
import { runLetter, settingOf } from "../engine/run-data.js";
import type { Parameter, Value } from "../engine/types.js";
import { iconButton } from "../ui/icons.js";
import { messageFor } from "../ui/message.js";
import { options } from "../ui/parameter.js";
import { targetValue } from "../ui/play-bar.js";
import { tabs } from "../ui/tabs.js";
import type { Settings } from "./settings.js";

/** Chooses the run that the method's controls are for. */
export function runTabs(settings: Settings, editing: LiveRun) {
  const { runs, group } = settings.figure.player;
  if (runs.length < 2 || group?.description.sweep) return nothing;
  const choices = runs.map((_, at): [string, number] => [`Run ${runLetter(at)}`, at]);
  const current = runs.indexOf(editing);
  const remove = () => settings.figure.change(`${editing.prefix}algorithm=`, "compare");
  return html`<div class="runs">
    ${tabs("Run to set up", choices, current, (editing) => settings.update({ editing }))}
    ${iconButton("close", `Remove run ${runLetter(current)}`, remove, !editing.prefix)}
  </div>`;
}

/** Values worth a first try: every choice, the next seeds, or a factor of two each way. */
function firstValues({ key, kind, limits: [low, high] }: Parameter, value: Value | undefined): Value[] {
  if (kind.type === "choice") return kind.choices.map(({ id }) => id);
  if (key === "seed") return [1, 2, 3, 4, 5, 6];
  const scaled = [0.25, 0.5, 1, 2].map((factor) => Math.min(Math.max(factor * (Number(value) || 1), low), high));
  return [...new Set(scaled.map((it) => (kind.type === "whole" ? Math.round(it) : Number(it.toPrecision(3)))))];
}

export function compareControls(settings: Settings, offered: Parameter[]) {
  const { figure } = settings;
  const { runs, group } = figure.player;
  const free = group?.description.free_prefix;
  const swept = group?.description.sweep?.key ?? "";
  const values = group?.description.sweep?.values ?? [];
  const sweepable = offered.filter(({ section, key }) => section === "method" || section === "stage" || key === "seed");

  const add = async () => {
    const editing = swept ? 1 : runs.length;
    await figure.change(`sweep=&${free}algorithm=${runs[0].description.algorithm}`, "compare");
    settings.update({ editing });
  };
  const sweep = (key: string, values: string) => {
    const alone = runs.flatMap(({ prefix }) => (prefix && !swept ? [`${prefix}algorithm=`] : []));
    figure.change([...alone, `sweep=${key && encodeURIComponent(`${key}:${values}`)}`].join("&"), "sweep");
  };
  const choose = (event: Event) => {
    const it = sweepable.find(({ key }) => key === targetValue(event));
    sweep(it?.key ?? "", it ? firstValues(it, settingOf(runs[0], it.key)).join() : "");
  };
  return html`<div class="buttons"><button type="button" ?disabled=${!free} @click=${add}>Add a run to compare</button></div>
    <p class="help">Up to four runs step together on the same samples, from the same start.</p>
    ${messageFor(figure, "compare")}
    <div class="parameter">
      <label for="sweep">Sweep</label>
      <select id="sweep" @change=${choose}>
        ${options([{ id: "", label: "Nothing" }, ...sweepable.map(({ key, label }) => ({ id: key, label }))], swept)}
      </select>
      ${
        swept
          ? html`<input class="wide" aria-label="Values to sweep" .value=${values.join(", ")}
              @change=${(event: Event) => sweep(swept, targetValue(event).replace(/\s/g, ""))} />`
          : nothing
      }
      <p class="help">One small run for each of 2 to 12 values, separated by commas.</p>
      ${messageFor(figure, "sweep")}
    </div>`;
}
