import { PICTURE_ROLES } from "../../engine/constants.js";
import type { Player } from "../../engine/playback/player.js";
import type { RunSet } from "../../engine/playback/run-set.js";
import type { Table } from "../../engine/table/table.js";
import type { Format, Problem, SenderFile } from "../../engine/types.js";
import { tableOf } from "./files.js";
import { photoTable } from "./photo.js";

/**
 * A link to a run on the sender's file, which the link does not include. The link waits until that file is opened,
 * however many other files come first. Its choices about reading apply to the sender's file alone.
 */
export class TableLink {
  /** The problem or the runs that the link, or the last file tried for it, led to. */
  #problem?: Problem;
  #runSet?: RunSet;
  #isFulfilled = false;

  constructor(
    private preset: string,
    private player: Player,
  ) {
    this.#problem = player.problem;
  }

  /** The link also expires when the user moves on to another run. */
  get isWaiting(): boolean {
    const { problem, runSet } = this.player;
    const isCurrent = (problem && problem === this.#problem) || (runSet && runSet === this.#runSet);
    return Boolean(isCurrent) && !this.#isFulfilled;
  }

  async isForPhoto(): Promise<boolean> {
    const host = await this.player.host();
    return (await host.valueIn(this.preset, "columns")) === PICTURE_ROLES;
  }

  async openPhoto(file: File): Promise<void> {
    const { piece_side } = await this.#sender();
    const table = await photoTable(file, piece_side || 1);
    const opened = await this.player.open(this.preset, { table });
    this.#isFulfilled = opened && !this.player.runSet?.description.file_warning;
  }

  async openFile(file: File, format: Format): Promise<void> {
    // Another workbook may lack the sender's sheet.
    const likeSenders = await tableOf(file, format, await this.#sender()).catch(() => undefined);
    if (likeSenders && (await this.#isSenders(likeSenders))) await this.#openSenders(likeSenders);
    else await this.#openOther(await tableOf(file, format));
  }

  /** Opens the link on a table that the page already holds. */
  async openTable(table: Table): Promise<void> {
    if (await this.#isSenders(table)) await this.#openSenders(table);
    else await this.#openOther(table);
    this.noteResult();
  }

  /** Records the outcome of trying a file for this link. */
  noteResult(): void {
    this.#problem = this.player.problem;
    if (!this.#problem) this.#runSet = this.player.runSet;
  }

  async #openSenders(table: Table): Promise<void> {
    if (!(await this.player.open(this.preset, { table }))) return;
    const host = await this.player.host();
    this.#isFulfilled = Boolean((await this.#sender()).fingerprint);
    // Without a fingerprint, the file may have been the wrong one, so the method's settings wait for another try.
    this.preset = await host.forAnotherFile(this.preset);
  }

  async #openOther(table: Table): Promise<void> {
    const host = await this.player.host();
    await this.player.open(await host.forAnotherFile(this.preset), { table });
  }

  async #sender(): Promise<SenderFile> {
    const host = await this.player.host();
    return host.senderFile(this.preset);
  }

  /** A typed preset or an older link has no fingerprint, so the first table that opens counts as the sender's. */
  async #isSenders(table: Table): Promise<boolean> {
    const host = await this.player.host();
    const { fingerprint } = await this.#sender();
    return !fingerprint || fingerprint === (await host.fingerprintOf(table));
  }
}
