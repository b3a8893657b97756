// Prepares a lesson for paper. A live figure shows one stop at a time, so each figure is run again out of sight, and
// gets a picture for every stop, with that stop's text below the picture.

import { html, nothing, render } from "lit";
import { finishedDiagramSvg } from "../export/diagram.js";
import { svgOf } from "../export/paper.js";
import { panelsOf, printedState } from "../export/pictures.js";
import { sheetOf } from "../export/sheet.js";
import { goalInWords } from "../ui/figure/exercise.js";
import { Figure } from "../ui/figure/figure.js";
import { richText } from "../ui/text/rich-text.js";
import { arranged, chosenViews, figureViews } from "../views/index.js";
import { LIGHT } from "../views/palette.js";
import type { Block } from "./format/lesson.js";

/** A picture is printed at about half the size that it is drawn at. */
const FONT_SIZE = 22;
const PANEL_WIDTH = 720;

/** Returns an address for a picture, which lasts until `signal` aborts. */
function urlOf(picture: Blob, signal: AbortSignal): string {
  signal.throwIfAborted();
  const url = URL.createObjectURL(picture);
  signal.addEventListener("abort", () => URL.revokeObjectURL(url));
  return url;
}

async function pictureOf(figure: Figure, sentence: string, signal: AbortSignal) {
  const { player, viewState } = figure;
  const { large, small } = arranged(player.runs, chosenViews(player.runs, figureViews));
  const tiles = [...large, ...small];
  const forPaper = { ...viewState, palette: LIGHT, fontSize: FONT_SIZE, bare: !figure.hasLegend };
  const picture = { tiles, viewState: forPaper, title: "" };
  const options = { width: Math.min(tiles.length, 2) * PANEL_WIDTH, title: "", viewState: printedState(picture) };
  const panels = await panelsOf(picture, player.runs);
  const url = tiles.length && urlOf(svgOf(sheetOf(panels, options), forPaper), signal);
  return html`<figure class=${tiles.length > 1 ? "wide" : ""}>
    ${url ? html`<img src=${url} alt=${tiles[0].view.describe(player.runs[tiles[0].runIndex])} />` : nothing}
    <figcaption>${richText(sentence)}</figcaption>
  </figure>`;
}

async function pictureOfDiagram(figure: Figure, signal: AbortSignal) {
  const url = urlOf(await finishedDiagramSvg(figure), signal);
  return html`<figure class="wide"><img src=${url} alt="A phase diagram" /></figure>`;
}

async function picturesOf(figure: Figure, signal: AbortSignal): Promise<unknown[]> {
  const { player, story } = figure;
  if (player.runSet?.description.diagram) return [await pictureOfDiagram(figure, signal)];
  const pictures: unknown[] = [];
  for (const [index, { sentence }] of story.stops.entries()) {
    await story.go(index);
    await player.pause();
    pictures.push(await pictureOf(figure, sentence, signal));
  }
  if (pictures.length) return pictures;
  // A figure without stops is printed where it would come to rest by itself.
  await (player.value("autoplay") === "yes" && !player.value("at") ? player.seek(Infinity) : player.pause());
  return [await pictureOf(figure, "", signal)];
}

async function printBlock(block: Block, place: HTMLElement, signal: AbortSignal): Promise<void> {
  const figure = new Figure();
  const { player } = figure;
  player.mayAutoplay = false;
  signal.throwIfAborted();
  signal.addEventListener("abort", () => player.close());
  try {
    if (!(await figure.open(block.preset))) return;
    const pictures = await picturesOf(figure, signal);
    const { runSet } = player;
    const goal = runSet?.description.exercise && goalInWords(runSet, runSet.description.exercise);
    const words = (text: unknown) => (text ? html`<p>${richText(String(text))}</p>` : nothing);
    render(
      html`<b>${player.value("title")}</b>
        <div class="pictures">${pictures}</div>
        ${words(player.value("caption"))}${words(goal && `Goal: ${goal}`)}`,
      place,
    );
    await Promise.all([...place.querySelectorAll("img")].map((image) => image.decode()));
    place.classList.add("ready");
  } finally {
    player.close();
  }
}

/** Fills the `.printed` part of each block in `root`. A figure whose pictures fail is printed as it appears on screen. */
export async function prepareHandout(root: HTMLElement, blocks: Block[], signal: AbortSignal): Promise<void> {
  for (const [index, block] of blocks.entries()) {
    const place = root.querySelector<HTMLElement>(`[data-block="${index}"] .printed`);
    if (place) await printBlock(block, place, signal).catch(() => undefined);
  }
}
