// The part of the Export dialog that previews a picture at its printed size, and saves that very picture.

import { html, nothing } from "lit";
import { toProblem } from "../../engine/problem.js";
import type { Problem } from "../../engine/types.js";
import { drawnWidth, PAPER_FONT_SIZE } from "../../export/paper.js";
import type { Picture } from "../../export/pictures.js";
import { dotsPerInch, type PrintedPicture, previewOf, printed, printedPng, printedSvg } from "../../export/printed.js";
import type { Sheet } from "../../export/sheet.js";
import { targetValue } from "../../ui/controls/play-bar.js";
import type { Figure } from "../../ui/figure/figure.js";
import { message } from "../../ui/figure/message.js";
import { store, stored } from "../../ui/storage.js";
import { labelsNeedShapes } from "../../views/label-marks.js";
import { cellKindOf } from "../../views/map/index.js";
import { DARK, LIGHT } from "../../views/palette.js";
import { checkbox, type Dialog } from "../dialogs/dialog.js";
import { printSizeOf, SizeError, type TypedSize, USUAL_SIZE } from "./print-size.js";

/** How a picture looks, whatever it shows. */
export type Look = Omit<Picture, "tiles">;

type Part = "title" | "legend" | "axes" | "captions";

const STORAGE_KEY = "topodrape print size";
/** The preview waits this long after a key press, so that a half-typed number gets no error message. */
const TYPING_MS = 400;

export class PictureExport {
  #typed: TypedSize = { ...USUAL_SIZE, ...stored<TypedSize>(STORAGE_KEY) };
  #shows: Record<Part, boolean>;
  #offers: Sheet["offers"] = { legend: false, axes: false };
  #preview?: { picture: PrintedPicture; url: string };
  #sizeError?: SizeError;
  /** Why the view has no picture. */
  #problem?: Problem;
  /** The newest drawing. It is undefined while the user types. */
  #drawing?: Promise<PrintedPicture>;
  #isDrawing = true;
  /** Stops the work on a preview that is no longer wanted. */
  #previewing = new AbortController();
  #typing?: ReturnType<typeof setTimeout>;

