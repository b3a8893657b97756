// Keeps plain data in the browser's own storage. A sandboxed frame has no storage, and then nothing is kept.

/** `sessionStorage` belongs to one tab. */
type Area = "localStorage" | "sessionStorage";

export function stored<T>(key: string, area: Area = "localStorage"): T | undefined {
  try {
    return JSON.parse(globalThis[area].getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Stores a value, or removes the key if the value is undefined. Returns false if the storage is forbidden or full. */
export function store(key: string, value: unknown, area: Area = "localStorage"): boolean {
  try {
    if (value === undefined) globalThis[area].removeItem(key);
    else globalThis[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
