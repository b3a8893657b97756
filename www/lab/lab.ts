// The lab has the settings on the left, the stage in the middle, and the linked views on the right. disclosure.ts
// decides which of its controls show.

import "./lab.css";
import { html, nothing, render } from "lit";
import { guard } from "lit/directives/guard.js";
import { OWN_TABLE } from "../engine/constants.js";
import { loaded } from "../engine/problem.js";
import { sizeOf } from "../engine/table/table.js";
import type { Catalog } from "../engine/types.js";
import { iconButton } from "../ui/controls/icons.js";
import { controlState } from "../ui/controls/parameter.js";
import { playBar } from "../ui/controls/play-bar.js";
import { switchesFor } from "../ui/controls/view-switches.js";
import { exerciseCard } from "../ui/figure/exercise.js";
import { Figure } from "../ui/figure/figure.js";
import { stageMessage } from "../ui/figure/message.js";
import { figureCaption, storyBar } from "../ui/figure/story-bar.js";
import { tileBox } from "../ui/figure/tiles.js";
import { phaseDiagram } from "../ui/phase/diagram.js";
import { wayBackToDiagram } from "../ui/phase/playing.js";
import { figureViews, smallViews, type Tile } from "../views/index.js";
import { isAfterSingleStep } from "../views/view.js";
import { labVisit, wayBackToLesson } from "./authoring/lab-visit.js";
import type { StoryEditor } from "./authoring/story-editor.js";
import { StoryKeeper } from "./authoring/story-keeper.js";
import { curveChoice } from "./curve-choice.js";
import { Disclosure } from "./disclosure.js";
import { groupControls } from "./groups.js";
import { Inquiry } from "./inquiry/inquiry.js";
import { layoutOf } from "./layout.js";
import { notes } from "./notes.js";
import type { Paintings } from "./painting/painting.js";
import { diagramEditor } from "./phase/editor.js";
import { Presentation } from "./presentation.js";
import { selectionSummary } from "./selection.js";
import type { SettingsState } from "./settings.js";
import { setup } from "./setup.js";
import { side } from "./side.js";
import { summaryStrip } from "./summary.js";
import { awaitsTable, choicesAboutTable, pickFile, pickTableOfMap, waitingLink } from "./table/import.js";
import { recutPhoto } from "./table/photo.js";
import type { TableLink } from "./table/table-link.js";

type Dialog = keyof typeof import("./dialogs/index.js");

/**
 * The same breakpoint as in lab.css. On narrower screens the linked views are below the play bar, as they also are when
 * several views are large.
 */
const STACKED = matchMedia("(max-width: 1180px)");

/** The breakpoint of lab.css at which the lab becomes a single column. */
const NARROW = matchMedia("(max-width: 700px)");

/** The controls that use the Space key. During a presentation only a text area does, and Enter presses the others. */
const TAKES_SPACE = "button, input, textarea, select, summary, a";

/** The keys that the switches above the large views set. */
const SWITCH_KEYS = ["layers", "cell", "cell_column", "borders", "color", "color_column"];

