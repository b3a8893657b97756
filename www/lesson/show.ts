// Shows a lesson: its text, its live blocks, its glossary terms and its handout.

import { type BlockOptions, showBlock } from "./block.js";
import { showDefinitionsIn } from "./definitions.js";
import type { Glossary, Lesson } from "./format/lesson.js";
import { prepareHandout } from "./handout.js";
import { highlightSymbolsIn } from "./symbols.js";

export interface LessonOptions extends BlockOptions {
  glossary: Glossary;
  /** Aborting this signal stops the work on the handout. */
  signal: AbortSignal;
}

export interface ShownLesson {
  root: HTMLElement;
  /** Makes the pictures for paper, and resolves when they are ready. They are made only once. */
  prepareHandout(): Promise<void>;
}

/** Returns the text of a lesson, in which the places of the blocks are still empty. */
export function proseOf({ html }: Lesson): HTMLElement {
  const root = Object.assign(document.createElement("div"), { className: "lesson", innerHTML: html });
  for (const link of root.querySelectorAll<HTMLAnchorElement>("a[href^='http']")) {
    Object.assign(link, { target: "_blank", rel: "noreferrer" });
  }
  // These can be wider than a phone, and the keyboard must be able to scroll them.
  for (const wide of root.querySelectorAll<HTMLElement>("table, pre, .displayed")) wide.tabIndex = 0;
  return root;
}

export function showLesson(lesson: Lesson, options: LessonOptions): ShownLesson {
  const { blocks } = lesson;
  const root = proseOf(lesson);
  for (const [index, block] of blocks.entries()) {
    const place = root.querySelector<HTMLElement>(`[data-block="${index}"]`);
    if (place) showBlock(place, block, options);
  }
  showDefinitionsIn(root, options.glossary);
  highlightSymbolsIn(root);
  let handout: Promise<void> | undefined;
  return {
    root,
    prepareHandout() {
      handout ??= prepareHandout(root, blocks, options.signal);
      return handout;
    },
  };
}
