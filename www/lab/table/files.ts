// Asks for a file, and turns it into a table.

import type { Player } from "../../engine/playback/player.js";
import { loaded } from "../../engine/problem.js";
import { newTable, type Table } from "../../engine/table/table.js";
import type { Format, SenderFile } from "../../engine/types.js";

const HEAD_BYTES = 512;

/** Opens the browser's file chooser. The list is empty if the user cancels. */
export function chooseFiles({ accept = "", multiple = false }): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple });
  return new Promise((resolve) => {
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.oncancel = () => resolve([]);
    input.click();
  });
}

export async function chooseFile(accept = ""): Promise<File | undefined> {
  const [file] = await chooseFiles({ accept });
  return file;
}

/** Identifies a file's format. It throws if Topodrape does not read the format, or if the file is too large. */
export async function formatOf(player: Player, file: File): Promise<Format> {
  const head = new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer());
  const host = await player.host();
  return host.identify(file.name, head, file.size);
}

/** Reads a table, in the encoding or from the sheet that `like` names. */
export async function tableOf(file: File, format: Format, like: Partial<SenderFile> = {}): Promise<Table> {
  const encoding = like.encoding || undefined;
  if (format === "xlsx") return sheetOf(file, like.sheet || undefined);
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
