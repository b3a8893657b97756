// The few settings that a figure offers when it is embedded or presented, where there is no settings column.

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { isSetByDiagram } from "../../engine/phase/results.js";
import type { RunSet } from "../../engine/playback/run-set.js";
import { runLetter, settingOf, valueIn } from "../../engine/run-data.js";
import type { Parameter } from "../../engine/types.js";
import type { Figure } from "../figure/figure.js";
import { controlState, hasControl, parameterControl } from "./parameter.js";

/** Returns the main parameters, except a swept parameter, which has no single value to set. */
export function offeredSliders({ description }: RunSet): Parameter[] {
  const isOffered = (it: Parameter) => it.main && hasControl(it) && it.section !== "display";
  return description.parameters.filter(
    (it) => isOffered(it) && it.key !== description.sweep?.key && !isSetByDiagram(description, it.key),
  );
}

/** Returns the keys that an exercise lets the student change, or else the keys that the preset lists in `sliders`. */
export function namedSliders({ player }: Figure): string[] {
  const named = String(player.value("sliders") ?? "").split(",");
  return player.runSet?.description.exercise?.free_keys ?? named.filter(Boolean);
}

/** Returns one control for all runs if they share the key's value, and otherwise one control for each run. */
function controlsFor(figure: Figure, { description, runs }: RunSet, key: string) {
  const { parameters, values, sweep, common_keys } = description;
  const find = (among: Parameter[]) => among.find((it) => it.key === key && hasControl(it));
  const it = find(parameters);
  if (!it || key === sweep?.key || isSetByDiagram(description, key)) return [];
  if (runs.length === 1) return parameterControl(figure, it, settingOf(runs[0], key));
  const isAlike = runs.every((run) => settingOf(run, key) === valueIn(values, key));
  if (sweep || (common_keys.includes(key) && isAlike)) {
    return parameterControl(figure, it, valueIn(values, key), { tag: "all runs" });
  }
  return runs.flatMap((run, at) => {
    const own = find(run.description.parameters);
    return own
      ? parameterControl(figure, own, settingOf(run, key), { prefix: run.prefix, tag: `run ${runLetter(at)}` })
      : [];
  });
}

export function sliders(figure: Figure, keys: string[]) {
  const { runSet } = figure.player;
  return guard([...controlState(figure), keys.join()], () => {
    const controls = runSet ? keys.flatMap((key) => controlsFor(figure, runSet, key)) : [];
    return controls.length ? html`<div class="sliders">${controls}</div>` : nothing;
  });
}
