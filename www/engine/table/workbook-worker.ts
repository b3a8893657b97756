// Turns an xlsx workbook into tab-separated text for the one table reader, with the crate that the CLI uses too.

import { expose } from "comlink";
import load, { read } from "../wasm/topodrape_workbook.js";
import wasmUrl from "../wasm/topodrape_workbook_bg.wasm?url";
import type { Workbook } from "./table.js";

async function start(): Promise<void> {
  await load({ module_or_path: wasmUrl });
}

/** The `chosen` sheet, or else the visible one that holds the most numbers. */
async function sheetAsText(file: File, chosen?: string): Promise<{ text: Blob; workbook: Workbook }> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    const [text, sheet, sheets, notes] = read(bytes, chosen);
    return { text: new Blob([text]), workbook: { file, sheet, sheets, notes } };
  } catch (thrown) {
    // Anything but the crate's own sentence is a trap: a panic, or memory running out.
    throw new Error(typeof thrown === "string" ? thrown : "This workbook is damaged or too large. Save it as CSV.");
  }
}

const reader = { start, sheetAsText };
export type WorkbookReader = typeof reader;

expose(reader);
