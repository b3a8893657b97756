// Unzipping and parsing a workbook takes long, so it gets a worker of its own.

import { wrap } from "comlink";
import { loaded } from "../problem.js";
import type { WorkbookReader } from "./workbook-worker.js";

const READER = "The workbook reader";

export async function readWorkbook(file: File, sheet?: string): ReturnType<WorkbookReader["sheetAsText"]> {
  const worker = new Worker(new URL("./workbook-worker.ts", import.meta.url), { type: "module" });
  const reader = wrap<WorkbookReader>(worker);
  const refused = new Promise((_, reject) => worker.addEventListener("error", reject));
  try {
    await loaded(READER, Promise.race([reader.start(), refused]));
    return await reader.sheetAsText(file, sheet);
  } finally {
    worker.terminate();
  }
}
