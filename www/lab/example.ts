// Keeps the lab from being empty when its first run is refused.

import { OPENING } from "../content/gallery.js";
import type { Player } from "../engine/playback/player.js";

/** Opens the example run if the lab has none, and shows the refusal over it, with `message` if one is given. */
export async function refuseOverExample(player: Player, message?: string): Promise<void> {
  const { problem, refused, retry } = player;
  // If `retry` is set, a part of the site failed to load, and the example would fail too.
  if (!problem || retry) return;
  if (!player.runSet) await player.open(OPENING);
  if (player.runSet) player.refuse({ ...problem, message: message ?? problem.message }, refused);
}
