// Wraps the wasm core in methods that take and return plain data. Each worker has one host, which holds any number of
// runs.

import { problem } from "../problem.js";
import { parseMap } from "../saved-map.js";
import { type Content, type Table, textOf } from "../table/table.js";
import type * as types from "../types.js";
import * as core from "../wasm/topodrape.js";
import { decodedCoreData, using } from "./core-data.js";
import { type Progress, runInSlices, withFloatArrays } from "./jobs.js";

/** Identifies a run, or a job that can be canceled. The caller chooses the id. */
type Id = number;

type AnyTable = Pick<Table, "id" | "content">;

/** A file to download, with notes to show to the user. */
export interface NotedFile {
  blob: Blob;
  notes?: string[];
  /** The file's extension, if it depends on how the table was written, such as `tsv`. */
  extension?: string;
}

export class CoreHost {
  #runs = new Map<Id, core.Run>();
  #wanted = new Set<Id>();
  /** The last table that was read. It is cached so that changing a parameter does not read it again. */
  #source?: { id?: string; source: core.Data };

  start(module: WebAssembly.Module): Promise<void> {
    return core.default({ module_or_path: module }).then(() => undefined);
  }

  catalog = (): types.Catalog => core.catalog();
  freshSeed = (): number => core.fresh_seed();
  dataOf = (preset: string): string => core.data_of(preset);
  onOwnTable = (preset: string): string => core.on_own_table(preset);
  valueIn = (preset: string, key: string): string | undefined => core.value_of(preset, key);
  csvOf = (rows: string[][]): Blob => new Blob([core.csv_of(rows)], { type: "text/csv" });
  changed = (preset: string, changes: string): string => core.changed(preset, changes);
  senderFile = (preset: string): types.SenderFile => core.sender_file(preset);
  forAnotherFile = (preset: string): string => core.for_another_file(preset);
  identify = (name: string, head: Uint8Array, size: number): types.Format => core.identify(name, head, size);
  byHandInstance = (preset: string, ask: string, seed: number): types.ByHandInstance =>
    core.by_hand_instance(preset, ask, seed);
  byHandMark = (preset: string, ask: string, seed: number, answer: string): types.ByHandMark =>
    core.by_hand_mark(preset, ask, seed, answer);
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

  async open(id: Id, preset: string, table?: AnyTable, progress?: Progress): Promise<types.Description> {
    this.#wanted.add(id);
    const job = await this.#onSource(table, (source) => source.open(preset));
    return this.#keep(id, job, progress);
  }

  /** Returns the table as text, for a link or a figure that carries it. */
  async textOfTable(table: Table): Promise<string> {
    return using(await decodedCoreData(table.content), (data) => data.text());
  }

  async fingerprintOf(table: Table): Promise<string> {
    return using(await decodedCoreData(table.content), (data) => data.fingerprint());
  }

  /** Checks a saved map and extracts its table, so that the table can be handled like any other. */
  async unpack(file: Blob): Promise<{ preset: string; map: Blob; content?: Content }> {
    const { table: text, ...rest } = await parsed(file);
    const saved = new core.SavedMap(rest);
    try {
      const content: Content | undefined =
        typeof text === "string" ? { kind: "file", blob: new Blob([text]), decodedFrom: saved.encoding() } : undefined;
      return { preset: saved.preset(), map: new Blob([JSON.stringify(rest)]), content };
    } finally {
      saved.free();
    }
  }

  /** Opens a map that `unpack` returned. The run is paused at the step at which the map was saved. */
  async openMap(id: Id, map: Blob, table?: AnyTable, progress?: Progress): Promise<types.Description> {
    this.#wanted.add(id);
    const saved = new core.SavedMap(await parsed(map));
    const job = await this.#onSource(table, (source) => source.open_map(saved, true));
    saved.free();
    return this.#keep(id, job, progress);
  }

  /** Frees a run, or cancels a job. */
  close(id: Id): void {
    this.#wanted.delete(id);
    this.#runs.get(id)?.free();
    this.#runs.delete(id);
  }

