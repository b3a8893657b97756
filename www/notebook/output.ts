// The <topodrape-figure-output> element: a figure in a notebook, with the notes on its run below it.
//
// Python shows each figure in two forms. The plain form is this element with attributes, and plays without a kernel. The
// widget is linked to the kernel, and replaces the plain form wherever the host can show a widget.

import { html, nothing, render } from "lit";
import { TopodrapeFigure } from "../element.js";
import type { Table } from "../engine/table/table.js";
import { counted } from "../engine/table/text.js";
import { announceNewMessages } from "../ui/announce.js";
import { define } from "../ui/define.js";
import { type Figure, figureOfElement, tableOfElement } from "../ui/figure/figure.js";
import { noteText } from "../ui/figure/note.js";
import { selectedPoints } from "../views/selection.js";
import { KernelLink } from "./kernel-link.js";
import styles from "./output.css?inline";
import { unpackedTable } from "./packed-table.js";
import type { Model } from "./protocol.js";

/** How long a plain form waits for its widget, so that the figure does not start twice. */
const WIDGET_WAIT_MS = 1500;

const page = globalThis.topodrapeNotebook;
const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

class FigureOutput extends HTMLElement {
  #root = this.attachShadow({ mode: "open" });
  #remarks = document.createElement("div");
  #figure?: Figure;
  #isPlainShown = false;
  #attached?: AbortController;
  #themeWatcher = new MutationObserver(() => this.#followTheme());

  constructor() {
    super();
    this.#remarks.className = "remarks";
    this.#root.append(document.createElement("slot"), this.#remarks);
    announceNewMessages(this.#root);
    // JupyterLab takes a press with Shift for selecting cells, and the figure takes it for selecting units.
    this.addEventListener("mousedown", (event) => event.shiftKey && event.stopPropagation());
  }

  async showWidget(model: Model, signal: AbortSignal): Promise<void> {
    const packed = model.get("_table");
    const table = packed?.byteLength ? await unpackedTable(packed) : undefined;
    if (signal.aborted) return;
    const { element, figure } = this.#show(model.get("preset"), table);
    new KernelLink(model, element, figure, signal);
  }

  connectedCallback(): void {
    this.#root.adoptedStyleSheets = [sheet];
    this.#followTheme();
    for (const it of [document.documentElement, document.body]) this.#themeWatcher.observe(it, { attributes: true });
    this.#attached = new AbortController();
    if (this.hasAttribute("preset")) this.#beginPlain(this.#attached.signal);
  }

  disconnectedCallback(): void {
    this.#attached?.abort();
    this.#themeWatcher.disconnect();
  }

  async #beginPlain(signal: AbortSignal): Promise<void> {
    if (this.hasAttribute("widget")) {
      this.style.display = "none";
      await new Promise((resolve) => setTimeout(resolve, WIDGET_WAIT_MS));
    }
    if (signal.aborted) return;
    page.events.addEventListener("change", () => this.#updatePlain(), { signal });
    await this.#updatePlain();
  }

  async #updatePlain(): Promise<void> {
    // A hidden figure does no work.
    const isReplaced = page.views.has(this.getAttribute("widget") ?? "");
    this.style.display = isReplaced ? "none" : "";
    const tableId = this.getAttribute("table");
    const base64 = tableId && page.tables.get(tableId);
    if (isReplaced || this.#isPlainShown || (tableId && !base64)) return;
    this.#isPlainShown = true;
    const packed = base64 && Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    this.#show(this.getAttribute("preset") ?? "", packed ? await unpackedTable(packed) : undefined);
  }

  #show(preset: string, table?: Table): { element: TopodrapeFigure; figure: Figure } {
    const element = new TopodrapeFigure();
    const figure = figureOfElement.get(element) as Figure;
    this.#figure = figure;
    if (table) tableOfElement.set(element, table);
    element.preset = preset;
    figure.listen(() => render(remarksOn(figure), this.#remarks));
    this.replaceChildren(element);
    this.#followTheme();
    return { element, figure };
  }

  /** Every host names its theme differently, but a dark page always has light text. */
  #followTheme(): void {
    const channels = getComputedStyle(this.#remarks).outlineColor.match(/[\d.]+/g);
    if (!this.#figure || !channels) return;
    const [red, green, blue] = channels.map(Number);
    const isDark = (red + green + blue) / 3 > 0.5;
    if (isDark === this.#figure.isOnDarkPage) return;
    this.#figure.isOnDarkPage = isDark;
    this.#figure.emit("view");
  }
}

/** The size of the selection, and the notes on the user's table, such as the rows and columns that were left out. */
function remarksOn(figure: Figure) {
  const { runs, runSet } = figure.player;
  const run = runs[figure.selectedIn];
  const points = run && selectedPoints(run, figure.viewState.selection);
  const size = points && counted(points.size, run.scene.is_table ? "row" : "point");
  const all = runSet?.isOnOwnTable ? runs.flatMap(({ frame }) => frame.notes) : [];
  const notes = [...new Map(all.map((note) => [note.text, note])).values()];
  return html`${size ? html`<p role="status"><b>Selected:</b> ${size}.</p>` : nothing}
    ${notes.map((note) => html`<p>${noteText(note, (changes) => figure.change(changes))}</p>`)}`;
}

define("topodrape-figure-output", FigureOutput);

declare global {
  interface HTMLElementTagNameMap {
    "topodrape-figure-output": FigureOutput;
  }
}
