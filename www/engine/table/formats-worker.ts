// Decodes xlsx workbooks and NumPy files, with the crate that the CLI uses too.

import { expose } from "comlink";
import load, { read_npy, read_xlsx } from "../wasm/topodrape_formats.js";
import wasmUrl from "../wasm/topodrape_formats_bg.wasm?url";
import type { Matrix, Sheet, Workbook } from "./table.js";

async function start(): Promise<void> {
  await load({ module_or_path: wasmUrl });
}

async function decoded<T>(file: File, decode: (bytes: Uint8Array) => T): Promise<T> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return decode(bytes);
  } catch (thrown) {
    // The crate throws its own errors as sentences. Anything else is a panic, or memory running out.
    throw new Error(typeof thrown === "string" ? thrown : "This file is damaged or too large. Save the table as CSV.");
  }
}

/** Reads the `chosen` sheet, or else the visible sheet that holds the most numbers. */
async function readXlsx(file: File, chosen?: string): Promise<{ content: Sheet; workbook: Workbook }> {
  const [rows, columns, numbers, texts, sheet, sheets, notes] = await decoded(file, (bytes) =>
    read_xlsx(bytes, chosen),
  );
  const name = sheets.length > 1 ? sheet : "";
  return { content: { kind: "sheet", rows, columns, numbers, texts, name }, workbook: { file, sheet, sheets, notes } };
}

async function readNpy(file: File): Promise<Matrix> {
  const [values, columns] = await decoded(file, read_npy);
  return { kind: "matrix", values, columns, names: [], labels: [] };
}

const decoder = { start, readXlsx, readNpy };
export type Decoder = typeof decoder;

expose(decoder);
