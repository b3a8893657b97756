// The messages between the page and the service worker.

/**
 * `refill` saves whatever is missing from the copy. `take over` activates a waiting release. The pages of earlier
 * releases send `take over` too, so its spelling must stay.
 */
export type Command = "refill" | "save extras" | "remove extras" | "take over";

/** The state of one part of the copy, in bytes. */
export interface Part {
  saved: number;
  size: number;
}

/** The worker sends a report to every page whenever the copy changes. */
export interface Report {
  /** The lab, the lessons and their data, which are always saved. */
  essentials: Part;
  /** The gallery's pictures and the files for embedding, which are saved only on request. */
  extras: Part;
  activity: "saving" | "failed" | "idle";
}
