// The player's state machine: its states, and all transitions between them.

export type PlayerState =
  | { name: "empty" }
  | { name: "paused" }
  /** If `until` is set, the player pauses at that step. */
  | { name: "playing"; until?: number }
  /** If `showsLastStep` is set, the last step is taken as a single step, so that its numbers can be shown. */
  | { name: "seeking"; target: number; next: "paused" | "playing"; showsLastStep?: true };

export type PlayerAction =
  /** A new set of runs has opened. If `at` is set, the player first seeks to that step. */
  | { name: "opened"; at?: number; play: boolean }
  /** `again` means that the runs have finished, and must first go back to their start. */
  | { name: "play"; again: boolean }
  | { name: "playTo"; until: number }
  | { name: "pause" }
  | { name: "seek"; target: number; showsLastStep?: true }
  /** The runs have come as close to `target` as they can. */
  | { name: "arrived"; target: number }
  | { name: "finished" }
  | { name: "failed" }
  | { name: "closed" };

export function transition(state: PlayerState, action: PlayerAction): PlayerState {
  if (state.name === "empty" && action.name !== "opened") return state;
  switch (action.name) {
    case "opened": {
      const next = action.play ? "playing" : "paused";
      return action.at === undefined
        ? { name: next }
        : { name: "seeking", target: action.at, next, showsLastStep: true };
    }
    case "play":
      if (state.name === "seeking") return { ...state, next: "playing" };
      if (action.again) return { name: "seeking", target: 0, next: "playing" };
      return { name: "playing" };
    case "playTo":
      return { name: "playing", until: action.until };
    case "pause":
      // Pausing does not interrupt a seek, so that the runs stop at the step that the user chose.
      return state.name === "seeking" ? { ...state, next: "paused" } : { name: "paused" };
    case "seek":
      return { ...action, name: "seeking", next: "paused" };
    case "arrived":
      return state.name === "seeking" && state.target === action.target ? { name: state.next } : state;
    case "finished":
    case "failed":
      return { name: "paused" };
    case "closed":
      return { name: "empty" };
  }
}
