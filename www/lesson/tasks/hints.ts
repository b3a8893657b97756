import { html, nothing, render } from "lit";
import { richText } from "../../ui/text/rich-text.js";
import type { Block } from "../format/lesson.js";
import type { LessonWork } from "../work.js";

/** Returns the hints of a task, which open one at a time. */
export function hintsOf(block: Block, work: LessonWork): HTMLElement | typeof nothing {
  if (!block.hints.length) return nothing;
  const root = Object.assign(document.createElement("div"), { className: "hints" });
  const openNext = () => {
    work.update(block, { hints: (work.of(block).hints ?? 0) + 1 });
    show();
    root.querySelector<HTMLElement>("p:last-of-type")?.focus();
  };
  const show = () => {
    const opened = block.hints.slice(0, work.of(block).hints ?? 0);
    const label = block.hints.length > 1 ? `Show hint ${opened.length + 1} of ${block.hints.length}` : "Show a hint";
    render(
      html`${opened.map((hint, at) => html`<p tabindex="-1"><b>Hint ${at + 1}.</b> ${richText(hint)}</p>`)}
        ${opened.length < block.hints.length ? html`<button type="button" @click=${openNext}>${label}</button>` : nothing}`,
      root,
    );
  };
  show();
  return root;
}
