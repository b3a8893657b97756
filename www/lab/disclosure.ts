// Decides how much of the lab shows. The lab starts simple, and one switch reveals the rest. A setting that differs from
// its default always shows, so that nothing hidden affects the run.

import { html } from "lit";
import { live } from "lit/directives/live.js";
import { namedSliders } from "../ui/controls/sliders.js";
import type { Figure } from "../ui/figure/figure.js";
import { store, stored } from "../ui/storage.js";

const STORAGE_KEY = "topodrape full lab";

export class Disclosure {
  /** Whether the switch is on. */
  isFull = stored(STORAGE_KEY) === true;
  /** The keys that have differed from their defaults. A control must not vanish when the user moves it to its default. */
  #revealed = new Set<string>();
  /** The method and the data that `#revealed` belongs to. */
  #subject = "";

  constructor(private figure: Figure) {
    figure.listen((event) => {
      if (event === "open" || event === "change") this.#reveal();
    });
  }

  /** Whether the controls for any of these keys show. */
  shows(...keys: string[]): boolean {
    return this.isFull || keys.some((key) => this.#revealed.has(key));
  }

  /** A text that changes whenever other controls show. */
  get state(): string {
    return [this.isFull, ...this.#revealed].join();
  }

  /** Makes the next run that opens start with only its own changed keys. */
  forget(): void {
    this.#subject = "";
  }

  switch() {
    const turn = (event: Event) => {
      this.isFull = (event.target as HTMLInputElement).checked;
      this.figure.emit("view");
      store(STORAGE_KEY, this.isFull);
    };
    return html`<label class="disclosure">Show all controls
      <input type="checkbox" role="switch" .checked=${live(this.isFull)} @change=${turn} /></label>`;
  }

  #reveal(): void {
    const { runSet, runs } = this.figure.player;
    if (!runSet) return;
    const { algorithm, data, sweep, changed_keys } = runSet.description;
    const subject = `${algorithm} ${data}`;
    if (subject !== this.#subject) this.#revealed.clear();
    this.#subject = subject;
    const ofRuns = runs.flatMap(({ description }) => description.changed_keys);
    const swept = sweep ? [sweep.key] : [];
    for (const key of [...changed_keys, ...ofRuns, ...swept, ...namedSliders(this.figure)]) this.#revealed.add(key);
  }
}
