// The player's state machine: its states, and all transitions between them.

/** `explains` means that the user asked to see the numbers of the step at which the player comes to rest. */
export type PlayerState =
  | { name: "empty" }
  | { name: "paused"; explains?: boolean }
  /** If `until` is set, the player pauses at that step. */
  | { name: "playing"; until?: number; explains?: boolean }
  /** If `via` is set, the runs go to that step first. Only a step that is taken on its own has numbers to show. */
  | { name: "seeking"; target: number; next: "paused" | "playing"; via?: number; explains?: boolean };

export type PlayerAction =
  /** A new set of runs has opened. If `at` is set, the player first seeks to that step. */
  | { name: "opened"; at?: number; via?: number; play: boolean }
  /** `again` means that the runs have finished, and must first go back to their start. */
  | { name: "play"; again: boolean }
  | { name: "playTo"; until: number; explains: boolean }
  | { name: "pause" }
  | { name: "seek"; target: number; via?: number; explains?: boolean }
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
      return action.at === undefined ? { name: next } : { name: "seeking", target: action.at, next, via: action.via };
    }
    case "play":
      if (state.name === "seeking") return { ...state, next: "playing", explains: false };
      if (action.again) return { name: "seeking", target: 0, next: "playing" };
      return { name: "playing" };
    case "playTo":
      return { name: "playing", until: action.until, explains: action.explains };
    case "pause":
      if (state.name === "paused") return state;
      // Pausing does not interrupt a seek, so that the runs stop at the step that the user chose.
      return state.name === "seeking" ? { ...state, next: "paused" } : { name: "paused" };
    case "seek":
      return { ...action, name: "seeking", next: "paused" };
    case "arrived":
      if (state.name !== "seeking" || action.target !== (state.via ?? state.target)) return state;
      return state.via === undefined ? { name: state.next, explains: state.explains } : { ...state, via: undefined };
    case "finished":
      return state.name === "paused" ? state : { name: "paused" };
    case "failed":
      return { name: "paused" };
    case "closed":
      return { name: "empty" };
  }
}