  /** Starts recording a run's curves and timeline. `runs` is the number of runs that share the figure's memory. */
  async watch(id: Id, runs: number): Promise<[types.Scene, types.Frame]> {
    this.#run(id).watch(runs);
    const scene = await this.scene(id);
    const { frame } = this.advance(id, this.#run(id).step(), 0);
    return [scene, frame];
  }

  async scene(id: Id): Promise<types.Scene> {
    return withFloatArrays(await this.#work(id, this.#run(id).scene()));
  }

  /** Advances a run toward step `target` for about `milliseconds`. */
  advance(id: Id, target: number, milliseconds: number): { frame: types.Frame; arrived: boolean } {
    const run = this.#run(id);
    const deadline = performance.now() + milliseconds;
    let arrived = run.advance(target);
    while (!arrived && performance.now() < deadline) arrived = run.advance(target);
    return { frame: withFloatArrays(run.frame()), arrived };
  }

  async ask(id: Id, question: types.Question): Promise<types.Answer | null> {
    return withFloatArrays(await this.#work(id, this.#run(id).ask(question)));
  }

  checkMemory = (id: Id): void => this.#run(id).check_memory();
  describe = (id: Id): types.Description => this.#run(id).describe();
  /** Applies changes to a run. If they need a new run instead, returns the preset to open. */
  change = (id: Id, changes: string): string | undefined => this.#run(id).change(changes);
  amend = (id: Id, preset: string): void => this.#run(id).amend(preset);
  settingsSince = (id: Id, before: string): types.StopSetting[] => this.#run(id).settings_since(before);
  presetWith = (id: Id, changes: string): string => this.#run(id).preset_with(changes);
  linkWith = (id: Id, changes: string): string => this.#run(id).link_with(changes);
  drag = (id: Id, unit: number, x: number, y: number): void => this.#run(id).drag(unit, x, y);
  pointAt = (id: Id, x: number, y: number): void => this.#run(id).point_at(x, y);
  placeSample = (id: Id, x: number, y: number): void => this.#run(id).place_sample(x, y);
  attempt = (id: Id, seed: number): Promise<types.Attempt> => this.#work(id, this.#run(id).attempt(seed));
  trainOn = (id: Id, steps: number): void => this.#run(id).lengthen(steps);
  outcome = (id: Id): Promise<types.Outcome> => this.#work(id, this.#run(id).outcome());

  presetOfTrial = (id: Id, trial: types.Trial): string => this.#run(id).preset_of_trial(trial);

  /** Trains and judges one run of a phase diagram. */
  judgeTrial(id: Id, trial: types.Trial): Promise<types.Attempt> {
    return this.#work(id, this.#run(id).judge_trial(trial));
  }

  /** Estimates how long a run of a phase diagram takes, by timing its beginning. */
  async secondsForTrial(id: Id, trial: types.Trial): Promise<number> {
    const began = performance.now();
    const share = await this.#work<number>(id, this.#run(id).probe_trial(trial));
    return (performance.now() - began) / 1000 / share;
  }

  async rowsCsv(id: Id, fillsGaps: boolean, progress?: Progress): Promise<NotedFile> {
    return this.#csvFile(id, this.#run(id).rows_csv(fillsGaps), progress);
  }

  async codebookCsv(id: Id, progress?: Progress): Promise<NotedFile> {
    return this.#csvFile(id, this.#run(id).codebook_csv(), progress);
  }

  cod = (id: Id, isScaled: boolean): Blob => new Blob([this.#run(id).cod(isScaled)]);

  async scaledDat(id: Id, progress?: Progress): Promise<Blob> {
    return new Blob([await this.#work<string>(id, this.#run(id).scaled_dat(), progress)]);
  }

  /** Trains with two more seeds, and reports how well the groups agree. */
  agreement(id: Id, progress?: Progress): Promise<types.Agreement> {
    return this.#work(id, this.#run(id).agreement(), progress);
  }

  /** Says how the run ended, and what to try next. Returns nothing before the end. */
  summary(id: Id): Promise<types.Summary | null> {
    return this.#work(id, this.#run(id).summary());
  }

  /** Returns the report as an HTML page. `agreement` is a sentence about how well other seeds agree. */
  report(id: Id, title: string, agreement?: string, progress?: Progress): Promise<string> {
    return this.#work(id, this.#run(id).report(title, agreement), progress);
  }

  /** Places new rows on the map. `answers` tell the reader how to read them, as pairs such as `decimal=comma`. */
  async place(id: Id, table: Table, answers: string[], progress?: Progress): Promise<NotedFile> {
    const job = using(await decodedCoreData(table.content), (rows) =>
      this.#run(id).place(rows, answers.join("&"), false),
    );
    const [csv, notes, , extension] = await this.#work<[string, string[], unknown, string]>(id, job, progress);
    return { blob: new Blob([csv]), notes, extension };
  }

  async save(id: Id, withTable: boolean, mayRevealRows: boolean, progress?: Progress): Promise<NotedFile> {
    const saving = this.#run(id).save(withTable, mayRevealRows);
    const [map, notes] = await this.#work<[object, string[]]>(id, saving, progress);
    return { blob: new Blob([JSON.stringify(map)]), notes };
  }

  async #csvFile(id: Id, job: core.Job, progress?: Progress): Promise<NotedFile> {
    const extension = this.#run(id).csv_extension();
    return { blob: new Blob([await this.#work<string>(id, job, progress)]), extension };
  }

  async #keep(id: Id, opening: core.Job, progress?: Progress): Promise<types.Description> {
    const run = await this.#work<core.Run>(id, opening, progress);
    this.#runs.set(id, run);
    return run.describe();
  }

  #run(id: Id): core.Run {
    const run = this.#runs.get(id);
    if (!run) throw problem("This run was closed.");
    return run;
  }

  #work<T>(id: Id, job: core.Job, progress?: Progress): Promise<T> {
    return runInSlices(job, () => this.#wanted.has(id), progress);
  }

  async #onSource(table: AnyTable | undefined, start: (source: core.Data) => core.Job): Promise<core.Job> {
    if (!this.#source || this.#source.id !== table?.id) {
      const source = await decodedCoreData(table?.content);
      this.#source?.source.free();
      this.#source = { id: table?.id, source };
    }
    return start(this.#source.source);
  }
}

async function parsed(blob: Blob): Promise<Record<string, unknown>> {
  return parseMap(await textOf(blob));
}
