import { proxy } from "comlink";
import { OWN_TABLE } from "../constants.js";
import { bundledTableForHost } from "../host/assets.js";
import type { Progress } from "../host/jobs.js";
import { closeAt, newId, type RemoteHost } from "../host/pool.js";
import { carriedTable, sizeOf, type Table } from "../table/table.js";
import type { Description } from "../types.js";
import { LiveRun, type RunHandle } from "./live-run.js";
import { nameRows } from "./table-rows.js";

/** The files that a run needs in addition to its preset. */
export interface RunFiles {
  /** The user's own table, for a preset with `data=table`. */
  table?: Table;
  /** A saved map, with its table taken out, to open instead of a new run. */
  map?: Blob;
}

export interface OpenRequest extends RunFiles {
  preset: string;
}

export interface OpenOptions {
  /** Aborting this signal closes the runs, whether or not they have finished opening. */
  signal: AbortSignal;
  progress: Progress;
}

interface OpenedRun {
  handle: RunHandle;
  description: Description;
}

/** Each worker reads its own copy of a table. Runs on a table larger than this therefore share one worker. */
export const MOST_BYTES_TO_COPY = 5e6;

/** The runs of one preset: a single run, or all the runs of a comparison or a sweep. */
export class RunSet {
  private constructor(
    /** The run of the whole preset, which receives the changes. For a single run, this is the handle of `runs[0]`. */
    readonly presetHandle: RunHandle,
    public description: Description,
    readonly runs: LiveRun[],
    /** The user's own table, if the runs use it. */
    readonly table: Table | undefined,
    /** The saved map that the run was opened from, if any. */
    readonly map: Blob | undefined,
  ) {}

  /** Opens all runs of a preset. `hostAt(n)` returns the host for run number n. */
  static async open(
    request: OpenRequest,
    { signal, progress }: OpenOptions,
    hostAt: (at: number) => Promise<RemoteHost>,
  ): Promise<RunSet> {
    const firstHost = await hostAt(0);
    const data = await firstHost.dataOf(request.preset);
    const bundled = await bundledTableForHost(data);
    const inLink = data === OWN_TABLE && (await firstHost.valueIn(request.preset, "table"));
    const content = request.table?.content;
    const isNewText = inLink && (content?.kind !== "text" || content.text !== inLink);
    const given = isNewText ? carriedTable({ kind: "text", text: inLink }) : request.table;
    const ownTable = data === OWN_TABLE ? given : undefined;
    const table = bundled ?? ownTable;

    const openRun = async (preset: string, at: number): Promise<OpenedRun> => {
      // Check first, so that a player that has been closed does not acquire a new host.
      signal.throwIfAborted();
      const host = await hostAt(at);
      signal.throwIfAborted();
      const id = newId();
      signal.addEventListener("abort", () => closeAt(host, id));
      const description = request.map
        ? await host.openMap(id, request.map, table, proxy(progress))
        : await host.open(id, preset, table, table && proxy(progress));
      return { handle: { host, id }, description };
    };

    const whole = await openRun(request.preset, 0);
    await firstHost.checkMemory(whole.handle.id);
    const spread = !ownTable || sizeOf(ownTable.content) < MOST_BYTES_TO_COPY;
    const listed = whole.description.runs;
    const several = listed.map(async ({ preset, label, prefix }, at) =>
      watch(await openRun(preset, spread ? at : 0), label, prefix, listed.length),
    );
    const runs = await Promise.all(several.length ? several : [watch(whole, "", "", 1)]);
    if (ownTable) for (const run of runs) nameRows(run, ownTable);
    return new RunSet(whole.handle, whole.description, runs, ownTable, request.map);
  }

  /** The name of the user's file, or of the built-in data set. */
  get dataName(): string {
    return this.table?.name ?? this.description.data_name;
  }

  /** The name of the method if all runs use the same one, and otherwise the number of runs. */
  get methodName(): string {
    const names = new Set(this.runs.map(({ description }) => description.name));
    if (names.size > 1 && this.description.diagram) return this.description.diagram.panels.join(" and ");
    return names.size > 1 ? `${this.runs.length} runs` : [...names][0];
  }

  /** Names the method and the data, for a figure that has no title. */
  get runName(): string {
    return `${this.methodName} on ${this.dataName}`;
  }

  /** Whether the data is the user's own table. This is also true of a map that was saved without that table. */
  get isOnOwnTable(): boolean {
    return this.description.data === OWN_TABLE;
  }

  /** Applies changes to the open runs. If the changes need new runs instead, returns the preset to open. */
  async change(changes: string): Promise<string | undefined> {
    const { host, id } = this.presetHandle;
    const preset = await host.change(id, changes);
    if (preset) return preset;
    const before = this.description.runs;
    const { runs: after } = await host.describe(id);
    for (const [at, { preset }] of after.entries()) {
      // A compared run that has its own value for a key keeps that value, and its preset stays the same.
      const { handle } = this.runs[at];
      if (preset !== before[at].preset) await handle.host.amend(handle.id, preset);
    }
    return undefined;
  }

  drag(unit: number, x: number, y: number): Promise<void> {
    const { host, id } = this.presetHandle;
    return host.drag(id, unit, x, y);
  }

  pointAt(x: number, y: number): Promise<void> {
    const { host, id } = this.presetHandle;
    return host.pointAt(id, x, y);
  }

  placeSample(x: number, y: number): Promise<void> {
    const { host, id } = this.presetHandle;
    return host.placeSample(id, x, y);
  }

  trainOn(steps: number): Promise<void> {
    const { host, id } = this.presetHandle;
    return host.trainOn(id, steps);
  }

  presetWith(changes: string): Promise<string> {
    const { host, id } = this.presetHandle;
    return host.presetWith(id, changes);
  }

  linkWith(changes: string): Promise<string> {
    const { host, id } = this.presetHandle;
    return host.linkWith(id, changes);
  }

  /** Fetches the descriptions and frames again, after a change or an edit. */
  async reread(): Promise<void> {
    const describe = ({ host, id }: RunHandle) => host.describe(id);
    for (const run of this.runs) {
      run.description = await describe(run.handle);
      const { step, busy } = run.frame;
      await run.advance(busy ? step + 1 : step);
    }
    this.description = await describe(this.presetHandle);
  }
}

async function watch(
  { handle, description }: OpenedRun,
  label: string,
  prefix: string,
  among: number,
): Promise<LiveRun> {
  const [scene, frame] = await handle.host.watch(handle.id, among);
  return new LiveRun(handle, label, prefix, description, scene, frame);
}
