// Makes the files of the folder `thumbnails`: the pictures of the gallery and of the data sets, and the poster, the
// recording and the link preview of the opening run. The build runs this file in Node.

import { applyPalette, GIFEncoder, quantize } from "gifenc/dist/gifenc.esm.js";
import page from "../index.html?raw";
import { GALLERY } from "./content/gallery.js";
import { OWN_TABLE } from "./engine/constants.js";
import { coreData } from "./engine/host/core-data.js";
import { runToEnd, withFloatArrays } from "./engine/host/jobs.js";
import { DiagramResults } from "./engine/phase/results.js";
import { type RunData, settingOf } from "./engine/run-data.js";
import type { Catalog, Description } from "./engine/types.js";
import * as core from "./engine/wasm/topodrape.js";
import { linkPreview } from "./link-preview.js";
import { record } from "./opening/record.js";
import { bestColumns, fillBox, inset, type Pixels, tiles } from "./views/draw/painter.js";
import { SvgPainter } from "./views/draw/svg.js";
import { arranged, chosenViews, figureViews, PLATE, VIEWS } from "./views/index.js";
import { DARK, LIGHT, type Palette } from "./views/palette.js";
import { drawDiagram } from "./views/phase/diagram.js";
import { cameraOf } from "./views/view.js";

/** The preset of the figure at the top of the home page. */
export const OPENING = page.match(/preset="([^"]+)"/)?.[1] ?? "";

/** The presets that are drawn. The build hashes them to tell whether the thumbnails are out of date. */
export const SUBJECTS = [GALLERY, OPENING];

const TABLES = import.meta.glob<string>("../data/*.csv", { query: "?raw", import: "default", eager: true });
const GALLERY_PICTURE = { width: 400, height: 300 };
const POSTER = { width: 600, height: 600 };
const SWATCH = { width: 64, height: 64 };
/** The thumbnails of data sets appear in both themes, so their points have a color that suits both. */
const SWATCH_PALETTE = {
  ...DARK,
  tokens: { ...DARK.tokens, muted: "#5577f5", line: "none", faint: "none", surface: "none" },
};
const END = Number.MAX_SAFE_INTEGER;
/** For these data sets the points alone show little, so the thumbnail shows a trained map instead. */
const SWATCH_RUNS: Record<string, string> = {
  colors: "algorithm=som&rows=8&cols=8",
  cities: "algorithm=som&layers=samples,lattice",
  cortex: "algorithm=som&rows=24&cols=24&width=1.6&steps=30000",
  picture: "algorithm=kmeans&steps=5",
};

