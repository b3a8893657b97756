// Decoding a binary file can take long, so each such file gets a worker of its own.

import { type Remote, wrap } from "comlink";
import { loaded } from "../problem.js";
import type { Decoder } from "./formats-worker.js";

export async function withDecoder<T>(decode: (decoder: Remote<Decoder>) => Promise<T>): Promise<T> {
  const worker = new Worker(new URL("./formats-worker.ts", import.meta.url), { type: "module" });
  const decoder = wrap<Decoder>(worker);
  const refused = new Promise((_, reject) => worker.addEventListener("error", reject));
  try {
    await loaded("The reader of xlsx and npy files", Promise.race([decoder.start(), refused]));
    return await decode(decoder);
  } finally {
    worker.terminate();
  }
}
