/** The fields of a saved map's text, for the core to check. */
export function parseMap(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    throw new Error("This is not a whole saved map (its JSON is cut off or damaged). Save it again.");
  }
}
