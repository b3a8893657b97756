// The compiled core and the bundled tables: files beside the lab, and inlined in the library builds.

import wasmUrl from "./wasm/topodrape_bg.wasm?url";

const NOT_LOADED = "Topodrape's core did not load. Check the connection and reload.";
const NO_SIMD = "Topodrape needs WebAssembly with SIMD. Use Chrome 111, Firefox 119, Safari 16.4 or later.";

let compiled: Promise<WebAssembly.Module> | undefined;

/** A browser compiles a download as it arrives only if it is served as exactly this type. */
const canStream = ({ url, headers }: Response) =>
  url.startsWith("http") && headers.get("content-type") === "application/wasm";

async function compile(url: string): Promise<WebAssembly.Module> {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error(NOT_LOADED);
  try {
    if (canStream(response)) return await WebAssembly.compileStreaming(response);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    // A download that breaks off is a TypeError.
    throw new Error(cause instanceof TypeError ? NOT_LOADED : NO_SIMD, { cause });
  }
}

/** Compiled once, however many figures and workers there are. */
export function compiledCore(): Promise<WebAssembly.Module> {
  compiled ??= compile(wasmUrl).catch((thrown) => {
    // The connection may be back by the next try.
    compiled = undefined;
    throw thrown;
  });
  return compiled;
}

const tables = import.meta.glob<string>("../../data/*.csv", { query: "?raw", import: "default" });

/** The text of a bundled table, or nothing for any other data. */
export async function bundledTable(data: string): Promise<string | undefined> {
  return tables[`../../data/${data}.csv`]?.();
}
