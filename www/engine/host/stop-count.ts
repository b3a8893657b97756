// Counts a story's stops without waiting. A slide show looks for its fragments as soon as its script has run.

import { initSync, stop_count } from "../wasm/topodrape.js";
import wasmUrl from "../wasm/topodrape_bg.wasm?url";

let isStarted = false;

/** Starts the core on the page's thread. This works only in the library builds, which inline the core. */
function start(): void {
  const [, base64] = wasmUrl.split(";base64,");
  initSync({ module: Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)) });
  isStarted = true;
}

/** Returns 0 if the core does not start or refuses the preset. The figure reports either problem when it opens. */
export function stopCount(preset: string): number {
  try {
    if (!isStarted) start();
    return stop_count(preset);
  } catch {
    return 0;
  }
}
