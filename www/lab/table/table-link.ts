import type { Player } from "../../engine/playback/player.js";
import type { RunSet } from "../../engine/playback/run-set.js";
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
  #runSet?: RunSet;

  constructor(
    readonly preset: string,
    private player: Player,
  ) {
    this.#problem = player.problem;
  }

  get isWaiting(): boolean {
    const { problem, runSet } = this.player;
    return (problem !== undefined && problem === this.#problem) || (runSet !== undefined && runSet === this.#runSet);
  }

  /** Records the outcome of trying a file for this link. */
  noteResult(): void {
    this.#problem = this.player.problem;
    if (!this.#problem) this.#runSet = this.player.runSet;
  }
}
