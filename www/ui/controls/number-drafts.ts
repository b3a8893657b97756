// Keeps what the user has typed into a number field, or set with its slider, until the run has taken that value. The
// fields are rendered again whenever the run plays or reopens, and would otherwise snap back to the run's values.

import type { Problem } from "../../engine/types.js";

export interface Draft {
  text: string;
  /** The slider's position, if the text comes from the slider. */
  notch?: number;
  isSubmitted?: boolean;
  /** Why the text was refused, and a fingerprint of the setting that the text failed to replace. */
  refusal?: { problem: Problem; setting: string };
}

/** The drafts of one figure, by preset key. */
export class NumberDrafts {
  /** Counts the times that a draft was settled, so that the controls know when to render again. */
  revision = 0;
  #drafts = new Map<string, Draft>();

  /** Returns the draft of a key. A refused draft ends when the `setting` is changed by other means, such as a fix. */
  get(key: string, setting: string): Draft | undefined {
    const refusal = this.#drafts.get(key)?.refusal;
    if (refusal && refusal.setting !== setting) this.#drafts.delete(key);
    return this.#drafts.get(key);
  }

  set(key: string, draft: Draft): void {
    this.#drafts.set(key, draft);
  }

  /** Ends a draft that the user has left without submitting it. */
  abandon(key: string): void {
    if (!this.#drafts.get(key)?.isSubmitted) this.#drafts.delete(key);
  }

  /** Ends a submitted draft, or keeps it with its `refusal`. A newer draft of the same key stays as it is. */
  settle(key: string, draft: Draft, refusal?: Draft["refusal"]): void {
    if (this.#drafts.get(key) !== draft) return;
    if (refusal) this.#drafts.set(key, { text: draft.text, isSubmitted: true, refusal });
    else this.#drafts.delete(key);
    this.revision++;
  }
}
