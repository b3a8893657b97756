// Moves a player from one stop of a story to another.

import type { Player } from "../../engine/playback/player.js";
import type { Stop } from "../../engine/types.js";

const TURNS: Record<string, number> = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

export class Story {
  /** The index of the current stop, from 0. It changes immediately, and the preset and the run catch up afterward. */
  #index = 0;
  /** The latest move to a stop. */
  #move?: Promise<void>;
  /** Whether a call of `go` is still under way. */
  #isGoing = false;
  /** The preset of the run when the current stop was shown. */
  shownPreset?: string;

  constructor(
    private player: Player,
    /** Called once the display keys of a stop have been applied. */
    private show: (stop: Stop) => void,
  ) {}

  get stops(): Stop[] {
    return this.player.runSet?.description.stops ?? [];
  }

  get index(): number {
    return Math.max(Math.min(this.#index, this.stops.length - 1), 0);
  }

  /** Whether to hide the marks of the last step. At a stop they show only if the stop asks for them with `move`. */
  get hidesMove(): boolean {
    const stop: Stop | undefined = this.stops[this.index];
    return stop?.step === this.player.step && !stop.shows_move;
  }

  /**
   * Starts the story of a run that has just opened. If the link names a step with `at`, the run stays at that step. A run
   * that a reader's change has opened keeps the reader's settings.
   */
  begin(): void {
    const { player } = this;
    const openedIndex = Number(player.value("stop") || 1) - 1;
    const chosen: Stop | undefined = this.stops[this.#index];
    // The reader chose another stop while the run was opening, and that choice is newer than the run's preset.
    if (this.#isGoing && chosen && this.#index !== openedIndex) {
      this.#move = this.#moveTo(this.#index, chosen.changes);
      return;
    }
    this.#index = openedIndex;
    const stop: Stop | undefined = this.stops[this.index];
    if (!stop) return;
    if (player.isAsAuthored) this.shownPreset = player.runSet?.description.preset;
    if (player.value("at")) this.show(stop);
    else this.#move = this.#moveTo(this.index, player.isAsAuthored ? stop.changes : stop.display_changes);
  }

  /** Goes to a stop, and resolves once the run is on its way to the stop's step. */
  async go(index: number): Promise<void> {
    this.#move = this.#moveTo(index, this.stops[index].changes);
    this.#isGoing = true;
    let awaited: Promise<void> | undefined;
    // Settings that need a new run lead to `begin`, which makes a second move.
    while (awaited !== this.#move) {
      awaited = this.#move;
      await awaited;
    }
    this.#isGoing = false;
    this.shownPreset = this.player.runSet?.description.preset;
  }

  async #moveTo(index: number, changes: string): Promise<void> {
    const { player } = this;
    const { runSet } = player;
    const stop = this.stops[index];
    this.#index = index;
    await player.change(`stop=${index + 1}&${changes}`);
    if (runSet !== player.runSet || index !== this.#index) return;
    this.show(stop);
    player.playTo(stop.step, stop.shows_move);
  }

  /**
   * Goes to the next or previous stop on an arrow key or a clicker's key. Past either end of the story, the key is left
   * for the page to handle.
   */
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
