/** Parses the JSON of a saved map. The core checks the fields afterward. */
export function parseMap(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    throw new Error("This saved map is incomplete: its JSON is cut off or damaged. Save the map again.");
  }
}