  /** `layOut` gets the width in the units of the drawing. */
  constructor(
    private figure: Figure,
    private dialog: Dialog,
    private layOut: (look: Look, width: number) => Promise<Sheet>,
  ) {
    const { player, viewState, hasLegend } = figure;
    const hasNamesInCells = player.runs.some((run) => run.frame.lattice && cellKindOf(run).id === "names");
    const namesAreSubject = viewState.chosenRow !== undefined || hasNamesInCells;
    // Other names would cover the shapes that tell many labels apart.
    const captions = namesAreSubject || !labelsNeedShapes({ run: player.runs[0], viewState });
    this.#shows = { title: true, legend: hasLegend, axes: hasLegend, captions };
    dialog.closed.addEventListener("abort", () => {
      clearTimeout(this.#typing);
      this.#previewing.abort();
      this.#show(undefined);
    });
    this.redraw();
  }

  get look(): Look {
    const { player, viewState, hasLegend } = this.figure;
    const { title, legend, axes, captions } = this.#shows;
    // Paper is white, so the system's dark mode does not count. Only the author's choice of a theme does.
    const palette = player.value("theme") === "dark" ? DARK : LIGHT;
    const bare = !(hasLegend || legend || axes);
    return {
      title: title ? String(player.value("title") || player.runSet?.runName) : "",
      viewState: {
        ...viewState,
        palette,
        fontSize: PAPER_FONT_SIZE,
        bare,
        hidesLegend: !legend,
        showsAxes: axes,
        hidesCaptions: !captions,
      },
    };
  }

  get canSave(): boolean {
    return !this.#sizeError && !this.#problem;
  }

  /** Returns the picture of the current settings, which the preview then shows too. */
  async file(format: "png" | "svg"): Promise<Blob> {
    const picture = await (this.#drawing ?? this.redraw());
    return (format === "svg" ? printedSvg : printedPng)(picture);
  }

  redraw(): Promise<PrintedPicture> {
    clearTimeout(this.#typing);
    this.#previewing.abort();
    this.#previewing = new AbortController();
    const { signal } = this.#previewing;
    const drawing = this.#draw();
    const settle = (outcome: () => void) => {
      if (drawing !== this.#drawing || this.dialog.closed.aborted) return;
      this.#isDrawing = false;
      this.#sizeError = undefined;
      this.#problem = undefined;
      outcome();
      this.dialog.update();
    };
    this.#drawing = drawing;
    this.#isDrawing = true;
    drawing
      .then(async (picture) => {
        signal.throwIfAborted();
        const image = await previewOf(picture, signal);
        settle(() => this.#show({ picture, image }));
      })
      .catch((thrown) => settle(() => this.#refuse(thrown)));
    return drawing;
  }

  async #draw(): Promise<PrintedPicture> {
    const size = printSizeOf(this.#typed);
    const { look } = this;
    store(STORAGE_KEY, this.#typed);
    const sheet = await this.layOut(look, drawnWidth(size));
    this.#offers = sheet.offers;
    return printed(sheet, look.viewState, size.millimeters);
  }

  #show(preview: { picture: PrintedPicture; image: Blob } | undefined): void {
    if (this.#preview) URL.revokeObjectURL(this.#preview.url);
    this.#preview = preview && { picture: preview.picture, url: URL.createObjectURL(preview.image) };
  }

  /** A bad number leaves the last preview in place. */
  #refuse(thrown: unknown): void {
    if (thrown instanceof SizeError) this.#sizeError = thrown;
    else {
      this.#problem = toProblem(thrown);
      this.#show(undefined);
    }
  }

  /** `waiting` says why there is no picture yet. */
  preview(waiting: string) {
    const shown = this.#preview;
    const status = this.#problem ? message(this.#problem) : html`<p class="help" role="status">${waiting}</p>`;
    const size = ({ picture }: NonNullable<typeof shown>) =>
      `${picture.width} × ${Math.round(picture.height)} mm. The PNG has ${dotsPerInch(picture)} dpi.`;
    return html`<figure class="print-preview" aria-busy=${this.#isDrawing}>
      <div>${shown ? html`<img src=${shown.url} alt="Preview of the picture" />` : status}</div>
      <figcaption class="help">${shown ? size(shown) : nothing}</figcaption>
    </figure>`;
  }

  controls() {
    const { legend, axes, captions } = this.#offers;
    return html`<div class="print-size">
        ${this.#field("millimeters", "Width (mm)")}${this.#field("points", "Font size (pt)")}
      </div>
      ${this.#sizeError ? html`<p class="message" role="alert" id="print-size-error">${this.#sizeError.message}</p>` : nothing}
      <div class="print-parts">
        ${this.#switch("title", "Title")}${legend ? this.#switch("legend", "Legend") : nothing}${axes ? this.#switch("axes", "Axes") : nothing}
        ${captions ? this.#switch("captions", `Row ${captions}`) : nothing}
      </div>`;
  }

  #field(field: keyof TypedSize, label: string) {
    const isInvalid = this.#sizeError?.field === field;
    const type = (event: Event) => {
      this.#typed[field] = targetValue(event);
      this.#drawing = undefined;
      clearTimeout(this.#typing);
      this.#typing = setTimeout(() => this.redraw(), TYPING_MS);
    };
    return html`<label class="field">${label}
      <input inputmode="decimal" autocomplete="off" .value=${this.#typed[field]} aria-invalid=${isInvalid}
        aria-describedby=${isInvalid ? "print-size-error" : nothing} @input=${type} />
    </label>`;
  }

  #switch(part: Part, label: string) {
    return checkbox(label, this.#shows[part], (isOn) => {
      this.#shows[part] = isOn;
      this.redraw();
      this.dialog.update();
    });
  }
}
