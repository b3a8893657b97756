// The lesson as students will see it. An update replaces only the paragraphs and blocks that have changed, so the other
// figures play on.

import glossary from "../../content/glossary.md?glossary";
import type { TopodrapeFigure } from "../../element.js";
import { showBlock } from "../../lesson/block.js";
import { showDefinitionsIn } from "../../lesson/definitions.js";
import { type BlockSource, lastLineOf } from "../../lesson/format/blocks.js";
import type { Block, Lesson } from "../../lesson/format/lesson.js";
import { proseOf } from "../../lesson/show.js";
import { highlightSymbolsIn } from "../../lesson/symbols.js";
import { LessonWork } from "../../lesson/work.js";

/** A changed block keeps its height for this long, because a block is shorter until it has opened. */
const OPENING_MS = 2000;

/** The nodes that show, each with a text that is the same as long as the node can stay. */
type Shown<T> = { key: string; node: T }[];

/** Removes the node with this key from `spare`, and returns it. */
function take<T>(spare: Shown<T>, key: string): T | undefined {
  const at = spare.findIndex((it) => it.key === key);
  return at < 0 ? undefined : spare.splice(at, 1)[0].node;
}

/** Works like `replaceChildren`, but leaves alone the children that stay. */
function arrange(parent: Element, children: Node[]): void {
  for (const child of [...parent.childNodes]) if (!children.includes(child)) child.remove();
  for (const [at, child] of children.entries())
    if (parent.childNodes[at] !== child) parent.insertBefore(child, parent.childNodes[at] ?? null);
}

function holdHeight(element: HTMLElement, height: number): void {
  element.style.minHeight = `${height}px`;
  setTimeout(() => element.style.removeProperty("min-height"), OPENING_MS);
}

export class Preview {
  readonly root = Object.assign(document.createElement("div"), { className: "lesson" });
  #work = new LessonWork("preview");
  #blocks: Shown<HTMLElement> = [];
  #prose: Shown<Node> = [];

  constructor(private belowFigure: (element: TopodrapeFigure, block: Block) => unknown) {
    showDefinitionsIn(this.root, glossary);
    highlightSymbolsIn(this.root);
  }

  /** Forgets the answers. The next update shows the lesson as another student gets it. */
  changeStudent(): void {
    this.#work = new LessonWork(String(Math.random()));
  }

  /** The index of the block that holds an element, or -1 if that block has been replaced. */
  indexOf(element: Element): number {
    return this.#blocks.findIndex(({ node }) => node.contains(element));
  }

  update(lesson: Lesson): void {
    const wereOpen = [...this.root.querySelectorAll("details")].map(({ open }) => open);
    this.#updateBlocks(lesson.blocks);
    const prose = proseOf(lesson);
    const places = this.#blocks.map((_, index) => prose.querySelector(`[data-block="${index}"]`));
    const spare = this.#prose;
    this.#prose = [...prose.childNodes].map((fresh) => {
      const held = [...places.keys()].filter((index) => fresh.contains(places[index]));
      const own = held.find((index) => places[index] === fresh);
      if (own !== undefined) return this.#blocks[own];
      const key = [(fresh as Element).outerHTML ?? fresh.textContent, ...held.map((it) => this.#blocks[it].key)].join();
      const kept = take(spare, key);
      if (!kept) for (const index of held) places[index]?.replaceWith(this.#blocks[index].node);
      return { key, node: kept ?? fresh };
    });
    arrange(
      this.root,
      this.#prose.map(({ node }) => node),
    );
    const folds = [...this.root.querySelectorAll("details")];
    if (folds.length === wereOpen.length) for (const [at, fold] of folds.entries()) fold.open ||= wereOpen[at];
  }

  /** Scrolls `pane` to a line of the text, unless that line shows. Between two blocks, the line's place is estimated. */
  reveal(pane: HTMLElement, line: number, sources: BlockSource[], lastLine: number): void {
    const whole = this.root.getBoundingClientRect();
    const frame = pane.getBoundingClientRect();
    const boxes = this.#blocks.map(({ node }) => node.getBoundingClientRect());
    const next = sources.findIndex((source) => line <= lastLineOf(source));
    const previous = (next < 0 ? sources.length : next) - 1;
    const isInBlock = next >= 0 && line >= sources[next].line;
    const [firstLine, top] = previous < 0 ? [1, whole.top] : [lastLineOf(sources[previous]), boxes[previous].bottom];
    const [endLine, bottom] = next < 0 ? [lastLine, whole.bottom] : [sources[next].line, boxes[next].top];
    const share = Math.min((line - firstLine) / Math.max(endLine - firstLine, 1), 1);
    const place = isInBlock ? (boxes[next].top + boxes[next].bottom) / 2 : top + share * (bottom - top);
    if (place < frame.top || place > frame.bottom) pane.scrollBy(0, place - (frame.top + frame.bottom) / 2);
  }

  #updateBlocks(blocks: Block[]): void {
    const spare = [...this.#blocks];
    const heights = blocks.length === spare.length ? spare.map(({ node }) => node.offsetHeight) : [];
    const create = (block: Block, height?: number) => {
      const element = document.createElement("div");
      showBlock(element, block, { work: this.#work, isMarked: true, belowFigure: this.belowFigure });
      if (height) holdHeight(element, height);
      return element;
    };
    this.#blocks = blocks.map((block, index) => {
      const key = JSON.stringify([this.#work.student, { ...block, line: 0 }]);
      return { key, node: take(spare, key) ?? create(block, heights[index]) };
    });
  }
}