const icon = (path: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" stroke="#5f7bea" stroke-linejoin="round"><path d="${path}"/></svg>`;
const ICONS: Record<string, string> = {
  [OWN_TABLE]: icon("M4 6h16v12H4zM4 10h16M4 14h16M9.3 6v12M14.7 6v12"),
  animals: icon(
    "M3 17c5 0 6-3 7-6s2-5 5-5c1.5 0 2.5 1 3 2l3 1-3 1c0 5-3 8-8 8-3 0-5 0-7-1zM11 18v3M14 17v4M10 12c1 2 3 2 5 0",
  ),
  slope: icon("M4 4v15h17M4 5c3 8 7 12 17 12.5"),
};

export function gifUrl({ rgba, width, height }: Pixels): string {
  const gif = GIFEncoder();
  const palette = quantize(rgba, 256);
  gif.writeFrame(applyPalette(rgba, palette), width, height, { palette });
  gif.finish();
  return `data:image/gif;base64,${btoa(Array.from(gif.bytes(), (byte) => String.fromCharCode(byte)).join(""))}`;
}

/**
 * Returns the runs of a preset at `step`, with every answer that their views need. A `watched` run records its curves
 * and takes its last step as a single step, which the snapshot tests of the views need.
 */
export function runsAt(preset: string, step: number, { label = "", watched = false } = {}): RunData[] {
  const text = TABLES[`../data/${core.data_of(preset)}.csv`];
  const source = coreData(text ? { kind: "text", text } : undefined);
  const run = runToEnd<core.Run>(source.open(preset));
  const description: Description = run.describe();
  if (description.runs.length)
    return description.runs.flatMap((it) => runsAt(it.preset, step, { label: it.label, watched }));
  const scene = withFloatArrays<RunData["scene"]>(runToEnd(run.scene()));
  if (watched) {
    run.watch(1);
    while (!run.advance(step - 1));
  }
  run.advance_by(step - run.step());
  const data: RunData = { label, description, scene, frame: withFloatArrays(run.frame()), answers: {} };
  // A compared run does not know which panels of a plate are its own, so it answers the questions of all panels.
  const ids = [...chosenViews([data], figureViews), ...String(settingOf(data, PLATE)).split(/[,.]/)];
  for (const view of VIEWS.filter((it) => ids.includes(it.id) && it.applies(data))) {
    for (const question of view.needs?.(data) ?? []) {
      const answer = runToEnd(run.ask(question));
      Object.assign(data.answers, { [question.kind]: withFloatArrays(answer) });
    }
  }
  run.free();
  source.free();
  return [data];
}

function picture(runs: RunData[], size: typeof GALLERY_PICTURE, palette: Palette): string {
  const painter = new SvgPainter(gifUrl);
  const { large } = arranged(runs, chosenViews(runs, figureViews));
  const boxes = tiles({ x: 0, y: 0, ...size }, large.length, bestColumns(size, large.length), 8);
  const viewState = { palette, fontSize: 11, camera: cameraOf(runs[0]), paused: false, bare: true, isThumbnail: true };
  for (const [at, { view, runIndex }] of large.entries()) {
    // Several scatter plots side by side would run together, so each gets a frame.
    const isFramed = view.id === "embedding" && large.length > 2;
    if (isFramed) fillBox(painter, inset(boxes[at], 0.5), { stroke: palette.tokens.line });
    view.draw({ painter, box: inset(boxes[at], isFramed ? 6 : 0), run: runs[runIndex], runs, viewState });
  }
  return painter.document(size.width, size.height);
}

/** Makes every run of a preset's phase diagram. Returns undefined if the preset has no diagram. */
export function filledDiagram(preset: string): DiagramResults | undefined {
  if (!core.value_of(preset, "phase_x")) return undefined;
  const text = TABLES[`../data/${core.data_of(preset)}.csv`];
  const source = coreData(text ? { kind: "text", text } : undefined);
  const run = runToEnd<core.Run>(source.open(preset));
  const results = new DiagramResults(run.describe().diagram);
  for (const trial of results.missing()) results.record(trial, runToEnd(run.judge_trial(trial)));
  run.free();
  source.free();
  return results;
}

function diagramPicture(results: DiagramResults, size: typeof GALLERY_PICTURE, palette: Palette): string {
  const painter = new SvgPainter(gifUrl);
  const viewState = { palette, fontSize: 11, bare: true };
  drawDiagram({ painter, box: { x: 0, y: 0, ...size }, results, stepName: "", viewState });
  return painter.document(size.width, size.height);
}

/** Yields the name and the text of each file. The text of a PNG file is the SVG picture to rasterize. */
export async function* thumbnails(module: WebAssembly.Module): AsyncGenerator<[name: string, text: string]> {
  await core.default({ module_or_path: module });
  for (const { id, parameters } of (core.catalog() as Catalog).data) {
    const samples = parameters.some(({ key }) => key === "samples") ? "&samples=800" : "";
    const [keys, step] =
      id in SWATCH_RUNS ? [SWATCH_RUNS[id], END] : ["algorithm=kmeans&views=stage&layers=samples", 0];
    const swatch = () => picture(runsAt(`${keys}&data=${id}${samples}`, step), SWATCH, SWATCH_PALETTE);
    yield [`data-${id}.svg`, ICONS[id] ?? swatch()];
  }
  const openingAt = (step: number) => runsAt(OPENING, step);
  for (const palette of [LIGHT, DARK])
    yield [`opening-poster-${palette.name}.svg`, picture(openingAt(0), POSTER, palette)];
  yield ["opening-run.json", JSON.stringify(record((step) => openingAt(step)[0]))];
  yield ["link-preview.png", linkPreview((step) => openingAt(step)[0])];
  for (const { id, preset } of GALLERY) {
    const diagram = filledDiagram(preset);
    const runs = diagram ? [] : runsAt(preset, END);
    const draw = (palette: Palette) =>
      diagram ? diagramPicture(diagram, GALLERY_PICTURE, palette) : picture(runs, GALLERY_PICTURE, palette);
    for (const palette of [LIGHT, DARK]) yield [`${id}-${palette.name}.svg`, draw(palette)];
  }
}
