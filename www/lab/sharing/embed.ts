import { sum } from "d3-array";
import { html, nothing } from "lit";
import { CONTROL_LABELS } from "../../engine/constants.js";
import type { RunSet } from "../../engine/playback/run-set.js";
import { toProblem } from "../../engine/problem.js";
import { withCommas } from "../../engine/table/text.js";
import type { Choice, Problem } from "../../engine/types.js";
import { download } from "../../export/download.js";
import { elementCode, iframeCode, singleFile } from "../../export/embedding.js";
import { copyField } from "../../ui/controls/copy-field.js";
import { namedSliders, offeredSliders } from "../../ui/controls/sliders.js";
import { tabs } from "../../ui/controls/tabs.js";
import { message } from "../../ui/figure/message.js";
import { offeredViews, RULE_CHOICE } from "../../views/index.js";
import { checkbox, type DialogContext, localSiteWarning, openDialog } from "../dialogs/dialog.js";
import { EmbedPreview } from "./embed-preview.js";
import { CONTROLS_OF, fittingStart, type Start, slidersOf, startButtons } from "./embed-starts.js";
import { leadingViews, viewChanges } from "./embed-views.js";
import { type OwnTable, ownTable } from "./own-table.js";

const FORMS = { Iframe: "iframe", Element: "element", "Single file": "file" };
const CONTROLS: Choice[] = Object.entries(CONTROL_LABELS).map(([id, label]) => ({ id, label }));
const HEIGHT = { figure: 480, sliders: 90, layers: 40, title: 34, caption: 60, stops: 70, goal: 130, diagram: 120 };

interface State {
  start: Start;
  form: string;
  autoplay: boolean;
  /** The step at which the author last paused the run, and whether the figure opens there. */
  pause?: { step: number; isKept: boolean };
  /** The preset of the embed code and of the preview. */
  preset?: string;
  problem?: Problem;
}

/** The file name for a table that is too large for a link, and has to be placed next to the author's page. */
const TABLE_FILE = "table.csv";

export async function embedDialog(context: DialogContext): Promise<void> {
  const { runSet } = context.figure.player;
  if (!runSet) return;
  if (!runSet.isOnOwnTable) return embed(context, runSet);
  const table = await ownTable(runSet);
  const agree = () => {
    question.close();
    embed(context, runSet, table);
  };
  const question = openDialog("Embed this figure", "narrow", () =>
    table
      ? html`<p>An embedded figure trains in the reader's browser, so it has to include your table.</p>
          <p class="message">${table.warning("figure")}</p>
          <div class="buttons end"><button type="button" @click=${question.close}>Cancel</button>
            <button type="button" class="primary" @click=${agree}>Include the table</button></div>`
      : html`<p>An embedded figure trains in the reader's browser, so it needs the table. This map was saved without its table.</p>`,
  );
}

