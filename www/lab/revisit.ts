// Lets Back and Forward keep the open runs when the other history entry only shows those runs in another way.

import type { RunSet } from "../engine/playback/run-set.js";
import type { Section } from "../engine/types.js";
import type { Figure } from "../ui/figure/figure.js";
import { cameraOf } from "../views/view.js";

/** The keys of these sections have no effect on training. */
const UNTRAINED: Section[] = ["display", "analysis"];
/** A story moves the run when it reaches a stop, and may change any setting there. */
const STORY_KEYS = ["stop", "stops"];

/** The new value of each key. An empty value stands for the default. */
type Changes = Map<string, string>;

/** Returns the changes that turn one link into another. The step is left out, because the runs stay where they are. */
function changesBetween(from: string, to: string): Changes {
  const before = new URLSearchParams(from);
  const after = new URLSearchParams(to);
  const keys = new Set([...before.keys(), ...after.keys()]);
  const changed = [...keys].filter((key) => key !== "at" && before.get(key) !== after.get(key));
  return new Map(changed.map((key) => [key, after.get(key) ?? ""]));
}

/** Returns the changes that give the runs this link, or undefined if the link needs other runs. */
export async function displayChanges(runSet: RunSet, link: string): Promise<Changes | undefined> {
  const { general } = await runSet.presetHandle.host.catalog();
  const keepsRuns = (key: string) => {
    const declared = general.find((it) => it.key === key);
    return declared !== undefined && UNTRAINED.includes(declared.section) && !STORY_KEYS.includes(key);
  };
  const changes = changesBetween(runSet.description.link, link);
  // Entries that differ only in their step lie on the two sides of a reset, which Back must undo.
  return changes.size && [...changes.keys()].every(keepsRuns) ? changes : undefined;
}

/** Applies changes that `displayChanges` returned. */
export async function changeDisplay(figure: Figure, changes: Changes): Promise<void> {
  const pairs = [...changes].map(([key, value]) => `${key}=${encodeURIComponent(value)}`);
  await figure.change(pairs.join("&"));
  if (changes.has("turn") || changes.has("tilt")) figure.setViewState({ camera: cameraOf(figure.player.runs[0]) });
}
