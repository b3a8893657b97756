// A figure without a play bar can still move by itself, and its reader must be able to stop it (WCAG 2.2.2).

import { html, nothing } from "lit";
import type { Figure } from "../figure/figure.js";
import { iconButton } from "./icons.js";

/** A small button in a corner of the picture. It shows only while the run plays, or is paused by this button. */
export class PauseButton {
  #hasPaused = false;

  constructor(private figure: Figure) {}

  render() {
    const { player } = this.figure;
    if (player.playing || player.finished || (!player.moving && this.#hasReachedStop)) this.#hasPaused = false;
    if (!player.playing && !this.#hasPaused) return nothing;
    const button = player.playing
      ? iconButton("pause", "Pause", () => this.#pause())
      : iconButton("play", "Play", () => this.#resume());
    return html`<div class="corner">${button}</div>`;
  }

  get #hasReachedStop(): boolean {
    const { player, story } = this.figure;
    return player.step === story.stops[story.index]?.step;
  }

  async #pause(): Promise<void> {
    this.#hasPaused = true;
    await this.figure.player.pause();
  }

  /** In a story, the run goes on only as far as the current stop. */
  #resume(): void {
    const { player, story } = this.figure;
    const stop = story.stops.at(story.index);
    if (stop && stop.step > player.step) player.playTo(stop.step, stop.shows_move);
    else player.play();
  }
}
