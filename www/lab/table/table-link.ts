import type { Player } from "../../engine/playback/player.js";
import type { RunGroup } from "../../engine/playback/run-set.js";
import type { Problem } from "../../engine/types.js";

/**
 * A link to a run on the sender's table, which the link does not include. The link's settings are kept until the user
 * opens the right file, however many wrong files come first.
 */
export class TableLink {
  /**
   * The problem or the runs that the link, or the last file tried for it, led to. The link expires once neither is
   * current.
   */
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

  /** Records the outcome of trying a file for this link. */
  noteResult(): void {
    this.#problem = this.player.problem;
    if (!this.#problem) this.#group = this.player.group;
  }
}
