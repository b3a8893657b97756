// The small module that every widget sends, and that unpacks what an output carries. It runs the program, which defines
// <topodrape-figure-output>, once for a page. The build does not bundle this file, so it may import only types.

import type { Bytes, Message, Model } from "./protocol.js";

const OUTPUT = "topodrape-figure-output";
const RETRY_MS = 500;
/** Outputs that are cleared together are reported together. */
const REMOVAL_DELAY_MS = 300;

globalThis.topodrapeNotebook ??= {
  hasProgram: false,
  tables: new Map(),
  views: new Map(),
  removed: new Set(),
  events: new EventTarget(),
};
const page = globalThis.topodrapeNotebook;

async function runProgram(packed: Bytes | DataView<ArrayBuffer>): Promise<void> {
  if (page.hasProgram) return;
  page.hasProgram = true;
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const script = document.createElement("script");
  script.textContent = await new Response(stream).text();
  document.head.append(script);
  script.remove();
}

/** Takes the program or a table from the output that carries it. */
export function receive(id: string, base64: string): void {
  if (id === "program") runProgram(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)));
  else page.tables.set(id, base64);
  page.events.dispatchEvent(new Event("change"));
}

/** Asks the kernel for the program, unless the page has it or another view is already waiting for it. */
async function askForProgram(model: Model, view: Element, signal: AbortSignal): Promise<void> {
  const take = (message: Message, [packed]: DataView<ArrayBuffer>[]) =>
    message.kind === "program" && runProgram(packed);
  model.on("msg:custom", take);
  while (!page.hasProgram && !signal.aborted) {
    if (!page.asker) model.send({ kind: "program" });
    page.asker ??= view;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  if (page.asker === view) page.asker = undefined;
  model.off("msg:custom", take);
}

function countView(figure: string, change: number): void {
  page.views.set(figure, (page.views.get(figure) ?? 0) + change);
  page.events.dispatchEvent(new Event("change"));
}

/** Tells the kernel which figures have left the notebook, so that another output can carry what theirs did. */
function reportRemoved(model: Model): void {
  const figures = [...page.removed].filter((figure) => !page.views.get(figure));
  page.removed.clear();
  if (figures.length) model.send({ kind: "removed", figures });
}

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const figure = model.get("_figure_id");
  const lifetime = new AbortController();
  const output = document.createElement(OUTPUT);
  output.textContent = "The figure is waiting for Python.";
  el.append(output);
  countView(figure, 1);
  askForProgram(model, output, lifetime.signal);
  customElements.whenDefined(OUTPUT).then(() => {
    // An element is upgraded by itself only while it is in the document.
    customElements.upgrade(output);
    output.showWidget(model, lifetime.signal);
  });
  return () => {
    lifetime.abort();
    countView(figure, -1);
    page.removed.add(figure);
    setTimeout(() => reportRemoved(model), REMOVAL_DELAY_MS);
  };
}

export default { render };