async function embed({ figure, editStory }: DialogContext, runSet: RunSet, table?: OwnTable): Promise<void> {
  const { player } = figure;
  const { runs } = runSet;
  const wasPaused = !player.playing;
  await player.pause();
  const { diagram, exercise, parameters, stops } = runSet.description;
  const title = String(player.value("title") || `${runSet.description.name} on ${runSet.description.data_name}`);
  // A large table has to be passed separately from the preset, which the iframe form cannot do.
  const beside = table?.inLink ? undefined : table?.text;
  const previewSource = beside && URL.createObjectURL(new Blob([beside]));
  const forms = Object.entries(FORMS).filter(([, form]) => !(beside && form === "iframe"));
  const takesSamples = runs.length === 1 && runSet.description.capabilities.takes_samples;
  const sliderKeys = [...offeredSliders(runSet).map(({ key }) => key), ...namedSliders(figure)];
  const offered = {
    views: [...offeredViews(runs), RULE_CHOICE],
    controls: CONTROLS.filter(({ id }) => id !== "hand" || takesSamples),
    sliders: parameters.filter(({ key }) => sliderKeys.includes(key)).map(({ key, label }) => ({ id: key, label })),
  };
  const choicesOf = (start: Start) => ({
    views: new Set(leadingViews(runSet, start === "story")),
    controls: new Set(CONTROLS_OF[start]),
    sliders: new Set(slidersOf(start, runSet, namedSliders(figure))),
  });
  // A story decides for itself where it opens.
  const keepsStep = wasPaused && player.step > 0 && !player.finished && !player.value("stops");
  const pause = keepsStep ? { step: player.step, isKept: true } : undefined;
  const start = fittingStart(runSet, keepsStep || namedSliders(figure).length > 0);
  const state: State = { start, form: forms[0][1], autoplay: true, pause };
  let chosen = choicesOf(start);

  const set = (changes: Partial<State>) => {
    Object.assign(state, changes);
    dialog.update();
  };
  const isExercise = () => Boolean(exercise) && state.start !== "picture";
  const sliderChanges = () => `${isExercise() ? "may_change" : "sliders"}=${[...chosen.sliders].join()}`;
  const choiceChanges = () =>
    [
      viewChanges(runSet, [...chosen.views], state.start === "story"),
      exercise && !isExercise() ? "goal=&may_change=" : "",
      `controls=${[...chosen.controls].join() || "none"}`,
      sliderChanges(),
      `autoplay=${state.autoplay ? "yes" : "no"}`,
      `at=${state.pause?.isKept ? state.pause.step : ""}&stop=&handed_out=`,
      table?.inLink ?? "",
    ].join("&");
  const showChoices = async (changes: Partial<State> = {}) => {
    set({ ...changes, problem: undefined });
    await preview.refresh().catch((thrown) => set({ problem: toProblem(thrown) }));
  };
  const chooseStart = (start: Start) => {
    if (start === "story" && !stops.length) {
      dialog.close();
      return editStory();
    }
    chosen = choicesOf(start);
    preview.startOver();
    const pause = start === "explore" ? state.pause : undefined;
    showChoices({ start, autoplay: true, pause });
  };
  const opening = () => {
    const { pause, autoplay } = state;
    const unpaused = pause && { ...pause, isKept: false };
    const play = checkbox("Play automatically", autoplay && !pause?.isKept, (autoplay) =>
      showChoices({ autoplay, pause: unpaused }),
    );
    if (!pause) return play;
    const label = `Open at ${runSet.description.step_name} ${withCommas(pause.step)}`;
    return [play, checkbox(label, pause.isKept, (isKept) => showChoices({ pause: { ...pause, isKept } }))];
  };
  const choices = (key: keyof typeof chosen, legend: string, extra: unknown = nothing) => {
    const toggle = (id: string) => (checked: boolean) => {
      if (checked) chosen[key].add(id);
      else chosen[key].delete(id);
      // The lab's exercise changes too, because the lecturer grades the answers against its link.
      if (key === "sliders" && isExercise()) figure.change(sliderChanges());
      showChoices();
    };
    return html`<fieldset><legend>${legend}</legend>${offered[key].map(({ id, label }) => checkbox(label, chosen[key].has(id), toggle(id)))}${extra}</fieldset>`;
  };
  const saveFile = async (preset: string) => {
    set({ problem: undefined });
    try {
      download(
        `${runSet.description.algorithm}-${runSet.description.data}.html`,
        await singleFile(preset, title, beside),
      );
    } catch (thrown) {
      set({ problem: toProblem(thrown) });
    }
  };
  const form = (preset: string) => {
    const isKept = { title: true, caption: true, stops: state.start === "story", goal: diagram || isExercise() };
    const height =
      HEIGHT.figure +
      (diagram ? HEIGHT.diagram : 0) +
      HEIGHT.sliders * Math.ceil((chosen.sliders.size * (runSet.description.sweep ? 1 : runs.length)) / 2) +
      (chosen.controls.has("layers") ? HEIGHT.layers : 0) +
      sum(
        (["title", "caption", "stops", "goal"] as const).map((key) =>
          isKept[key] && player.value(key) ? HEIGHT[key] : 0,
        ),
      );
    if (state.form === "iframe") {
      return html`<p class="help">Use an iframe in Moodle, Canvas and other platforms that remove scripts.</p>${localSiteWarning("Use the single file instead, or put the site on a public server.")}${copyField(iframeCode(preset, title, height), "Iframe code", "Copy code")}`;
    }
    if (state.form === "element") {
      return html`<p class="help">Use the element in your own web pages. One script tag serves any number of figures.</p>${localSiteWarning("Copy topodrape.js next to your page and point the script tag at it, or use the single file instead.")}${copyField(elementCode(preset, beside && TABLE_FILE), "Element code", "Copy code")}
        ${beside ? html`<button type="button" @click=${() => download(TABLE_FILE, new Blob([beside]))}>Download ${TABLE_FILE}, to put next to your page</button>` : nothing}`;
    }
    return html`<p class="help">The figure comes as one HTML file, which opens from disk and needs neither a network nor this site.</p>
      <div class="buttons"><button type="button" class="primary" @click=${() => saveFile(preset)}>Download the file</button></div>`;
  };

  const dialog = openDialog("Embed this figure", "embed", () =>
    state.preset
      ? html`<div>
            ${startButtons(runSet, state.start, chooseStart)}
            <details><summary>Views, controls and settings</summary>
              ${diagram ? nothing : choices("views", "Views")}
              ${choices("controls", "Controls", opening())}
              ${choices("sliders", "Settings that readers can change")}
            </details>
          </div>
          <div class="result">
            ${preview.element}
            ${tabs("Form", forms, state.form, (form) => set({ form }))}
            ${form(state.preset)}${message(state.problem)}
          </div>`
      : message(state.problem),
  );
  const owner = {
    choices: choiceChanges,
    onPreset: (preset: string) => set({ preset }),
    onPause: (step: number) => set({ pause: { step, isKept: true } }),
  };
  const preview = new EmbedPreview(player, owner, dialog.closed);
  if (previewSource) preview.element.setAttribute("src", previewSource);
  dialog.closed.addEventListener("abort", () => previewSource && URL.revokeObjectURL(previewSource));
  await showChoices();
}
