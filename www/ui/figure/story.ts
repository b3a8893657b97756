// Takes a player from one stop of its story to another.

import type { Player } from "../../engine/playback/player.js";
import type { Stop } from "../../engine/types.js";

const TURNS: Record<string, number> = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

export class Story {
  /** Of the stop on show, from 0. It changes at once, while the preset and the run follow. */
  #index = 0;

  constructor(
    private player: Player,
    /** Hears that a stop's display keys are in place. */
    private show: (stop: Stop) => void,
  ) {}

  get stops(): Stop[] {
    return this.player.group?.description.stops ?? [];
  }

  get index(): number {
    return Math.max(Math.min(this.#index, this.stops.length - 1), 0);
  }

  /** A run that rests at a stop shows the marks of its last step only if the stop speaks of them. */
  get hidesMove(): boolean {
    const stop: Stop | undefined = this.stops[this.index];
    return stop?.step === this.player.step && !stop.shows_move;
  }

  /** For a run that has just opened. One that was shared at a step stays there. */
  begin(): void {
    this.#index = Number(this.player.value("stop") || 1) - 1;
    if (!this.stops.length) return;
    if (this.player.value("at")) this.show(this.stops[this.index]);
    else this.go(this.index);
  }

  async go(index: number): Promise<void> {
    const { player } = this;
    const { group } = player;
    const stop = this.stops[index];
    this.#index = index;
    await player.change(`stop=${index + 1}&${stop.changes}`);
    if (group !== player.group || index !== this.#index) return;
    this.show(stop);
    player.playTo(stop.step);
  }

  /** Goes on or back for an arrow key or a clicker. At the story's ends it leaves the key to others. */
  takeKey(event: KeyboardEvent): void {
    const { key, defaultPrevented, altKey, ctrlKey, metaKey, shiftKey } = event;
    const control = event.composedPath()[0] as Element;
    const isForControl = control.matches?.(key.startsWith("Arrow") ? "input, select, textarea" : "textarea");
    const index = this.index + TURNS[key];
    if (defaultPrevented || altKey || ctrlKey || metaKey || shiftKey || isForControl || !this.stops[index]) return;
    event.preventDefault();
    this.go(index);
  }
}
