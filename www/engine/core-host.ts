// The core behind plain data. One host lives in each worker, and holds any number of runs.

import { type Progress, runInSlices, withFloatArrays } from "./jobs.js";
import { problem } from "./problem.js";
import { type Table, textOf } from "./table.js";
import type * as types from "./types.js";
import * as core from "./wasm/topodrape.js";

/** Names a run, or a job that can be canceled. The caller picks it. */
type Id = number;

export class CoreHost {
  #runs = new Map<Id, core.Run>();
  #wanted = new Set<Id>();
  /** The last table, so that changing a parameter does not read it again. */
  #source?: { id?: string; source: core.Source };

  start(module: WebAssembly.Module): Promise<void> {
    return core.default({ module_or_path: module }).then(() => undefined);
  }

  catalog = (): types.Catalog => core.catalog();
  freshSeed = (): number => core.fresh_seed();
  dataOf = (preset: string): string => core.data_of(preset);
  changed = (preset: string, changes: string): string => core.changed(preset, changes);
  identify = (name: string, head: Uint8Array, size: number): types.Format => core.identify(name, head, size);
  table1Rows = (): types.Table1Row[] => core.table1_rows();

  table1Score(id: Id, row: number, seed: number): Promise<types.Table1Score> {
    this.#wanted.add(id);
    return this.#work(id, core.table1_score(row, seed));
  }

  async preview(id: Id, preset: string, table: Table, progress?: Progress) {
    this.#wanted.add(id);
    const job = await this.#onSource(table, (source) => source.preview(preset));
    return this.#work<[types.Preview, types.Problem | null]>(id, job, progress);
  }

  async open(id: Id, preset: string, table?: Table, progress?: Progress): Promise<types.Description> {
    this.#wanted.add(id);
    const job = await this.#onSource(table, (source) => source.open(preset));
    const run = await this.#work<core.Run>(id, job, progress);
    this.#runs.set(id, run);
    return run.describe();
  }

  /** Frees a run, or cancels a job. */
  close(id: Id): void {
    this.#wanted.delete(id);
    this.#runs.get(id)?.free();
    this.#runs.delete(id);
  }

  /** Begins to keep curves and a timeline. */
  async watch(id: Id): Promise<[types.Scene, types.Frame]> {
    this.#run(id).watch();
    const scene = await this.#work(id, this.#run(id).scene());
    const { frame } = this.advance(id, 0, 0);
    return [withFloatArrays(scene), frame];
  }

  /** Works toward step `target` for about `milliseconds`. */
  advance(id: Id, target: number, milliseconds: number): { frame: types.Frame; arrived: boolean } {
    const run = this.#run(id);
    const deadline = performance.now() + milliseconds;
    let arrived = run.advance(target);
    while (!arrived && performance.now() < deadline) arrived = run.advance(target);
    return { frame: withFloatArrays(run.frame()), arrived };
  }

  async ask(id: Id, kind: types.Answer["kind"], index: number): Promise<types.Answer | null> {
    return withFloatArrays(await this.#work(id, this.#run(id).ask(kind, index)));
  }

  describe = (id: Id): types.Description => this.#run(id).describe();
  /** Gives a preset if the changes need a new run. */
  change = (id: Id, changes: string): string | undefined => this.#run(id).change(changes);
  presetWith = (id: Id, changes: string): string => this.#run(id).preset_with(changes);
  drag = (id: Id, unit: number, x: number, y: number): void => this.#run(id).drag(unit, x, y);
  pointAt = (id: Id, x: number, y: number): void => this.#run(id).point_at(x, y);
  outcome = (id: Id): Promise<types.Outcome> => this.#work(id, this.#run(id).outcome());
  cells = (id: Id, points: Uint32Array): string[][] => this.#run(id).rows(points);

  async rowsCsv(id: Id, progress?: Progress): Promise<Blob> {
    return new Blob([await this.#work<string>(id, this.#run(id).rows_csv(), progress)]);
  }

  codebook(id: Id, format: "csv" | "cod"): Blob {
    return new Blob([format === "csv" ? this.#run(id).codebook_csv() : this.#run(id).codebook_cod()]);
  }

  async place(id: Id, table: Table, progress?: Progress): Promise<{ csv: Blob; notes: string[] }> {
    const text = await textOf(table);
    const [csv, notes] = await this.#work<[string, string[]]>(id, this.#run(id).place(text), progress);
    return { csv: new Blob([csv]), notes };
  }

  save = (id: Id): Blob => new Blob([JSON.stringify(this.#run(id).save())]);

  /** Checks a saved map, and gives what is needed to replay it. */
  async unpack(blob: Blob): Promise<{ preset: string; step: number; table?: Blob }> {
    const map = await parsed(blob);
    return { preset: core.saved_preset(map), step: map.step, table: map.table ? new Blob([map.table]) : undefined };
  }

  /** Throws unless the run now is the map that was saved. */
  async confirm(id: Id, blob: Blob): Promise<void> {
    const map = await parsed(blob);
    this.#run(id).confirm(map);
  }

  #run(id: Id): core.Run {
    const run = this.#runs.get(id);
    if (!run) throw problem("This run was closed.");
    return run;
  }

  #work<T>(id: Id, job: core.Job, progress?: Progress): Promise<T> {
    return runInSlices(job, () => this.#wanted.has(id), progress);
  }

  async #onSource(table: Table | undefined, start: (source: core.Source) => core.Job): Promise<core.Job> {
    if (!this.#source || this.#source.id !== table?.id) {
      const source = new core.Source(table && (await textOf(table)));
      this.#source?.source.free();
      this.#source = { id: table?.id, source };
    }
    return start(this.#source.source);
  }
}

async function parsed(blob: Blob): Promise<types.SavedMap> {
  try {
    return JSON.parse(await textOf({ blob }));
  } catch {
    throw problem("This is not a whole saved map (its JSON is cut off or damaged). Save it again.");
  }
}
