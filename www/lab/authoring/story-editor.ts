// The editor that records a story. It replaces the settings column instead of opening a dialog, so that the author can
// still move the run between stops.

import { html, nothing } from "lit";
import { END_STEP, STOP_KEYS } from "../../engine/constants.js";
import { runLetter } from "../../engine/run-data.js";
import { withCommas } from "../../engine/table/text.js";
import type { StopKey, StopSetting } from "../../engine/types.js";
import { iconButton } from "../../ui/controls/icons.js";
import { targetValue } from "../../ui/controls/play-bar.js";
import type { Figure } from "../../ui/figure/figure.js";
import { messageFor } from "../../ui/figure/message.js";
import { isAfterSingleStep } from "../../views/view.js";
import { goalEditor } from "./goal-editor.js";
import { type Line, textOf } from "./stop-text.js";

const CAUSE = "story";
const ZOOM_DECIMALS = 3;

/** Returns the keys that record the selection and the zooms. */
function keysOfMarks({ viewState: { selection, zooms = {} }, selectedIn }: Figure): StopKey[] {
  const keys: StopKey[] = [];
  for (const [key, marked] of Object.entries({ units: selection?.units, points: selection?.points }))
    if (marked) keys.push({ key, value: [...marked].join() });
  if (selection && selectedIn > 0) keys.push({ key: "run", value: runLetter(selectedIn).toLowerCase() });
  for (const [view, { scale, x, y }] of Object.entries(zooms)) {
    const numbers = [scale, x, y].map((number) => Number(number.toFixed(ZOOM_DECIMALS)));
    if (scale > 1) keys.push({ key: "zoom", value: [view, ...numbers].join(":") });
  }
  return keys;
}

/** Returns the keys of a stop that reproduces what the lab shows now. */
function keysOfNow(figure: Figure): StopKey[] {
  const { player, viewState } = figure;
  const { runs, runSet, finished, step } = player;
  const keys: StopKey[] = [{ key: "at", value: finished ? "end" : String(step) }];
  for (const { key, default: usual } of runSet?.description.parameters ?? []) {
    const value = player.value(key);
    if (STOP_KEYS.includes(key)) keys.push({ key, value: value === usual ? "" : String(value) });
  }
  keys.push(...keysOfMarks(figure));
  if (isAfterSingleStep({ run: runs[0], viewState }) && !viewState.hidesMove) keys.push({ key: "move", value: null });
  return keys;
}

/** Returns the settings that the author has changed since the last stop was shown, and those that the story sets. */
async function settingsOfNow({ player, story }: Figure): Promise<StopSetting[]> {
  if (!player.runSet || player.runSet.description.exercise) return [];
  const { host, id } = player.runSet.presetHandle;
  return host.settingsSince(id, story.shownPreset ?? player.runSet.description.preset);
}

/** Gives the existing stops the values that they were recorded with, for the settings that no stop has set so far. */
function withEarlierValues(lines: Line[], settings: StopSetting[]): Line[] {
  const isNew = ({ key }: StopSetting) => !lines.some(({ keys }) => keys.some((it) => it.key === key));
  const earlier = settings.filter(isNew).map(({ key, before }) => ({ key, value: before }));
  return lines.map(({ keys, sentence }) => ({ keys: [...keys, ...earlier], sentence }));
}

export class StoryEditor {
  /** The stops as edited. They can be newer than the preset, since a click may come before the core has taken the last edit. */
  #lines: Line[] = [];
  #runSet?: object;

  constructor(
    private figure: Figure,
    private close: () => void,
  ) {}

