import type { Problem } from "./types.js";

export function problem(message: string, key: string | null = null): Problem {
  return { message, key, fixes: [] };
}

/** Whatever was thrown, as plain data that survives the trip from a worker. */
export function toProblem(thrown: unknown): Problem {
  const { message = String(thrown), key = null, fixes = [] } = Object(thrown) as Partial<Problem>;
  return { message, key, fixes };
}
