import { proxy } from "comlink";
import { html, nothing } from "lit";
import type { NotedFile } from "../../engine/host/core-host.js";
import { toProblem } from "../../engine/problem.js";
import { prefixed, runLetter } from "../../engine/run-data.js";
import type { Problem } from "../../engine/types.js";
import { curvesCsv } from "../../export/curves.js";
import { download } from "../../export/download.js";
import { animatedGif, filmStrip } from "../../export/films.js";
import { methodsSentence } from "../../export/methods-sentence.js";
import { stepInWords, stillSheet } from "../../export/pictures.js";
import { shownCrop } from "../../ui/canvas/zooming.js";
import { copyButton } from "../../ui/controls/copy-field.js";
import { options } from "../../ui/controls/parameter.js";
import { targetValue } from "../../ui/controls/play-bar.js";
import { arranged, chosenViews, labViews, offeredViews } from "../../views/index.js";
import { checkbox, type DialogContext, openDialog } from "../dialogs/dialog.js";
import { exportDiagram } from "../phase/export.js";
import { MapExports, type Save } from "./map-exports.js";
import { PictureExport } from "./picture-export.js";
import { SizeError } from "./print-size.js";
import { reportOf } from "./report.js";

export async function exportDialog({ figure, catalog }: DialogContext): Promise<void> {
  const { player } = figure;
  if (player.runSet?.description.diagram) return exportDiagram(figure, player.runSet.description);
  await player.pause();
  const { runs } = player;
  const state: {
    view: string;
    run: number;
    fraction?: number;
    fillsGaps?: boolean;
    notes: string[];
    problem?: Problem;
  } = {
    view: "",
    run: 0,
    notes: [],
  };
  const set = (changes: Partial<typeof state>) => {
    Object.assign(state, changes);
    dialog.update();
  };
  const progress = (fraction: number) => {
    dialog.closed.throwIfAborted();
    set({ fraction });
  };
  const coreProgress = proxy(({ fraction }: { fraction: number }) => set({ fraction }));
  const tiles = () => {
    const { large } = arranged(runs, state.view ? [state.view] : chosenViews(runs, labViews));
    return large.map((tile) => ({ ...tile, crop: shownCrop(figure, tile) }));
  };

  const save: Save = async (ending, make) => {
    const { algorithm, data } = runs[state.run].description;
    const letter = runs.length > 1 ? `-${runLetter(state.run).toLowerCase()}` : "";
    set({ fraction: 0, problem: undefined, notes: [] });
    try {
      const made = await make();
      const { blob, notes = [], extension }: NotedFile = made instanceof Blob ? { blob: made } : made;
      download(`${algorithm}-${data}${letter}${ending}${extension ? `.${extension}` : ""}`, blob);
      state.notes = notes;
    } catch (thrown) {
      // A bad width or font size has its message beside its field.
      if (!(thrown instanceof SizeError)) state.problem = toProblem(thrown);
    }
    set({ fraction: undefined });
  };
  const button = (label: string, ...what: Parameters<Save>) =>
    html`<button type="button" ?disabled=${state.fraction !== undefined} @click=${() => save(...what)}>${label}</button>`;
  const mapExports = new MapExports({
    player,
    catalog,
    save,
    progress: coreProgress,
    update: () => dialog.update(),
    retrain({ prefix }, changes) {
      dialog.close();
      figure.change(prefixed(changes, player.runSet?.description.sweep ? "" : prefix));
    },
  });

  const pictures = () => {
    const chooseView = (event: Event) => {
      state.view = targetValue(event);
      picture.redraw();
      dialog.update();
    };
    const stillButton = (format: "png" | "svg") =>
      html`<button type="button" class="primary" ?disabled=${state.fraction !== undefined || !picture.canSave}
        @click=${() => save(`.${format}`, () => picture.file(format))}>${format.toUpperCase()}</button>`;
    const film = () => ({ ...picture.look, tiles: tiles() });
    const films = html`<h3>Film of the whole run</h3>
      <div class="buttons">
        ${button("Film strip", "-strip.png", () => filmStrip(player, film(), progress))}
        ${button("Animated GIF", ".gif", () => animatedGif(player, film(), progress))}
      </div>`;
    return html`<h3>Picture</h3>
      <select aria-label="View to export" @change=${chooseView}>
        ${options([{ id: "", label: "The large view" }, ...offeredViews(runs)], state.view)}
      </select>
      ${picture.controls()}
      <div class="buttons">${stillButton("png")}${stillButton("svg")}</div>
      ${copyButton(methodsSentence(runs), "Sentence for the methods section", "Copy a methods sentence")}
      ${player.canMove ? films : nothing}`;
  };

  const finishButton = () => {
    const finish = async () => {
      set({ fraction: 0 });
      await player.seek(Infinity);
      picture.redraw();
      set({ fraction: undefined });
    };
    if (!player.canMove || player.finished) return nothing;
    return html`<button type="button" ?disabled=${state.fraction !== undefined} @click=${finish}>Finish training</button>`;
  };

  const unfinished = () =>
    html`<p class="message" role="note">Training has only reached ${stepInWords(runs[state.run])}, so the picture, the files and any placed rows would describe an unfinished map.
      ${finishButton()}</p>`;

  const numbers = () => {
    const { handle, frame, scene } = runs[state.run];
    const { host, id } = handle;
    const report = async () => new Blob([await reportOf(player, runs[state.run], coreProgress)]);
    const choices = runs.map(({ label }, at) => ({ id: String(at), label }));
    return html`<h3>Numbers</h3>
      ${
        runs.length > 1
          ? html`<select aria-label="Run to export" ?disabled=${state.fraction !== undefined} @change=${(event: Event) => set({ run: Number(targetValue(event)) })}>${options(choices, String(state.run))}</select>`
          : nothing
      }
      <div class="buttons">
        ${button("Curves CSV", "-curves.csv", () => curvesCsv(runs))}
        ${scene.has_rows ? button("Rows CSV", "-rows", () => host.rowsCsv(id, Boolean(state.fillsGaps), coreProgress)) : nothing}
        ${frame.centers ? button("Codebook CSV", "-codebook", () => host.codebookCsv(id, coreProgress)) : nothing}
        ${frame.centers && scene.has_rows ? button("Report", "-report.html", report) : nothing}
      </div>
      ${scene.has_rows ? html`<p class="help">Rows CSV adds each row's unit, group, density and position in the embedding, if the method provides them.</p>` : nothing}
      ${scene.can_fill_gaps ? checkbox("Fill in each row's missing values from its unit", Boolean(state.fillsGaps), (fillsGaps) => set({ fillsGaps })) : nothing}
      ${frame.lattice ? somPak() : nothing}`;
  };

  const somPak = () => {
    const { handle, scene } = runs[state.run];
    const { host, id } = handle;
    const scaled = html`${button("Scaled .cod", "-scaled.cod", () => host.cod(id, true))}
      ${scene.has_rows ? button("Scaled .dat", "-scaled.dat", () => host.scaledDat(id, coreProgress)) : nothing}`;
    return html`<details>
      <summary>For SOM_PAK and SOM Toolbox</summary>
      <div class="buttons">
        ${scene.why_scaled_cod ? scaled : nothing}${button("SOM_PAK .cod", ".cod", () => host.cod(id, false))}
      </div>
      ${scene.why_scaled_cod ? html`<p class="help">${scene.why_scaled_cod}</p>` : nothing}
    </details>`;
  };

  const body = (): unknown => html`${runs[state.run].frame.finished ? nothing : unfinished()}
    ${picture.preview("Drawing the preview…")}
    <div class="result">
      ${pictures()}${numbers()}${mapExports.render(runs[state.run], state.fraction !== undefined)}
      ${state.fraction === undefined ? nothing : html`<progress aria-label="Progress" value=${state.fraction}></progress>`}
      ${state.notes.length ? html`<p class="message calm" role="status">${state.notes.join(" ")}</p>` : nothing}${mapExports.problem(runs[state.run], state.problem)}
    </div>`;
  const dialog = openDialog("Export", "export", body);
  const picture = new PictureExport(figure, dialog, (look, width) =>
    stillSheet({ ...look, tiles: tiles() }, runs, width),
  );
  // The page zooms to the rows of a search again when the run stops, which can happen while this dialog is open.
  let previewed = figure.viewState;
  const stopListening = figure.listen(() => {
    const { zooms, runZooms } = previewed;
    previewed = figure.viewState;
    if (zooms !== previewed.zooms || runZooms !== previewed.runZooms) picture.redraw();
  });
  dialog.closed.addEventListener("abort", stopListening);
}
