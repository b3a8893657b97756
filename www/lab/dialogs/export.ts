import { proxy } from "comlink";
import { html, nothing } from "lit";
import { toProblem } from "../../engine/problem.js";
import type { Problem } from "../../engine/types.js";
import { curvesCsv } from "../../export/csv.js";
import { download } from "../../export/download.js";
import { animatedGif, filmStrip, still } from "../../export/pictures.js";
import { message } from "../../ui/message.js";
import { options } from "../../ui/parameter.js";
import { targetValue } from "../../ui/play-bar.js";
import { arranged, chosenViews, labViews, offeredViews } from "../../views/index.js";
import { chooseFile, formatOf, tableOf } from "../import.js";
import { type DialogContext, openDialog } from "./dialog.js";

export async function exportDialog({ figure }: DialogContext): Promise<void> {
  const { player } = figure;
  await player.pause();
  const { runs } = player;
  const state: { view: string; run: number; fraction?: number; notes: string[]; problem?: Problem } = {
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
  const picture = () => ({
    tiles: arranged(runs, state.view ? [state.view] : chosenViews(runs, labViews)).large,
    viewState: figure.viewState,
  });

  const button = (label: string, ending: string, make: () => Blob | Promise<Blob | undefined>) => {
    const save = async () => {
      set({ fraction: 0, problem: undefined, notes: [] });
      try {
        const blob = await make();
        const { algorithm, data } = runs[state.run].description;
        if (blob) download(`${algorithm}-${data}${ending}`, blob);
      } catch (thrown) {
        state.problem = toProblem(thrown);
      }
      set({ fraction: undefined });
    };
    return html`<button type="button" ?disabled=${state.fraction !== undefined} @click=${save}>${label}</button>`;
  };

  const pictures = () => {
    return html`<h3>Pictures</h3>
      <select aria-label="View to export" @change=${(event: Event) => set({ view: targetValue(event) })}>
        ${options([{ id: "", label: "The large view" }, ...offeredViews(runs)], state.view)}
      </select>
      <div class="buttons">
        ${button("PNG", ".png", () => still(player, picture(), "png"))}
        ${button("SVG", ".svg", () => still(player, picture(), "svg"))}
        ${button("Film strip", "-strip.png", () => filmStrip(player, picture(), progress))}
        ${button("Animated GIF", ".gif", () => animatedGif(player, picture(), progress))}
      </div>
      <p class="help">PNG and SVG show this step. The film strip and the GIF replay the whole run.</p>`;
  };

  const numbers = () => {
    const { handle, frame, scene } = runs[state.run];
    const { host, id } = handle;
    const place = async () => {
      const file = await chooseFile();
      if (!file) return undefined;
      const format = await formatOf(player, file);
      const table = await tableOf(file, format);
      const placed = await host.place(id, table, coreProgress);
      state.notes = placed.notes;
      return placed.csv;
    };
    const choices = runs.map(({ label }, at) => ({ id: String(at), label }));
    return html`<h3>Numbers</h3>
      ${
        runs.length > 1
          ? html`<select aria-label="Run to export" @change=${(event: Event) => set({ run: Number(targetValue(event)) })}>${options(choices, String(state.run))}</select>`
          : nothing
      }
      <div class="buttons">
        ${button("Curves CSV", "-curves.csv", () => curvesCsv(runs))}
        ${button("Rows CSV", "-rows.csv", () => host.rowsCsv(id, coreProgress))}
        ${frame.centers ? button("Codebook CSV", "-codebook.csv", async () => host.codebook(id, "csv")) : nothing}
        ${frame.lattice ? button("SOM_PAK .cod", ".cod", async () => host.codebook(id, "cod")) : nothing}
      </div>
      <p class="help">Each row comes with its neuron, cluster, density and embedding, where the method has them.</p>
      <h3>The map</h3>
      <div class="buttons">
        ${button("Saved map", ".map.json", async () => host.save(id))}
        ${scene.is_table && frame.centers ? button("Place new rows…", "-placed.csv", place) : nothing}
      </div>
      <p class="help">Drop a saved map on the lab to reopen it at this step and train on.${player.group?.table ? " It holds your table." : ""}</p>`;
  };

  const dialog = openDialog(
    "Export",
    "narrow",
    () => html`${pictures()}${numbers()}
      ${state.fraction === undefined ? nothing : html`<progress aria-label="Progress" value=${state.fraction}></progress>`}
      ${state.notes.length ? html`<p class="message calm" role="status">${state.notes.join(" ")}</p>` : nothing}${message(state.problem)}`,
  );
}
