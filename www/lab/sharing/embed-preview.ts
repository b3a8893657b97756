// The preview in the Embed dialog. It is opened from the preset that the embed code hands out, so that both show the
// same run. What the author changes in the preview goes into that preset, and the preview then opens again.

import "../../element.js";
import type { Player } from "../../engine/playback/player.js";
import { type Figure, type FigureEvent, figureOfElement } from "../../ui/figure/figure.js";

/** The preview opens again only after this pause, so that it does not interrupt the drag of a slider. */
const SETTLING_MS = 300;

export interface PreviewOwner {
  /** Returns the dialog's choices as preset changes. */
  choices(): string;
  onPreset(preset: string): void;
  onPause(step: number): void;
}

export class EmbedPreview {
  readonly element = document.createElement("topodrape-figure");
  #player: Player;
  /** Counts the requests for a preset, so that only the latest answer is used. */
  #requests = 0;
  #reopening?: number;
  /** Whether the run that opens next comes from the handed-out preset, and not from a control in the preview. */
  #isOpeningPreset = false;
  /** Whether the next preset is made from the lab's run, and not from the preview's. */
  #followsLab = true;

  constructor(
    private lab: Player,
    private owner: PreviewOwner,
    closed: AbortSignal,
  ) {
    const figure = figureOfElement.get(this.element) as Figure;
    this.#player = figure.player;
    // The author's own stored answer to an exercise must not become the values that students start from.
    figure.isExerciseAuthor = true;
    closed.addEventListener(
      "abort",
      figure.listen((event) => this.#onEvent(event)),
    );
  }

  /** Works out the preset to hand out, and opens the preview from it after `delayMs`. */
  async refresh(delayMs = 0): Promise<void> {
    const preset = await this.#handOut();
    if (preset === undefined) return;
    clearTimeout(this.#reopening);
    if (delayMs) this.#reopening = window.setTimeout(() => this.#open(preset), delayMs);
    else this.#open(preset);
  }

  /** Makes the next preset start from the lab's run, since the preview may lack its story or its exercise. */
  startOver(): void {
    this.#followsLab = true;
  }

  #open(preset: string): void {
    this.#isOpeningPreset = true;
    this.element.preset = preset;
  }

  async #handOut(): Promise<string | undefined> {
    const request = ++this.#requests;
    const { runSet } = this.#player;
    const choices = this.owner.choices();
    try {
      const preset = await (runSet && !this.#followsLab
        ? this.#player.linkAsTuned(choices)
        : this.lab.runSet?.linkWith(choices));
      if (preset === undefined || request !== this.#requests) return undefined;
      this.owner.onPreset(preset);
      return preset;
    } catch (thrown) {
      if (runSet === this.#player.runSet) throw thrown;
      // The preview's run was replaced before it could answer.
      return request === this.#requests ? this.#handOut() : undefined;
    }
  }

  #onEvent(event: FigureEvent): void {
    const player = this.#player;
    // Reset has to undo a drag in the preview, although that drag is already part of the preset.
    if (event === "open" && player.authoredEdits) player.authoredEdits = this.lab.runSet?.description.edits_text ?? "";
    if (event === "open" || (event === "change" && player.lastChange)) this.#followsLab = false;
    if (event === "open" && this.#isOpeningPreset) this.#isOpeningPreset = false;
    else if (event === "open") this.refresh(SETTLING_MS);
    if (event !== "change") return;
    const pausedAt = Number(player.value("at"));
    // Going through a story changes nothing for readers, who start at its first stop.
    if (player.lastChange?.startsWith("stop")) return;
    if (player.lastChange) this.refresh(SETTLING_MS);
    else if (pausedAt && !player.value("stops")) {
      this.owner.onPause(pausedAt);
      this.#handOut();
    }
  }
}
