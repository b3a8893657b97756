// Unzipping and parsing a workbook takes long, so it gets a worker of its own.

import { wrap } from "comlink";
import type { sheetAsText } from "./workbook-worker.js";

export async function readWorkbook(file: Blob): ReturnType<typeof sheetAsText> {
  const worker = new Worker(new URL("./workbook-worker.ts", import.meta.url), { type: "module" });
  const failed = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new Error("The workbook reader did not load. Check the connection and try again."));
  });
  try {
    return await Promise.race([wrap<typeof sheetAsText>(worker)(file), failed]);
  } finally {
    worker.terminate();
  }
}
