// Loads the compiled core and the bundled tables. The site fetches them as files, and the library builds inline them.

import { LoadError, loaded, notLoaded } from "../problem.js";
import type { Table } from "../table/table.js";
import wasmUrl from "../wasm/topodrape_bg.wasm?url";

const CORE = "Topodrape's core";
const TOO_OLD = "Topodrape needs WebAssembly with SIMD. Use Chrome 111, Firefox 121, Safari 16.4 or later.";
const FORBIDDEN =
  "This page's content security policy forbids WebAssembly. Add 'wasm-unsafe-eval' to the policy's script-src.";
const NO_DATA_URLS =
  "This page's content security policy stops Topodrape from loading its core. Add data: to the policy's connect-src.";
const NOT_THE_CORE = `${CORE} did not load: the server sent something else, such as a login page.`;

const EMPTY_MODULE = [0, 97, 115, 109, 1, 0, 0, 0];
/** A tiny module that is valid only with SIMD support. It declares one function type, which returns a vector. */
const SIMD_MODULE = [...EMPTY_MODULE, 1, 5, 1, 96, 0, 1, 123];

let compiled: Promise<WebAssembly.Module> | undefined;

/** A browser can compile a module while downloading it only if the server sends exactly this content type. */
const canStream = ({ url, headers }: Response) =>
  url.startsWith("http") && headers.get("content-type") === "application/wasm";

/** Finds out why the core did not load. Browsers word their errors differently, so this probes what works instead. */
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

/** Returns the compiled core. It is compiled only once, however many figures and workers use it. */
export function compiledCore(): Promise<WebAssembly.Module> {
  compiled ??= compile(wasmUrl).catch((thrown) => {
    // Forget the failure, because the connection may be back by the next attempt.
    compiled = undefined;
    throw thrown;
  });
  return compiled;
}

const tables = import.meta.glob<string>("../../../data/*.csv", { query: "?raw", import: "default" });

/** Returns the text of a bundled table, or undefined if `data` is not a bundled table. */
export async function bundledTable(data: string): Promise<string | undefined> {
  const load = tables[`../../../data/${data}.csv`];
  return load && loaded(`The ${data} table`, load());
}

/** Returns a bundled table in the form in which a host opens it, or undefined if `data` is not a bundled table. */
export async function bundledTableForHost(data: string): Promise<Pick<Table, "id" | "content"> | undefined> {
  const text = await bundledTable(data);
  return text === undefined ? undefined : { id: data, content: { kind: "text", text } };
}