  #set(key: string, text: string): Promise<void> {
    return this.figure.change(`${key}=${encodeURIComponent(text)}`, CAUSE);
  }

  async #save(lines: Line[], current?: number): Promise<void> {
    const { player, story } = this.figure;
    const before = this.#lines;
    this.#lines = lines;
    await this.#set("stops", textOf(lines));
    if (player.problem) this.#lines = before;
    else if (current !== undefined) await story.go(current);
  }

  /** Records the current stage as the stop at index `at`, replacing `removed` stops (0 or 1). */
  async #record(at: number, removed: number, root: Element | null): Promise<void> {
    const { player } = this.figure;
    await player.pause();
    // The stop shows the run with its edits so far, so they are part of the story from now on.
    player.authoredEdits = player.runSet?.description.edits_text ?? "";
    const sentence = removed ? this.#lines[at].sentence : "";
    const others = this.#lines.toSpliced(at, removed);
    const settings = others.length ? await settingsOfNow(this.figure) : [];
    const keys = [...keysOfNow(this.figure), ...settings.map(({ key, now }) => ({ key, value: now }))];
    await this.#save(withEarlierValues(others, settings).toSpliced(at, 0, { keys, sentence }), at);
    root?.querySelectorAll<HTMLElement>(".stops textarea")[at]?.focus();
  }

  /** Removes a stop, and goes to the current stop again, so that the picture always belongs to the sentence. */
  #remove(at: number): Promise<void> {
    const lines = this.#lines.toSpliced(at, 1);
    const { index } = this.figure.story;
    const current = Math.min(index > at ? index - 1 : index, lines.length - 1);
    return this.#save(lines, lines.length ? current : undefined);
  }

  #stop({ sentence }: Line, at: number) {
    const { story, player } = this.figure;
    const step = story.stops[at]?.step ?? 0;
    const when = step === END_STEP ? "the end" : `${player.runSet?.description.step_name} ${withCommas(step)}`;
    const move = (to: number) => this.#save(this.#lines.toSpliced(at, 1).toSpliced(to, 0, this.#lines[at]), to);
    const reword = (event: Event) => {
      const sentence = targetValue(event).replace(/\s+/g, " ").trim();
      this.#save(this.#lines.with(at, { ...this.#lines[at], sentence }));
    };
    return html`<li aria-current=${story.index === at ? "step" : nothing}>
      <header>
        <button type="button" class="link" @click=${() => story.go(at)}>${at + 1}. At ${when}</button>
        ${iconButton("reset", `Retake stop ${at + 1} from the stage`, () => this.#record(at, 1, null))}
        ${iconButton("up", `Move stop ${at + 1} up`, () => move(at - 1), at === 0)}
        ${iconButton("down", `Move stop ${at + 1} down`, () => move(at + 1), at === this.#lines.length - 1)}
        ${iconButton("close", `Remove stop ${at + 1}`, () => this.#remove(at))}
      </header>
      <textarea rows="2" aria-label="Sentence of stop ${at + 1}" placeholder="What should the reader notice here?" .value=${sentence} @change=${reword}></textarea>
    </li>`;
  }

  render() {
    const { figure } = this;
    const { player } = figure;
    if (player.runSet !== this.#runSet) this.#lines = figure.story.stops;
    this.#runSet = player.runSet;
    const setFrom = (key: string) => (event: Event) => this.#set(key, targetValue(event));
    const add = ({ target }: Event) => this.#record(this.#lines.length, 0, (target as Element).closest(".setup"));
    return html`<div class="editor-head"><h2>Story</h2><button type="button" @click=${this.close}>Done</button></div>
      <label class="field">Title <input maxlength="200" .value=${player.value("title")} @change=${setFrom("title")} /></label>
      <label class="field">Caption <textarea rows="3" maxlength="2000" .value=${player.value("caption")} @change=${setFrom("caption")}></textarea></label>
      <ol class="stops">${this.#lines.map((line, at) => this.#stop(line, at))}</ol>
      <button type="button" class="primary" @click=${add}>Add a stop here</button>
      <p class="help">A stop records the step, the views, the selection, and the settings that you changed since the last stop. Its sentence can hold formulas between dollar signs.</p>
      ${messageFor(figure, CAUSE)}
      ${goalEditor(figure)}`;
  }
}
