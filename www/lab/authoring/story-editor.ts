// The editor that records a story. It replaces the settings column instead of opening a dialog, so that the author can
// still move the run between stops.

import { html, nothing } from "lit";
import { END_STEP, STOP_KEYS } from "../../engine/constants.js";
import { withCommas } from "../../engine/table/text.js";
import type { Stop, StopKey } from "../../engine/types.js";
import { iconButton } from "../../ui/controls/icons.js";
import { targetValue } from "../../ui/controls/play-bar.js";
import type { Figure } from "../../ui/figure/figure.js";
import { messageFor } from "../../ui/figure/message.js";
import { chosenViews, labViews, largeViews } from "../../views/index.js";
import { goalEditor } from "./goal-editor.js";

const CAUSE = "story";
/** A stop keeps at most this many selected units or points, because more would make the link too long. */
const MOST_MARKED = 200;

/** The part of a stop that its author writes. */
type Line = Pick<Stop, "keys" | "sentence">;

/** Returns the keys of a stop that reproduces what the stage shows now. */
function keysOfNow({ player, viewState }: Figure): StopKey[] {
  const { runs, runSet, finished, step } = player;
  const keys: StopKey[] = [{ key: "at", value: finished ? "end" : String(step) }];
  for (const { key, default: usual } of runSet?.description.parameters ?? []) {
    if (!STOP_KEYS.includes(key)) continue;
    const value = player.value(key);
    // Only the large views are recorded, because the lab's small views would crowd an embedded figure.
    const chosen = key === "views" ? largeViews(runs, chosenViews(runs, labViews)).join() : value;
    keys.push({ key, value: value === usual ? "" : String(chosen) });
  }
  for (const [key, marked] of Object.entries(viewState.selection ?? {}))
    if (marked) keys.push({ key, value: [...marked].slice(0, MOST_MARKED).join() });
  if (runs[0].frame.last_move && !viewState.hidesMove) keys.push({ key: "move", value: null });
  return keys;
}

/** Writes the value of the `stops` key. An empty value means the default, so a key that is empty in every stop is left out. */
function textOf(lines: Line[]): string {
  const used = new Set(lines.flatMap(({ keys }) => keys.filter(({ value }) => value !== "").map(({ key }) => key)));
  const written = ({ key, value }: StopKey) => (value === null ? key : `${key}=${value}`);
  const lineOf = ({ keys, sentence }: Line) => {
    const needed = keys.filter(({ key }) => used.has(key));
    return `${needed.map(written).join(" ")} | ${sentence}`;
  };
  return lines.map(lineOf).join("\n");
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
    await this.figure.player.pause();
    const sentence = removed ? this.#lines[at].sentence : "";
    await this.#save(this.#lines.toSpliced(at, removed, { keys: keysOfNow(this.figure), sentence }), at);
    root?.querySelectorAll<HTMLElement>(".stops textarea")[at]?.focus();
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
        ${iconButton("close", `Remove stop ${at + 1}`, () => this.#save(this.#lines.toSpliced(at, 1)))}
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
      <p class="help">A stop records the step, the layers, the large view and the selection. Shared links and embedded figures include the story.</p>
      ${messageFor(figure, CAUSE)}
      ${goalEditor(figure)}`;
  }
}
