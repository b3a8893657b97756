// Treats a lattice as an embedding, in which each row is placed at its winning unit.

import { HEXAGONAL_PITCH } from "../engine/constants.js";
import type { RunData } from "../engine/run-data.js";
import type { Lattice } from "../engine/types.js";
import { embeds } from "./stage/layers.js";

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** The rows of the fullest unit are spread this far around it, in units of the lattice spacing. */
const SPREAD = 0.46;

/** Whether the lattice can place the rows. A ring or a torus cannot, because it does not lie flat in a plane. */
const laysOutRows = ({ frame: { lattice }, scene }: RunData): boolean =>
  lattice !== null && !["ring", "torus"].includes(lattice.shape) && scene.has_rows && !scene.moves;

/** Whether the rows have positions in a plane, now or in a later phase. */
export const hasPlaces = (run: RunData): boolean => embeds(run) || laysOutRows(run);

export function placeOnLattice({ shape, cols }: Lattice, unit: number): [x: number, y: number] {
  const row = Math.floor(unit / cols);
  return shape === "hexagonal" ? [(unit % cols) + (row % 2) / 2, row * HEXAGONAL_PITCH] : [unit % cols, row];
}

/**
 * Returns the x and y of each row. The rows of one unit are spread around it in a sunflower pattern, so that all are
 * visible.
 */
export function rowsOnLattice({ frame: { lattice }, answers: { winners } }: RunData): Float32Array | undefined {
  if (!lattice || !winners) return undefined;
  const counts = new Uint32Array(winners.count);
  const turns = winners.units.map((unit) => counts[unit]++);
  const most = counts.reduce((a, b) => Math.max(a, b), 1);
  const places = new Float32Array(2 * turns.length);
  winners.units.forEach((unit, point) => {
    const [x, y] = placeOnLattice(lattice, unit);
    const radius = SPREAD * Math.sqrt(turns[point] / most);
    const angle = GOLDEN_ANGLE * turns[point];
    places[2 * point] = x + radius * Math.cos(angle);
    places[2 * point + 1] = y + radius * Math.sin(angle);
  });
  return places;
}
