import { proxy } from "comlink";
import { bundledTable } from "./assets.js";
import type { Progress } from "./core.js";
import { type Handle, Member, newHandle } from "./member.js";
import type { RemoteStation } from "./pool.js";
import type { Table } from "./table.js";
import type { Description } from "./types.js";

/** The runs of one preset: the preset's own, or those of its comparison or sweep. */
export class Cast {
  /** The run of the whole preset, which takes the changes. It is `members[0]` unless it has relatives. */
  head!: Handle;
  description!: Description;
  members: Member[] = [];
  /** The user's own table, if the runs are on it. */
  table?: Table;
  #handles: Handle[] = [];
  #closed = false;

  constructor(private onClose?: () => void) {}

  /** `stationAt(n)` is where the nth run goes. */
  async open(
    preset: string,
    own: Table | undefined,
    stationAt: (at: number) => Promise<RemoteStation>,
    progress: Progress,
  ) {
    const data = await (await stationAt(0)).dataOf(preset);
    const text = await bundledTable(data);
    this.table = data === "table" ? own : undefined;
    const table = text ? { id: data, name: data, blob: new Blob([text]) } : this.table;
    const open = async (preset: string, at: number): Promise<[Handle, Description]> => {
      const handle = newHandle(await stationAt(at));
      if (this.#closed) throw new Error("Canceled.");
      this.#handles.push(handle);
      return [handle, await handle.station.open(handle.id, preset, table, table && proxy(progress))];
    };
    const watch = async ([handle, description]: [Handle, Description], label = "", prefix = "") =>
      new Member(handle, label, prefix, description, ...(await handle.station.watch(handle.id)));

    [this.head, this.description] = await open(preset, 0);
    // Each worker reads its own copy of a table, so the runs on a large one share a worker.
    const spread = (table?.blob.size ?? 0) < 5e6;
    const relatives = this.description.relatives.map(async ({ preset, label, prefix }, at) =>
      watch(await open(preset, spread ? at : 0), label, prefix),
    );
    this.members = await Promise.all(relatives.length ? relatives : [watch([this.head, this.description])]);
  }

  /** Applies changes that the runs can take as they are. Otherwise gives the preset to open instead. */
  async change(changes: string): Promise<string | undefined> {
    const preset = await this.head.station.change(this.head.id, changes);
    if (preset) return preset;
    for (const { handle } of this.members) if (handle !== this.head) await handle.station.change(handle.id, changes);
    return undefined;
  }

  /** Reads the descriptions and frames again, after a change or an edit. */
  async reread(): Promise<void> {
    const describe = ({ station, id }: Handle) => station.describe(id);
    for (const member of this.members) {
      member.description = await describe(member.handle);
      await member.advance(member.frame.step + Number(member.frame.busy !== null));
    }
    this.description = await describe(this.head);
  }

  close(): void {
    this.#closed = true;
    for (const { station, id } of this.#handles) station.close(id);
    this.onClose?.();
  }
}
