// Files that the user drops, picks or pastes: tables, workbooks, NumPy arrays, photos and saved maps.

import { OWN_TABLE } from "../../engine/constants.js";
import type { Player } from "../../engine/playback/player.js";
import type { RunFiles } from "../../engine/playback/run-set.js";
import { problem } from "../../engine/problem.js";
import { valueIn } from "../../engine/run-data.js";
import { newTable } from "../../engine/table/table.js";
import type { Description } from "../../engine/types.js";
import type { Figure } from "../../ui/figure/figure.js";
import { authoredWords } from "../authoring/story-keeper.js";
import { refuseOverExample } from "../example.js";
import { chooseFile, formatOf, sheetOf, tableOf } from "./files.js";
import { isPhoto, openPhoto, photoTable } from "./photo.js";
import { TableLink } from "./table-link.js";

/** The lab in which a file is opened. */
export interface FileTarget {
  figure: Figure;
  root: HTMLElement;
  tableLink?: TableLink;
  /** Shows what is being done with a file. An empty text means that the work is done. */
  showTask(task: string): void;
}

/** The method for a table that arrives before any run has opened. The quality of the groups was measured with it. */
const METHOD_FOR_TABLES = "som";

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

async function openFile(target: FileTarget, file: File, link?: TableLink): Promise<void> {
  const { player } = target.figure;
  if (isPhoto(file)) return (await link?.isForPhoto()) ? link?.openPhoto(file) : openPhoto(player, file);
  const format = await formatOf(player, file);
  if (format === "savedmap") await reopen(player, file);
  else if (link) await link.openFile(file, format);
  else await player.open(presetForTable(target), { table: await tableOf(file, format) });
}

export async function importFile(target: FileTarget, file: File): Promise<void> {
  const { figure } = target;
  const { player } = figure;
  const link = waitingLink(target);
  const before = player.problem;
  figure.cause = undefined;
  target.showTask(`Reading ${file.name}…`);
  try {
    await openFile(target, file, link);
  } catch (thrown) {
    figure.refuse(thrown, () => importFile(target, file));
  }
  if (player.problem && player.problem !== before)
    player.reword(`${file.name} did not open.\n${player.problem.message}`);
  if (!player.runSet) await refuseOverExample(player);
  link?.noteResult();
  target.showTask("");
}

export const awaitsTable = (refused: Player["refused"]): boolean =>
  Boolean(refused?.isForOwnTable && !refused.table && !refused.map);

/** The link that is waiting for a file. Any preset that was refused for want of a table becomes such a link. */
export function waitingLink(target: FileTarget): TableLink | undefined {
  const { player } = target.figure;
  const { refused, problem } = player;
  if (target.tableLink?.isWaiting) return target.tableLink;
  target.tableLink = problem && refused && awaitsTable(refused) ? new TableLink(refused.preset, player) : undefined;
  return target.tableLink;
}

/** The preset for a table that no link is waiting for. The method starts from its defaults. */
function presetForTable({ figure: { player } }: FileTarget): string {
  const algorithm = player.runSet?.description.algorithm ?? METHOD_FOR_TABLES;
  return `algorithm=${algorithm}&data=${OWN_TABLE}&theme=${player.value("theme") ?? "auto"}&${authoredWords(player)}`;
}

async function reopen(player: Player, file: File): Promise<void> {
  const host = await player.host();
  const { preset, map, content } = await host.unpack(file);
  await openMap(player, preset, { map, table: content && newTable({ name: file.name, content }) });
}

async function openMap(player: Player, preset: string, files: RunFiles): Promise<boolean> {
  const opened = await player.open(preset, files);
  // Pausing puts the map's step into the address.
  if (opened) await player.pause();
  return opened;
}

/** Asks for the table of a map that was saved without it, and opens the map with that table. */
export async function pickTableOfMap({ figure }: FileTarget): Promise<void> {
  const { player } = figure;
  const { runSet } = player;
  const file = await chooseFile();
  if (!file || !runSet) return;
  try {
    const { preset, file: original } = runSet.description;
    const table = isPhoto(file)
      ? await photoTable(file, original.piece_side || 1)
      : await tableOf(file, await formatOf(player, file), original);
    figure.cause = undefined;
    if (await openMap(player, preset, { map: runSet.map, table })) return;
    // A map from an older release does not name its sheet, so each sheet is tried.
    for (const sheet of original.sheet ? [] : (table.workbook?.sheets ?? []))
      if (await openMap(player, preset, { map: runSet.map, table: await sheetOf(file, sheet) })) return;
  } catch (thrown) {
    figure.refuse(thrown);
  }
}

/** The preset changes that read and scale a table as this run does. */
export function choicesAboutTable({ parameters, values }: Description): string {
  const chosen = parameters.filter(
    (it) => it.section === "data" && it.key !== "seed" && valueIn(values, it.key) !== it.default,
  );
  return chosen.map(({ key }) => `${key}=${encodeURIComponent(valueIn(values, key) ?? "")}`).join("&");
}
