// The lesson that the lecturer is writing, as Markdown in the browser's own storage. All tabs share one draft.

import { download } from "../export/download.js";
import { store, stored } from "../ui/storage.js";

const KEY = "topodrape draft";
const EARLIER_KEY = "topodrape earlier drafts";
const TRIAL_KEY = "topodrape trial";

export interface EarlierDraft {
  text: string;
  /** When the draft was set aside, in milliseconds since 1970. */
  time: number;
}

/** Where a draft went when it was set aside. It becomes a downloaded file if the storage has no room for it. */
export type Keeping = "stored" | "downloaded";

export const earlierDrafts = (): EarlierDraft[] => stored<EarlierDraft[]>(EARLIER_KEY) ?? [];

const earlierExcept = (text: string) => earlierDrafts().filter((it) => it.text !== text);

export const forgetEarlier = (text: string): boolean => store(EARLIER_KEY, earlierExcept(text));

export function setAside(text: string): Keeping {
  if (store(EARLIER_KEY, [{ text, time: Date.now() }, ...earlierExcept(text)])) return "stored";
  download("earlier-draft.md", new Blob([text], { type: "text/markdown" }));
  return "downloaded";
}

/** Dispatches `change` after each write, here or in another tab, and `conflict` if both wrote at once. */
class Draft extends EventTarget {
  /** Whether the storage took the last write. If it did not, the text lasts only as long as the page. */
  isStored = true;
  /** What the storage held when this tab last read or wrote it. */
  #known?: string;
  #text?: string;

  constructor() {
    super();
    globalThis.addEventListener?.("storage", ({ key }) => key === KEY && this.read());
    globalThis.addEventListener?.("beforeunload", (event) => this.#text !== this.#known && event.preventDefault());
  }

  /** Returns the text. Another tab's text replaces this tab's, unless this tab has changes that it could not store. */
  read(): string | undefined {
    const text = stored<string>(KEY);
    if (text === undefined || text === this.#known || this.#text !== this.#known) return this.#text;
    this.#known = text;
    this.#text = text;
    this.dispatchEvent(new Event("change"));
    return text;
  }

  write(text: string): void {
    const other = stored<string>(KEY);
    if (other !== undefined && other !== this.#known && other !== text) {
      this.#known = other;
      this.dispatchEvent(new CustomEvent<Keeping>("conflict", { detail: setAside(other) }));
    }
    this.#text = text;
    this.isStored = store(KEY, text);
    if (this.isStored) this.#known = text;
    this.dispatchEvent(new Event("change"));
  }

  /** Tries the storage, so that the lecturer can be warned before writing anything. */
  tryStorage(): void {
    const text = this.read();
    if (text === this.#known) this.isStored = store(TRIAL_KEY, TRIAL_KEY) && store(TRIAL_KEY, undefined);
    else if (text !== undefined) this.write(text);
  }
}

export const draft = new Draft();

export const readDraft = (): string | undefined => draft.read();
