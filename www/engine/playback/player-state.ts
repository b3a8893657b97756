// The states of a player, and every way from one to another.

export type PlayerState =
  | { name: "empty" }
  | { name: "paused" }
  /** With `until`, it comes to rest at that step. */
  | { name: "playing"; until?: number }
  /** With `showsLastStep`, that step is taken on its own, which keeps its numbers. */
  | { name: "seeking"; target: number; next: "paused" | "playing"; showsLastStep?: true };

export type PlayerAction =
  /** A new run group is in place. With `at`, it is to wait at that step. */
  | { name: "opened"; at?: number; play: boolean }
  /** With `again`, the runs are over and must go back to their start first. */
  | { name: "play"; again: boolean }
  | { name: "playTo"; until: number }
  | { name: "pause" }
  | { name: "seek"; target: number; showsLastStep?: true }
  /** The runs got as far as they can toward `target`. */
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
      // A seek goes on, so that the runs rest at the step that was chosen.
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
