// The lab: settings on the left, the stage in the middle, linked views on the right.

import "./lab.css";
import { html, nothing, render } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Catalog } from "../engine/types.js";
import { Figure, USUAL_FONT_SIZE } from "../ui/figure.js";
import { iconButton } from "../ui/icons.js";
import { stageMessage } from "../ui/message.js";
import { controlState } from "../ui/parameter.js";
import { layerSwitches, playBar } from "../ui/play-bar.js";
import { tileBox } from "../ui/tiles.js";
import { arranged, chosenViews, labViews } from "../views/index.js";
import { acceptFiles, pickFile, pickTableOfMap } from "./import.js";
import { notes } from "./notes.js";
import type { SettingsState } from "./settings.js";
import { setup } from "./setup.js";
import { side } from "./side.js";

type Dialog = keyof typeof import("./dialogs/index.js");

const PRESENTING_FONT_SIZE = 19;

export class Lab {
  readonly figure = new Figure();
  #catalog?: Catalog;
  #settings: SettingsState = { editing: 0 };
  /** What is being done with a file. */
  #task = "";
  #presenting = false;
  #noteActions = { review: () => this.show("reviewDialog"), addTable: () => pickTableOfMap(this) };

  constructor(
    readonly root: HTMLElement,
    readonly linkTo: (preset: string) => string,
  ) {
    const { figure } = this;
    figure.listen((event) => {
      if (event === "open") this.#opened();
      if (event === "pick") this.#listRows();
      else this.render();
    });
    acceptFiles(this);
    document.addEventListener("keydown", (event) => this.#shortcut(event));
    document.addEventListener("fullscreenchange", () => {
      if (!document.fullscreenElement) this.#present(false);
    });
    this.render();
  }

  showTask(task: string): void {
    this.#task = task;
    this.render();
  }

  /** Dialogs load on first use, to keep the first load small. */
  async show(dialog: Dialog): Promise<void> {
    try {
      const dialogs = await import("./dialogs/index.js");
      await dialogs[dialog]({ figure: this.figure, catalog: this.#catalog, linkTo: this.linkTo });
    } catch (thrown) {
      this.figure.refuse(thrown);
    }
  }

  actions() {
    const disabled = !this.figure.player.group;
    const button = (label: string, dialog: Dialog, kind = "") =>
      html`<button type="button" class=${kind} ?disabled=${disabled} @click=${() => this.show(dialog)}>${label}</button>`;
    return html`<div class="actions">${button("Export", "exportDialog")}${button("Embed", "embedDialog")}${button("Share", "shareDialog", "primary")}</div>`;
  }

  render(): void {
    const { figure } = this;
    const { runs } = figure.player;
    const ids = runs.length ? chosenViews(runs, labViews) : [];
    const { large, small } = arranged(runs, ids);
    const settings = [...controlState(figure), this.#catalog, this.#settings];
    const content = html`
      <section class="stage" aria-label="Stage" data-tiles=${large.length}>
        <div class="stage-head">${this.#heading()}${ids.includes("stage") ? layerSwitches(figure) : nothing}${this.#stageTools()}</div>
        ${notes(figure, this.#task, this.#noteActions)}
        <div class="views">${large.length ? tileBox(figure, large, true) : nothing}${stageMessage(figure, this.#waysOut())}</div>
        ${playBar(figure, (control) => control !== "layers")}
      </section>
      <section class="setup" aria-label="Settings">${guard(settings, () => this.#setup())}</section>
      <section class="side" aria-label="Linked views">${runs.length ? side(figure, ids, small) : nothing}</section>`;
    render(content, this.root);
  }

  async #opened(): Promise<void> {
    this.#settings = { editing: this.#settings.editing };
    if (this.#catalog) return;
    this.#catalog = await this.figure.player.group?.presetHandle.host.catalog();
    this.render();
  }

  #setup() {
    return setup({
      ...this.#settings,
      figure: this.figure,
      catalog: this.#catalog,
      update: (changes) => {
        this.#settings = { ...this.#settings, ...changes };
        this.render();
      },
      pickFile: () => pickFile(this),
      paint: () => this.show("paintDialog"),
    });
  }

  #heading() {
    const { group, runs } = this.figure.player;
    const names = new Set(runs.map(({ description }) => description.name));
    const method = names.size > 1 ? `${runs.length} runs` : [...names][0];
    return html`<h1>${group ? html`${method} <span>on ${group.table?.name ?? group.description.data_name}</span>` : "Loading…"}</h1>`;
  }

  #stageTools() {
    const other = this.figure.viewState.palette.name === "dark" ? "light" : "dark";
    return html`<div class="stage-tools">
      ${iconButton("theme", `Use the ${other} theme`, () => this.figure.change(`theme=${other}`))}
      ${iconButton(this.#presenting ? "close" : "present", this.#presenting ? "Stop presenting" : "Present", () => this.#present(!this.#presenting))}
    </div>`;
  }

  /** Buttons for a refusal that concerns the user's table. */
  #waysOut() {
    const { refused } = this.figure.player;
    if (!refused?.isForOwnTable || refused.map || refused.table?.blob.size === 0) return nothing;
    return refused.table
      ? html`<button type="button" @click=${() => this.show("reviewDialog")}>Review columns</button>`
      : html`<button type="button" @click=${() => pickFile(this)}>Choose the file</button>`;
  }

  #listRows(): void {
    const run = this.figure.player.runs[this.figure.focused];
    if (run?.scene.is_table && run.scene.has_rows && run.frame.centers && this.figure.viewState.focus?.unit !== undefined)
      this.show("rowsDialog");
  }

  #present(presenting: boolean): void {
    if (presenting === this.#presenting) return;
    this.#presenting = presenting;
    document.body.classList.toggle("presenting", presenting);
    // Where full screen is refused, as on an iPhone, the large type still applies.
    if (presenting) document.documentElement.requestFullscreen?.().catch(() => undefined);
    else if (document.fullscreenElement) document.exitFullscreen();
    this.figure.setViewState({ fontSize: presenting ? PRESENTING_FONT_SIZE : USUAL_FONT_SIZE });
  }

  #shortcut(event: KeyboardEvent): void {
    const { player } = this.figure;
    const target = event.target as HTMLElement;
    const taken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
    if (taken || this.root.hidden || target.closest("dialog")) return;
    if (event.key === "Escape") this.#present(false);
    if (event.key !== " " || target.closest("button, input, select, summary, a")) return;
    event.preventDefault();
    player.togglePlay();
  }
}
