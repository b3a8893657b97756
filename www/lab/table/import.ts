// Files that the user drops, picks or pastes: tables, workbooks, NumPy arrays, photos and saved maps.

import { OWN_TABLE } from "../../engine/constants.js";
import type { Player } from "../../engine/playback/player.js";
import type { RunFiles } from "../../engine/playback/run-set.js";
import { loaded, problem } from "../../engine/problem.js";
import { newTable, type Table } from "../../engine/table/table.js";
import type { Format } from "../../engine/types.js";
import type { Figure } from "../../ui/figure/figure.js";
import { authoredWords } from "../authoring/story-keeper.js";
import { openPhoto } from "./photo.js";
import type { TableLink } from "./table-link.js";

/** The lab in which a file is opened. */
export interface FileTarget {
  figure: Figure;
  root: HTMLElement;
  /** The user has picked a method, in the lab or through a link. */
  hasChosenMethod: boolean;
  tableLink?: TableLink;
  /** Shows what is being done with a file. An empty text means that the work is done. */
  showTask(task: string): void;
}

const HEAD_BYTES = 512;
const OPENING_METHOD = "lde";
/** The SOM is better known than the opening method, and the quality of the groups was measured with it. */
const METHOD_FOR_TABLES = "som";

export function chooseFile(accept = ""): Promise<File | undefined> {
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  return new Promise((resolve) => {
    input.onchange = () => resolve(input.files?.[0]);
    input.oncancel = () => resolve(undefined);
    input.click();
  });
}

export async function pickFile(target: FileTarget): Promise<void> {
  const file = await chooseFile();
  if (file) await importFile(target, file);
}

/** Listens for dropped and pasted files. A file can be dropped on any page, and `reveal` then shows the lab. */
export function acceptFiles(target: FileTarget, reveal: () => void): void {
  const isOpen = () => !document.querySelector("dialog[open]");
  const hint = (shown: boolean) => document.body.classList.toggle("dropping", shown);
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    hint(isOpen());
  });
  document.addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) hint(false);
  });
  document.addEventListener("drop", (event) => {
    const files = event.dataTransfer?.files;
    if (!files?.length) return;
    event.preventDefault();
    hint(false);
    if (target.root.hidden) reveal();
    if (files.length > 1) target.figure.refuse(problem(`That was ${files.length} files. Drop one at a time.`));
    else if (isOpen()) importFile(target, files[0]);
  });
  document.addEventListener("paste", ({ clipboardData, target: field }) => {
    if (target.root.hidden || !isOpen() || (field as Element).matches?.("input:not([type=range]), textarea")) return;
    // A spreadsheet puts a picture of the cells on the clipboard too, so text comes first.
    const text = clipboardData?.getData("text/plain");
    const file = text?.trim().match(/[\r\n]/) ? new File([text], "pasted table") : clipboardData?.files[0];
    if (file) importFile(target, file);
  });
}

/** Identifies a file's format. It throws if Topodrape does not read the format, or if the file is too large. */
export async function formatOf(player: Player, file: File): Promise<Format> {
  const head = new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer());
  const host = await player.host();
  return host.identify(file.name, head, file.size);
}

export async function tableOf(file: File, format: Format, encoding?: string): Promise<Table> {
  if (format === "xlsx") return sheetOf(file);
  if (format !== "npy") return newTable({ name: file.name, content: { kind: "file", blob: file, encoding } });
  const { withDecoder } = await loadFormats();
  return newTable({ name: file.name, content: await withDecoder((decoder) => decoder.readNpy(file)) });
}

export async function sheetOf(file: File, sheet?: string): Promise<Table> {
  const { withDecoder } = await loadFormats();
  const { content, workbook } = await withDecoder((decoder) => decoder.readXlsx(file, sheet));
  const name = workbook.sheets.length > 1 ? `${file.name}, sheet “${workbook.sheet}”` : file.name;
  return newTable({ name, content, workbook });
}

const loadFormats = () => loaded("The reader of xlsx and npy files", import("../../engine/table/formats.js"));

async function openFile(player: Player, file: File, preset: string): Promise<void> {
  if (file.type.startsWith("image/")) return openPhoto(player, file);
  const format = await formatOf(player, file);
  if (format === "savedmap") await reopen(player, file);
  else await player.open(preset, { table: await tableOf(file, format) });
}

export async function importFile(target: FileTarget, file: File): Promise<void> {
  const { figure } = target;
  const { player } = figure;
  const link = target.tableLink?.isWaiting ? target.tableLink : undefined;
  const preset = link?.preset ?? presetForTable(target);
  const before = player.problem;
  figure.cause = undefined;
  target.showTask(`Reading ${file.name}…`);
  try {
    await openFile(player, file, preset);
  } catch (thrown) {
    figure.refuse(thrown, () => importFile(target, file));
  }
  if (player.problem && player.problem !== before)
    player.reword(`${file.name} did not open.\n${player.problem.message}`);
  link?.noteResult();
  target.showTask("");
}

export const awaitsTable = (refused: Player["refused"]): boolean =>
  Boolean(refused?.isForOwnTable && !refused.table && !refused.map);

/** A run that was refused for want of a table keeps its settings. Otherwise the method starts from its defaults. */
function presetForTable({ figure: { player }, hasChosenMethod }: FileTarget): string {
  const { refused, problem, runSet } = player;
  if (problem && refused && awaitsTable(refused)) return refused.preset;
  const current = runSet?.description.algorithm ?? OPENING_METHOD;
  const algorithm = hasChosenMethod || current !== OPENING_METHOD ? current : METHOD_FOR_TABLES;
  return `algorithm=${algorithm}&data=${OWN_TABLE}&theme=${player.value("theme") ?? "auto"}&${authoredWords(player)}`;
}

async function reopen(player: Player, file: File): Promise<void> {
  const host = await player.host();
  const { preset, map, content } = await host.unpack(file);
  await openMap(player, preset, { map, table: content && newTable({ name: file.name, content }) });
}

async function openMap(player: Player, preset: string, files: RunFiles): Promise<void> {
  const opened = await player.open(preset, files);
  // Pausing puts the map's step into the address.
  if (opened) await player.pause();
}

/** Asks for the table of a map that was saved without it, and opens the map with that table. */
export async function pickTableOfMap({ figure }: FileTarget): Promise<void> {
  const { player } = figure;
  const { runSet } = player;
  const file = await chooseFile();
  if (!file || !runSet) return;
  try {
    const { host, id } = runSet.presetHandle;
    const table = await tableOf(file, await formatOf(player, file), await host.textEncoding(id));
    figure.cause = undefined;
    await openMap(player, runSet.description.preset, { map: runSet.map, table });
  } catch (thrown) {
    figure.refuse(thrown);
  }
}
