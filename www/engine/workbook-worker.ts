// Turns an xlsx workbook into tab-separated text for the one table reader, with the crate that the CLI uses too.

import { expose } from "comlink";
import load, { read } from "./wasm/topodrape_workbook.js";
import wasmUrl from "./wasm/topodrape_workbook_bg.wasm?url";

async function start(): Promise<void> {
  await load({ module_or_path: wasmUrl });
}

/** The visible sheet that holds the most numbers, and its name if there are others. */
async function sheetAsText(file: Blob): Promise<{ text: Blob; sheet?: string }> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    const [text, sheet] = read(bytes);
    return { text: new Blob([text]), sheet };
  } catch (thrown) {
    // Anything but the crate's own sentence is a trap: a panic, or memory running out.
    throw new Error(typeof thrown === "string" ? thrown : "This workbook is damaged or too large. Save it as CSV.");
  }
}

const reader = { start, sheetAsText };
export type WorkbookReader = typeof reader;

expose(reader);
