// A painted distribution is a square grid of darkness levels, listed from the top left. This file edits the grid, and
// encodes it in the form that src/data reads from a link.

/** The user's paintings, which the lab remembers even after a switch to other data. */
export interface Paintings {
  /** The last painting that a run was trained on. */
  used?: string;
  /** A painting that the user left in the dialog without training on it. */
  draft?: string;
}

export const SIDE = 48;
export const DARKEST = 7;
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

export function decode(text: string): Uint8Array {
  return new Uint8Array(SIDE * SIDE).map((_, cell) => {
    const pair = Math.max(DIGITS.indexOf(text[cell >> 1] ?? "A"), 0);
    return cell % 2 ? pair & DARKEST : pair >> 3;
  });
}

export function encode(levels: Uint8Array): string {
  const pairs = Array.from(
    { length: levels.length / 2 },
    (_, at) => DIGITS[(levels[2 * at] << 3) | levels[2 * at + 1]],
  );
  return pairs.join("").replace(/A+$/, "");
}

/** Paints a round spot with a soft edge. Level 0 erases. */
export function dab(levels: Uint8Array, x: number, y: number, radius: number, level: number): void {
  levels.forEach((held, cell) => {
    const cover = Math.min(radius + 0.5 - Math.hypot((cell % SIDE) + 0.5 - x, Math.floor(cell / SIDE) + 0.5 - y), 1);
    if (cover > 0)
      levels[cell] = level
        ? Math.max(held, Math.round(level * cover))
        : Math.min(held, Math.round(DARKEST * (1 - cover)));
  });
}

export function bitmapOf(file: Blob): Promise<ImageBitmap> {
  return createImageBitmap(file).catch(() => {
    throw new Error("This is not a picture that the browser can read. Try a PNG or JPEG.");
  });
}

/** Converts a picture to darkness levels. The contrast is stretched so that the lightest part is blank. */
export async function fromPicture(file: Blob): Promise<Uint8Array> {
  const picture = await bitmapOf(file);
  const context = new OffscreenCanvas(SIDE, SIDE).getContext("2d") as OffscreenCanvasRenderingContext2D;
  const scale = SIDE / Math.max(picture.width, picture.height);
  const width = picture.width * scale;
  const height = picture.height * scale;
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, (SIDE - width) / 2, (SIDE - height) / 2, width, height);
  const { data } = context.getImageData(0, 0, SIDE, SIDE);
  const pixels = Array.from({ length: SIDE * SIDE }, (_, cell) => data.subarray(4 * cell, 4 * cell + 4));
  const darkness = pixels.map(([red, green, blue, alpha]) => (255 - 0.3 * red - 0.59 * green - 0.11 * blue) * alpha);
  const least = Math.min(...darkness);
  const most = Math.max(...darkness);
  if (most - least < 255)
    throw new Error("This picture has the same shade everywhere, so there is nothing to learn from it.");
  return Uint8Array.from(darkness, (dark) => Math.round((DARKEST * (dark - least)) / (most - least)));
}
