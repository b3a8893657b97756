import type { Problem } from "./types.js";

/** A part of Topodrape failed to download, so trying again may help. */
export class LoadError extends Error {}

export function problem(message: string, key: string | null = null): Problem {
  return { message, key, fixes: [] };
}

/** Converts any thrown value to plain data that can be sent from a worker. */
export function toProblem(thrown: unknown): Problem {
  const { message = String(thrown), key = null, fixes = [] } = Object(thrown) as Partial<Problem>;
  return { message, key, fixes };
}

export function notLoaded(what: string, cause?: unknown): LoadError {
  const reason = globalThis.navigator?.onLine === false ? "this device is offline" : "the site did not answer";
  return new LoadError(`${what} did not load: ${reason}.`, { cause });
}

/** Waits for a part that is fetched on first use. `what` is the part's name in the error message. */
export function loaded<T>(what: string, loading: Promise<T>): Promise<T> {
  return loading.catch((cause) => Promise.reject(notLoaded(what, cause)));
}
