// The compiled core and the bundled tables: files beside the lab, and inlined in the library builds.

import { LoadError, loaded, notLoaded } from "../problem.js";
import wasmUrl from "../wasm/topodrape_bg.wasm?url";

const CORE = "Topodrape's core";
const TOO_OLD = "Topodrape needs WebAssembly with SIMD. Use Chrome 111, Firefox 119, Safari 16.4 or later.";
const FORBIDDEN = "This page's content security policy forbids WebAssembly. Its script-src needs 'wasm-unsafe-eval'.";
const NO_DATA_URLS = "This page's content security policy keeps Topodrape from its core. Its connect-src needs data:.";
const NOT_THE_CORE = `${CORE} did not load: something else came in its place, such as a login page.`;

const EMPTY_MODULE = [0, 97, 115, 109, 1, 0, 0, 0];
/** It declares one function type, which returns a vector. */
const SIMD_MODULE = [...EMPTY_MODULE, 1, 5, 1, 96, 0, 1, 123];

let compiled: Promise<WebAssembly.Module> | undefined;

/** A browser compiles a download as it arrives only if it is served as exactly this type. */
const canStream = ({ url, headers }: Response) =>
  url.startsWith("http") && headers.get("content-type") === "application/wasm";

/** Browsers word their errors differently, so this tries what works. */
async function diagnose(url: string, cause: unknown): Promise<Error> {
  if (!globalThis.WebAssembly?.validate(new Uint8Array(SIMD_MODULE))) return new Error(TOO_OLD, { cause });
  const isAllowed = await WebAssembly.compile(new Uint8Array(EMPTY_MODULE)).then(Boolean, () => false);
  if (!isAllowed) return new Error(FORBIDDEN, { cause });
  if (cause instanceof WebAssembly.CompileError) return new LoadError(NOT_THE_CORE, { cause });
  return url.startsWith("data:") ? new Error(NO_DATA_URLS, { cause }) : notLoaded(CORE, cause);
}

async function compile(url: string): Promise<WebAssembly.Module> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`Status ${response.status}`);
    if (canStream(response)) return await WebAssembly.compileStreaming(response);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    throw await diagnose(url, cause);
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

const tables = import.meta.glob<string>("../../../data/*.csv", { query: "?raw", import: "default" });

/** The text of a bundled table, or nothing for any other data. */
export async function bundledTable(data: string): Promise<string | undefined> {
  const load = tables[`../../../data/${data}.csv`];
  return load && loaded(`The ${data} table`, load());
}
