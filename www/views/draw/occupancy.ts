// Keeps track of the boxes that are taken in a picture, so that captions do not overlap.

import { type Box, reaches } from "./painter.js";

/** The boxes are filed under squares of this many pixels, so that a test looks only at the boxes nearby. */
const SQUARE = 48;

const overlaps = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

export class Occupancy {
  #columns: number;
  #rows: number;
  #squares: Box[][];

  constructor(private room: Box) {
    this.#columns = Math.floor(room.width / SQUARE) + 1;
    this.#rows = Math.floor(room.height / SQUARE) + 1;
    this.#squares = Array.from({ length: this.#columns * this.#rows }, () => []);
  }

  /** Whether a box lies inside the room, and overlaps no box that is taken. */
  isFree(box: Box): boolean {
    const isInside = reaches(this.room, box.x, box.y) && reaches(this.room, box.x + box.width, box.y + box.height);
    return isInside && this.#everySquare(box, (taken) => !taken.some((other) => overlaps(other, box)));
  }

  take(box: Box): void {
    this.#everySquare(box, (taken) => taken.push(box) > 0);
  }

  /** Visits the squares that a box touches, until `visit` returns false. Returns whether that never happened. */
  #everySquare({ x, y, width, height }: Box, visit: (taken: Box[]) => boolean): boolean {
    const left = Math.max(Math.floor((x - this.room.x) / SQUARE), 0);
    const top = Math.max(Math.floor((y - this.room.y) / SQUARE), 0);
    const right = Math.min((x + width - this.room.x) / SQUARE, this.#columns - 1);
    const bottom = Math.min((y + height - this.room.y) / SQUARE, this.#rows - 1);
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        if (!visit(this.#squares[row * this.#columns + column])) return false;
      }
    }
    return true;
  }
}
