import type { Player } from "../../engine/playback/player.js";
import type { RunGroup } from "../../engine/playback/run-set.js";
import type { Problem } from "../../engine/types.js";

/** A link to a run on the sender's table. Its settings wait for the right file, through any number of wrong ones. */
export class TableLink {
  /** What the link, or the last file for it, led to. The link lapses once the user has moved on from both. */
  #problem?: Problem;
  #group?: RunGroup;

  constructor(
    readonly preset: string,
    private player: Player,
  ) {
    this.#problem = player.problem;
  }

  get isWaiting(): boolean {
    const { problem, group } = this.player;
    return (problem !== undefined && problem === this.#problem) || (group !== undefined && group === this.#group);
  }

  /** After a file was tried for it. */
  noteResult(): void {
    this.#problem = this.player.problem;
    if (!this.#problem) this.#group = this.player.group;
  }
}
