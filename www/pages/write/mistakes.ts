// Finds the mistakes of the draft while the lecturer types, and lists them.

import { html } from "lit";
import type { RemoteHost } from "../../engine/host/pool.js";
import { type BlockSource, holdsLine } from "../../lesson/format/blocks.js";
import type { Mistake } from "../../lesson/format/lesson.js";
import type { ReadLesson } from "../../lesson/format/read.js";
import { checkOpens, mistakeIn, mistakesInText } from "../../lesson/package/check.js";
import { contentOf } from "./merge.js";

/** Keeps what the core has said about each block for as long as the block's text stays the same. */
export class MistakeFinder {
  /** By a block's content. The lines are counted from the block's fence, because the block may move. */
  #verdicts = new Map<string, Mistake[]>();

  /** The mistakes that are known so far. */
  mistakesOf(read: ReadLesson): Mistake[] {
    const ofBlock = (source: BlockSource) =>
      (this.#verdicts.get(contentOf(source)) ?? []).map(({ line, message }) => ({ line: source.line + line, message }));
    return [...mistakesInText(read), ...read.sources.flatMap(ofBlock)].sort((a, b) => a.line - b.line);
  }

  /** Opens each block that is new and reads well, and calls `onFound` after each mistake. */
  async check(host: RemoteHost, read: ReadLesson, isCurrent: () => boolean, onFound: () => void): Promise<void> {
    for (const [index, source] of read.sources.entries()) {
      const isMisread = read.mistakes.some(({ line }) => holdsLine(source, line));
      if (isMisread || this.#verdicts.has(contentOf(source))) continue;
      const found = await checkOpens(host, read.lesson.blocks[index]).then(
        () => [],
        (thrown) => [mistakeIn(source, thrown)],
      );
      if (!isCurrent()) return;
      // The full check before an export may have judged the block in the meantime.
      if (this.#verdicts.has(contentOf(source))) continue;
      this.#keep(source, found);
      if (found.length) onFound();
    }
  }

  /** Takes over the result of the full check before an export. That check opens no block if the text has mistakes. */
  adopt(read: ReadLesson, mistakes: Mistake[]): void {
    if (mistakesInText(read).length) return;
    for (const source of read.sources)
      this.#keep(
        source,
        mistakes.filter(({ line }) => holdsLine(source, line)),
      );
  }

  #keep(source: BlockSource, mistakes: Mistake[]): void {
    this.#verdicts.set(
      contentOf(source),
      mistakes.map(({ line, message }) => ({ line: line - source.line, message })),
    );
  }
}

export function listByLine(
  label: string,
  kind: "mistakes" | "cautions",
  entries: Mistake[],
  go: (line: number) => void,
) {
  const item = ({ line, message }: Mistake) =>
    html`<li><button type="button" @click=${() => go(line)}><b>Line ${line}</b> <span>${message}</span></button></li>`;
  return html`<ul class="by-line ${kind}" aria-label=${label} ?hidden=${!entries.length}>${entries.map(item)}</ul>`;
}
