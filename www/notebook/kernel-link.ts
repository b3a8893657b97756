// Keeps a figure and its Python object in step.

import type { TopodrapeFigure } from "../element.js";
import type { LiveRun } from "../engine/playback/live-run.js";
import type { Outcome } from "../engine/types.js";
import type { Figure, FigureEvent } from "../ui/figure/figure.js";
import { selectedPoints } from "../views/selection.js";
import type { Selection } from "../views/view.js";
import type { Model, Report } from "./protocol.js";

/** The time for which changes are gathered into one report, at rest and while the run moves. */
const RESTING_MS = 50;
const MOVING_MS = 1000;
/** Jupyter's server closes a connection that sends it more than 10 MB at once. */
const MOST_RESULT_CHARACTERS = 8e6;

/** The last preset that a view of each figure has reported. Its other views must not take that for Python's order. */
const reportedPresets = new Map<string, string>();

export class KernelLink {
  #timer?: ReturnType<typeof setTimeout>;
  /** Whether Python has set a preset that has neither opened nor been refused yet. */
  #isAwaitingPreset = false;
  /** Counts the changes to the run, so that an answer about an earlier state is dropped. */
  #version = 0;
  #resultVersion?: number;
  #reportedSelection?: { selection?: Selection; version: number };

  constructor(
    private model: Model,
    private element: TopodrapeFigure,
    private figure: Figure,
    signal: AbortSignal,
  ) {
    const takePreset = () => this.#takePreset();
    model.on("change:preset", takePreset);
    const stopListening = figure.listen((event) => this.#onEvent(event));
    signal.addEventListener("abort", () => {
      model.off("change:preset", takePreset);
      stopListening();
      clearTimeout(this.#timer);
    });
  }

  #takePreset(): void {
    const id = this.model.get("_figure_id");
    const preset = this.model.get("preset");
    if (preset === reportedPresets.get(id)) return;
    reportedPresets.delete(id);
    this.#isAwaitingPreset = true;
    this.element.preset = preset;
  }

  #onEvent(event: FigureEvent): void {
    const isSettled = event === "open" || event === "problem";
    if (isSettled) this.#isAwaitingPreset = false;
    if (isSettled) this.#reportedSelection = undefined;
    if (isSettled || event === "change" || event === "frame") this.#version++;
    const isNewSelection = event === "view" && this.#reportedSelection?.selection !== this.figure.viewState.selection;
    if (event === "answer" || event === "pick" || (event === "view" && !isNewSelection)) return;
    const waitsLong = this.figure.player.moving && !isSettled && !isNewSelection;
    if (waitsLong && this.#timer) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#report(), waitsLong ? MOVING_MS : RESTING_MS);
  }

  #report(): void {
    this.#timer = undefined;
    const { runSet, moving } = this.figure.player;
    if (!runSet) return;
    const needsResult = this.#resultVersion !== this.#version;
    this.#send({ preset: this.element.preset, step: this.element.step, ...(needsResult && { result: null }) });
    // The questions fail if their run is replaced, and the new run then gives its own report.
    this.#reportSelection().catch(() => undefined);
    if (needsResult && !moving) this.#reportResult().catch(() => undefined);
  }

  /** The rows of selected units change as the map learns, so they are found again when the run comes to rest. */
  async #reportSelection(): Promise<void> {
    const { player, viewState, selectedIn } = this.figure;
    const { selection } = viewState;
    const last = this.#reportedSelection;
    if (last && last.selection === selection && (player.moving || last.version === this.#version)) return;
    const asked = { selection, version: this.#version };
    this.#reportedSelection = asked;
    const rows = selection ? await this.#rowsOf(player.runs[selectedIn], selection) : [];
    if (this.#reportedSelection === asked) this.#send({ selection: rows });
  }

  async #rowsOf(run: LiveRun, selection: Selection): Promise<number[]> {
    const winners = selection.units && (await run.handle.host.ask(run.handle.id, { kind: "winners" }));
    const answers = winners?.kind === "winners" ? { winners } : {};
    const points = Uint32Array.from(selectedPoints({ ...run, answers }, selection) ?? []);
    const rows = points.map((point) => run.scene.table_rows[point]);
    return [...rows.sort()];
  }

  async #reportResult(): Promise<void> {
    const version = this.#version;
    this.#resultVersion = version;
    const result = await this.element.result();
    if (version === this.#version) this.#send({ result: withinLimit(result) });
  }

  #send(report: Partial<Report>): void {
    if (this.#isAwaitingPreset) return;
    if (report.preset) reportedPresets.set(this.model.get("_figure_id"), report.preset);
    const names = Object.keys(report) as (keyof Report)[];
    const changed = names.filter((name) => JSON.stringify(report[name]) !== JSON.stringify(this.model.get(name)));
    for (const name of changed) this.model.set(name, report[name]);
    if (changed.length) this.model.save_changes();
  }
}

function withinLimit(result: Outcome): Outcome {
  const { preset, step, measures } = result;
  return JSON.stringify(result).length <= MOST_RESULT_CHARACTERS ? result : { preset, step, measures };
}