export class Lab {
  readonly figure = new Figure();
  readonly disclosure = new Disclosure(this.figure);
  readonly presentation: Presentation;
  /** The most recent link that needs a table which it does not include. */
  tableLink?: TableLink;
  #catalog?: Catalog;
  #settings: SettingsState = { editing: 0 };
  #paintings: Paintings = {};
  /** How the held table was last read and scaled, for when the user returns to it from other data. */
  #choicesAboutTable = "";
  #storyEditor?: StoryEditor;
  #inquiry = new Inquiry(this.figure);
  #storyKeeper = new StoryKeeper(this.figure);
  /** A status message about the file that is being opened. */
  #task = "";
  #noteActions = {
    review: () => this.show("reviewDialog"),
    addTable: () => pickTableOfMap(this),
    recutPhoto: () => recutPhoto(this.figure),
  };

  constructor(
    readonly root: HTMLElement,
    linkTo: (preset: string) => string,
  ) {
    const { figure } = this;
    figure.linkTo = linkTo;
    this.presentation = new Presentation(figure, root);
    figure.listen((event) => {
      if (event === "open") this.#opened();
      if (event === "pick") this.#pick();
      else this.render();
    });
    document.addEventListener("keydown", (event) => this.#shortcut(event));
    for (const breakpoint of [STACKED, NARROW]) breakpoint.addEventListener("change", () => this.render());
    this.render();
  }

  showTask(task: string): void {
    this.#task = task;
    this.render();
  }

  /** Opens a dialog. The dialogs are downloaded on first use, to keep the first page load small. */
  async show(dialog: Dialog): Promise<void> {
    const { figure } = this;
    try {
      const dialogs = await loaded("The dialog", import("./dialogs/index.js"));
      const editStory = () => this.#editStory();
      const showHidden = this.hasAllTools ? undefined : (hidden: Dialog) => this.show(hidden);
      await dialogs[dialog]({
        figure,
        catalog: this.#catalog,
        paintings: this.#paintings,
        editStory,
        chooseRow: this.#inquiry.choose,
        showHidden,
      });
    } catch (thrown) {
      figure.refuse(thrown, () => this.show(dialog));
    }
  }

  actions() {
    const disabled = !this.figure.player.runSet;
    const button = (label: string, dialog: Dialog, kind = "") =>
      html`<button type="button" class=${kind} ?disabled=${disabled} @click=${() => this.show(dialog)}>${label}</button>`;
    const more = this.hasAllTools ? [button("Export", "exportDialog"), button("Embed", "embedDialog")] : nothing;
    return html`<div class="actions">${more}${button("Share", "shareDialog", "primary")}</div>`;
  }

  /** What the lab shows, for the title of the browser's tab. */
  get title(): string {
    const { player } = this.figure;
    if (!player.runSet) return "Lab";
    return String(player.value("title") || player.runSet.runName);
  }

  /** Whether the tools around the stage show. Those who bring a table, a story, an exercise or a diagram need them. */
  get hasAllTools(): boolean {
    const { runSet } = this.figure.player;
    const isAuthored = Boolean(runSet?.description.exercise || runSet?.description.stops.length || this.#storyEditor);
    return (
      this.disclosure.isFull ||
      this.presentation.isOn ||
      isAuthored ||
      labVisit.current !== undefined ||
      Boolean(runSet?.isOnOwnTable || runSet?.description.diagram)
    );
  }

  render(): void {
    const { figure, presentation, disclosure, hasAllTools } = this;
    const { runs } = figure.player;
    // A stop may name only its large view. While a story is edited, the other views stay available for the next stop.
    const spare = this.#storyEditor ? runs.flatMap((run) => [...smallViews(run), ...figureViews(run)]) : [];
    const { ids, large, small, side: place } = layoutOf(runs, disclosure.isFull, spare);
    const settings = [...controlState(figure), this.#catalog, this.#settings, disclosure.state];
    const largeIds = large.map(({ view }) => view.id);
    const switches = hasAllTools || disclosure.shows(...SWITCH_KEYS) ? switchesFor(figure, largeIds) : nothing;
    const showsControl = (control: string) =>
      hasAllTools || control === "play" || control === "timeline" || disclosure.shows(control);
    const runViews = () => html`<div class="views">
          ${large.length ? tileBox(figure, large, true) : nothing}${presentation.secondView(large)}
          ${stageMessage(figure, this.#waysToTheTable())}
        </div>
        ${large.length ? this.#controlsOf(large[0]) : nothing}
        ${storyBar(figure)}${playBar(figure, showsControl, !hasAllTools)}`;
    const editor = diagramEditor(figure);
    const asks = large.length > 0 && !presentation.isOn;
    const search = asks ? this.#inquiry.search.field() : nothing;
    const inquiry = asks ? this.#inquiry.card() : nothing;
    const content = html`
      <section class="stage" aria-label="Stage" tabindex="-1" data-tiles=${large.length}>
        <div class="stage-head">${this.#heading()}<div class="view-tools">${switches}${search}</div>${this.#stageTools(large)}${selectionSummary(figure, () => this.show("rowsDialog"))}</div>
        ${presentation.isOn ? nothing : wayBackToLesson(figure, () => this.show("returnToLesson"))}
        ${figureCaption(figure)}${this.#storyKeeper.reminder()}${notes(figure, this.#task, this.#noteActions)}
        ${wayBackToDiagram(figure)}${phaseDiagram(figure, this.#waysToTheTable()) ?? runViews()}${presentation.sliders()}
        ${exerciseCard(figure)}${presentation.isOn ? nothing : summaryStrip(figure, () => presentation.focusStage())}
      </section>
      ${STACKED.matches || place !== "beside" ? this.#stepNumbers() : nothing}
      ${NARROW.matches ? inquiry : nothing}
      <section class="setup" aria-label="Settings">${NARROW.matches ? nothing : inquiry}${presentation.isOn ? nothing : (this.#storyEditor?.render() ?? guard(settings, () => this.#setup()))}</section>
      <section class="side" aria-label="Linked views">${editor ?? (runs.length && place !== "none" ? side(figure, ids, small, (tile) => this.#controlsOf(tile)) : nothing)}</section>`;
    this.root.classList.toggle("wide", place === "below" && !presentation.isOn);
    this.root.classList.toggle("plain", place === "none" && !presentation.isOn);
    render(content, this.root);
    // On a tablet, the card lies below the picture, and scrolling to the card would hide the picture.
    this.#inquiry.rendered(NARROW.matches || !STACKED.matches);
  }

  /** Returns the controls that belong under a view. */
  #controlsOf({ view, runIndex }: Tile) {
    if (view.id === "groups") return groupControls(this.figure, runIndex, () => this.show("reportDialog"));
    return view.id === "curves" ? curveChoice(this.figure) : nothing;
  }

  async #opened(): Promise<void> {
    const { player } = this.figure;
    // The lecturer changes the task of a lesson's exercise, and does not answer it.
    if (labVisit.current) this.figure.isExerciseAuthor = true;
    this.#settings = { editing: this.#settings.editing };
    this.#paintings.used = player.value("paint")?.toString() ?? this.#paintings.used;
    if (player.runSet?.table) this.#choicesAboutTable = choicesAboutTable(player.runSet.description);
    if (this.#catalog) return;
    this.#catalog = await player.runSet?.presetHandle.host.catalog();
    this.render();
  }

  /** Returns the preset changes that select a data set. */
  #choiceOf(data: string): string {
    const { used } = this.#paintings;
    if (data === OWN_TABLE) return `data=${data}&${this.#choicesAboutTable}`;
    return data === "painting" && used ? `data=${data}&paint=${used}` : `data=${data}`;
  }

  #setup() {
    return setup({
      ...this.#settings,
      figure: this.figure,
      disclosure: this.disclosure,
      catalog: this.#catalog,
      choiceOf: (data) => this.#choiceOf(data),
      update: (changes) => {
        this.#settings = { ...this.#settings, ...changes };
        this.render();
      },
      pickFile: () => pickFile(this),
      paint: () => this.show("paintDialog"),
      editStory: () => this.#editStory(),
    });
  }

  async #editStory(): Promise<void> {
    const close = () => {
      this.#storyEditor = undefined;
      this.render();
    };
    try {
      const { StoryEditor } = await loaded("The story editor", import("./authoring/story-editor.js"));
      this.#storyEditor = new StoryEditor(this.figure, close);
      this.render();
    } catch (thrown) {
      this.figure.refuse(thrown, () => this.#editStory());
    }
  }

  #heading() {
    const { runSet, problem } = this.figure.player;
    if (!runSet) return html`<h1>${problem ? "Topodrape" : "Loading…"}</h1>`;
    const title = this.figure.player.value("title");
    if (title) return html`<h1>${title} <span class="run">${runSet.runName}</span></h1>`;
    return html`<h1>${runSet.methodName} <span>on ${runSet.dataName}</span></h1>`;
  }

  #stageTools(large: Tile[]) {
    const { figure, presentation } = this;
    const { isOn } = presentation;
    if (!this.hasAllTools && !this.disclosure.shows("theme")) return nothing;
    const other = figure.viewState.palette.name === "dark" ? "light" : "dark";
    return html`<div class="stage-tools">
      ${presentation.tools(large)}
      ${iconButton("theme", `Use the ${other} theme`, () => figure.change(`theme=${other}`))}
      ${iconButton(isOn ? "close" : "present", isOn ? "Stop presenting" : "Present", () => presentation.turn(!isOn))}
    </div>`;
  }

  /** Shows the numbers of a single step a second time, next to the button that took the step. */
  #stepNumbers() {
    const { figure } = this;
    const [run] = figure.player.runs;
    if (this.presentation.isOn || !run || !isAfterSingleStep({ run, viewState: figure.viewState })) return nothing;
    return html`<topodrape-rule class="step-numbers" .figure=${figure}></topodrape-rule>`;
  }

  /** Returns the buttons that help with a refusal that concerns the user's table. */
  #waysToTheTable() {
    const { player } = this.figure;
    const { refused, table: held } = player;
    const button = (label: string, act: () => unknown) => html`<button type="button" @click=${act}>${label}</button>`;
    if (refused && awaitsTable(refused)) {
      const useHeld = () => held && waitingLink(this)?.openTable(held);
      return [button("Choose the file", () => pickFile(this)), held ? button(`Use ${held.name}`, useHeld) : nothing];
    }
    const canReview = refused?.isForOwnTable && !refused.map && refused.table && sizeOf(refused.table.content) > 0;
    return [
      canReview ? button("Review columns", () => this.show("reviewRefusedDialog")) : nothing,
      this.tableLink?.isWaiting ? button("Choose the file", () => pickFile(this)) : nothing,
    ];
  }

  /** A click on a unit lists its rows, and a click on a point lists the point's nearest rows. */
  #pick(): void {
    const run = this.figure.player.runs[this.figure.focused];
    const { unit, point } = this.figure.viewState.focus ?? {};
    if (!run?.scene.has_rows || run.scene.moves) return;
    this.figure.setViewState({ chosenRow: point });
    if (run.scene.is_table && run.frame.centers && unit !== undefined) this.show("rowsDialog");
  }

  #shortcut(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    const taken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
    if (taken || this.root.hidden || target.closest("dialog")) return;
    if (event.key === "Escape") this.presentation.turn(false);
    this.figure.story.takeKey(event);
    if (event.key !== " " || target.closest(this.presentation.isOn ? "textarea" : TAKES_SPACE)) return;
    if (this.presentation.isOn) this.presentation.focusStage();
    event.preventDefault();
    this.figure.player.togglePlay();
  }
}
