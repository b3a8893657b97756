// Keeps the URL in sync with the lab. Each change gets its own history entry, so that Back undoes the change.

import { OPENING } from "./content/gallery.js";
import type { RunFiles, RunSet } from "./engine/playback/run-set.js";
import type { Problem } from "./engine/types.js";
import { refuseOverExample } from "./lab/example.js";
import type { Lab } from "./lab/lab.js";
import { changeDisplay, displayChanges } from "./lab/revisit.js";
import { awaitsTable } from "./lab/table/import.js";
import type { FigureEvent } from "./ui/figure/figure.js";

/** The wait before the URL is updated. Safari refuses more than 100 URL changes in 30 seconds. */
const PAUSE_MS = 400;
/**
 * Changes to the same setting that follow each other within this time count as one gesture, and are undone together.
 */
const GESTURE_MS = 700;
const NEEDS_TABLE =
  "This link is for a run on a private table or photo, which the link does not include. Choose the file to open the run. An example run plays in the meantime.";

interface Entry {
  hash: string;
  /** The key under which the run's files are kept in memory. It is valid until the page is reloaded. */
  files?: string;
}

export class LabAddress {
  #files = new Map<string, RunFiles>();
  #state: "away" | "opening" | "following" = "away";
  #visits = 0;
  /** The reason why the URL's preset was refused. While this message shows, the URL stays as it was typed. */
  #refusal?: Problem;
  #pending?: { entry: Entry; timer: number };
  #gesture?: { subject: string; at: number };
  /** The change of display that Back or Forward has started. The runs' link is out of date until it ends. */
  #displayChange?: Promise<void>;

  constructor(private lab: Lab) {
    lab.figure.listen((event) => this.#onEvent(event));
  }

  /** Stops updating the URL, because the user has gone to another page or another history entry. */
  leave(): void {
    clearTimeout(this.#pending?.timer);
    this.#pending = undefined;
    this.#gesture = undefined;
    this.#state = "away";
    this.#visits++;
  }

  /** Opens the preset from the URL. If `preset` is empty, the lab keeps its current run. */
  async open(preset: string): Promise<void> {
    const { figure } = this.lab;
    const { player } = figure;
    const visit = this.#visits;
    player.cancel();
    if (this.#displayChange) await this.#displayChange;
    if (visit !== this.#visits) return;
    const { runSet } = player;
    const files = history.state?.files;
    const hasSameFiles = runSet !== undefined && files === this.#keyOfFiles(runSet);
    const isCurrent = runSet && (!preset || (preset === runSet.description.link && hasSameFiles));
    const isKept = isCurrent || (hasSameFiles && (await this.#returnTo(preset, runSet)));
    if (visit !== this.#visits) return;
    if (!isKept) {
      this.#state = "opening";
      this.lab.disclosure.forget();
      const opened = await figure.open(preset || OPENING, this.#files.get(files));
      if (!opened && visit === this.#visits) await this.#explainRefusal();
      if (visit !== this.#visits) return;
      this.#refusal = player.problem;
    }
    this.#state = "following";
    this.#write("replaceState", this.#entry());
  }

  /** Shows the open runs as an earlier history entry did. Returns false if the entry needs other runs. */
  async #returnTo(link: string, runSet: RunSet): Promise<boolean> {
    // An entry without a state is a link that the user has just followed, and its run plays from the start.
    if (!history.state) return false;
    const visit = this.#visits;
    const changes = await displayChanges(runSet, link).catch(() => undefined);
    if (!changes || visit !== this.#visits) return false;
    this.#displayChange = changeDisplay(this.lab.figure, changes);
    await this.#displayChange;
    this.#displayChange = undefined;
    return !this.lab.figure.player.problem;
  }

  async #explainRefusal(): Promise<void> {
    const { player } = this.lab.figure;
    const { problem, refused } = player;
    const needsTable = refused && awaitsTable(refused);
    await refuseOverExample(player, needsTable ? NEEDS_TABLE : `This link's run did not open.\n${problem?.message}`);
  }

  #onEvent(event: FigureEvent): void {
    const changed = event === "change" ? this.lab.figure.player.lastChange : undefined;
    // Going to another stop of a story gets no history entry, just as moving along the timeline gets none.
    const subject = changed?.split(",")[0] === "stop" ? undefined : changed;
    const at = performance.now();
    const goesOn = subject === this.#gesture?.subject && at < (this.#gesture?.at ?? 0) + GESTURE_MS;
    if (event === "open" || (subject && !goesOn)) this.#push();
    else if (event === "change" || event === "status") this.#replaceSoon();
    if (subject) this.#gesture = { subject, at };
  }

  #push(): void {
    this.#flush();
    this.#write("pushState", this.#entry());
  }

  #replaceSoon(): void {
    const entry = this.#entry();
    if (entry)
      this.#pending = { entry, timer: this.#pending?.timer ?? window.setTimeout(() => this.#flush(), PAUSE_MS) };
  }

  #flush(): void {
    clearTimeout(this.#pending?.timer);
    this.#write("replaceState", this.#pending?.entry);
    this.#pending = undefined;
  }

  #write(how: "pushState" | "replaceState", entry?: Entry): void {
    if (!entry) return;
    const isShown = entry.hash === location.hash && entry.files === history.state?.files;
    if (isShown && (history.state || how === "pushState")) return;
    history[how]({ files: entry.files }, "", entry.hash);
  }

  /** Returns the history entry for the lab's current state, or undefined if the lab must not write the URL now. */
  #entry(): Entry | undefined {
    const { runSet, problem } = this.lab.figure.player;
    if (this.#state !== "following" || !runSet || (problem && problem === this.#refusal)) return undefined;
    return { hash: `#${runSet.description.link}`, files: this.#keyOfFiles(runSet) };
  }

  /**
   * Remembers the run's files and returns their key. A saved map is kept only if it has no table, because with the
   * table the preset can reproduce the map.
   */
  #keyOfFiles({ isOnOwnTable, table, map }: RunSet): string | undefined {
    if (!isOnOwnTable) return undefined;
    const files = table ? { table } : { map };
    for (const [key, held] of this.#files) if (held.table === files.table && held.map === files.map) return key;
    // The history survives a reload but the files do not, so a key must never match one from an earlier page load.
    const key = `${performance.timeOrigin}-${this.#files.size}`;
    this.#files.set(key, files);
    return key;
  }
}
