// The editor that records a story. It replaces the settings column instead of opening a dialog, so that the author can
// still move the run between stops.

import { html, nothing } from "lit";
import { END_STEP, STOP_KEYS } from "../../engine/constants.js";
import { withCommas } from "../../engine/table/text.js";
import { iconButton } from "../../ui/controls/icons.js";
import { targetValue } from "../../ui/controls/play-bar.js";
import type { Figure } from "../../ui/figure/figure.js";
import { messageFor } from "../../ui/figure/message.js";
import { chosenViews, labViews, largeViews } from "../../views/index.js";
import { goalEditor } from "./goal-editor.js";

const CAUSE = "story";
/** A stop keeps at most this many selected units or points, because more would make the link too long. */
const MOST_MARKED = 200;

interface Line {
  keys: string;
  sentence: string;
}

function linesOf(text: string): Line[] {
  const lineOf = (line: string): Line => {
    const bar = line.indexOf("|");
    return { keys: line.slice(0, Math.max(bar, 0)).trim(), sentence: line.slice(bar + 1).trim() };
  };
  return text
    .split("\n")
    .filter((line) => line.trim())
    .map(lineOf);
}

/** The keys of a stop for what the stage shows now. */
function keysOfNow({ player, viewState }: Figure): string {
  const { runs, runSet, finished, step } = player;
  const keys = [`at=${finished ? "end" : step}`];
  for (const { key, default: usual } of runSet?.description.parameters ?? []) {
    if (!STOP_KEYS.includes(key)) continue;
    const value = player.value(key);
    // The lab's small views would crowd a figure.
    const chosen = key === "views" ? largeViews(runs, chosenViews(runs, labViews)).join() : value;
    keys.push(`${key}=${value === usual ? "" : chosen}`);
  }
  for (const [key, marked] of Object.entries(viewState.selection ?? {}))
    if (marked) keys.push(`${key}=${[...marked].slice(0, MOST_MARKED).join()}`);
  if (runs[0].frame.last_move && !viewState.hidesMove) keys.push("move");
  return keys.join(" ");
}

/** A key that is at its default in every stop need not be named. */
function textOf(lines: Line[]): string {
  const pairsOf = ({ keys }: Line) => keys.split(" ");
  const used = lines.flatMap(pairsOf).filter((pair) => !pair.endsWith("="));
  const matters = (pair: string) => !pair.endsWith("=") || used.some((other) => other.startsWith(pair));
  return lines.map((line) => `${pairsOf(line).filter(matters).join(" ")} | ${line.sentence}`).join("\n");
}

export class StoryEditor {
  /** Ahead of the preset, since a click may come before the core has taken the text that was just typed. */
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

  /** `removed` stops make way for the new one. */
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
    if (player.runSet !== this.#runSet) this.#lines = linesOf(String(player.value("stops") ?? ""));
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
