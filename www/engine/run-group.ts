import { proxy } from "comlink";
import { bundledTable } from "./assets.js";
import type { Progress } from "./jobs.js";
import { LiveRun, newHandle, type RunHandle } from "./live-run.js";
import type { RemoteHost } from "./pool.js";
import type { Table } from "./table.js";
import type { Description } from "./types.js";

/** The runs of one preset: the preset's own, or those of its comparison or sweep. */
export class RunGroup {
  /** The run of the whole preset, which takes the changes. It is `runs[0]` unless the group has several. */
  presetHandle!: RunHandle;
  description!: Description;
  runs: LiveRun[] = [];
  /** The user's own table, if the runs are on it. */
  table?: Table;
  #handles: RunHandle[] = [];
  #closed = false;

  /** `hostAt(n)` is where the nth run goes. */
  async open(preset: string, own: Table | undefined, hostAt: (at: number) => Promise<RemoteHost>, progress: Progress) {
    const data = await (await hostAt(0)).dataOf(preset);
    const text = await bundledTable(data);
    this.table = data === "table" ? own : undefined;
    const table = text ? { id: data, name: data, blob: new Blob([text]) } : this.table;
    const open = async (preset: string, at: number): Promise<[RunHandle, Description]> => {
      const handle = newHandle(await hostAt(at));
      if (this.#closed) throw new Error("Canceled.");
      this.#handles.push(handle);
      return [handle, await handle.host.open(handle.id, preset, table, table && proxy(progress))];
    };
    const watch = async ([handle, description]: [RunHandle, Description], label = "", prefix = "") =>
      new LiveRun(handle, label, prefix, description, ...(await handle.host.watch(handle.id)));

    [this.presetHandle, this.description] = await open(preset, 0);
    // Each worker reads its own copy of a table, so the runs on a large one share a worker.
    const spread = (table?.blob.size ?? 0) < 5e6;
    const several = this.description.relatives.map(async ({ preset, label, prefix }, at) =>
      watch(await open(preset, spread ? at : 0), label, prefix),
    );
    this.runs = await Promise.all(several.length ? several : [watch([this.presetHandle, this.description])]);
  }

  /** Applies changes that the runs can take as they are. Otherwise gives the preset to open instead. */
  async change(changes: string): Promise<string | undefined> {
    const preset = await this.presetHandle.host.change(this.presetHandle.id, changes);
    if (preset) return preset;
    for (const { handle } of this.runs) if (handle !== this.presetHandle) await handle.host.change(handle.id, changes);
    return undefined;
  }

  /** Reads the descriptions and frames again, after a change or an edit. */
  async reread(): Promise<void> {
    const describe = ({ host, id }: RunHandle) => host.describe(id);
    for (const run of this.runs) {
      run.description = await describe(run.handle);
      await run.advance(run.frame.step + Number(run.frame.busy !== null));
    }
    this.description = await describe(this.presetHandle);
  }

  close(): void {
    this.#closed = true;
    for (const { host, id } of this.#handles) host.close(id);
  }
}
