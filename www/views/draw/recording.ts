// Records a drawing as plain data, so that another thread can rasterize it.

import type { Box, Ink, Painter, Pen, Pixels, Type } from "./painter.js";

/** One call to a painter. A path's strokes are stored in `Recording.strokes`, from index `from` up to `to`. */
type Call =
  | { kind: "path"; ink: Ink; from: number; to: number }
  | { kind: "text"; text: string; x: number; y: number; type: Type }
  | { kind: "image"; pixels: Pixels; box: Box }
  | { kind: "clipped"; box: Box; calls: Call[] };

export interface Recording {
  calls: Call[];
  /** Five numbers per stroke: the stroke's index in `STROKES`, followed by up to four arguments. */
  strokes: Float32Array<ArrayBuffer>;
}

const STROKES = ["moveTo", "lineTo", "closePath", "rect", "circle", "dot"] as const;
const STRIDE = 5;

export const strokeCount = ({ strokes }: Recording): number => strokes.length / STRIDE;

export class RecordingPainter implements Painter {
  #calls: Call[] = [];
  #strokes = new Float32Array(STRIDE * 4096);
  #length = 0;
  #pen: Pen = {
    moveTo: (x, y) => this.#add(0, x, y),
    lineTo: (x, y) => this.#add(1, x, y),
    closePath: () => this.#add(2),
    rect: (x, y, width, height) => this.#add(3, x, y, width, height),
    circle: (x, y, radius) => this.#add(4, x, y, radius),
    dot: (x, y, radius) => this.#add(5, x, y, radius),
  };

  get recording(): Recording {
    return { calls: this.#calls, strokes: this.#strokes.subarray(0, this.#length) };
  }

  path(ink: Ink, trace: (pen: Pen) => void): void {
    const from = this.#length;
    trace(this.#pen);
    this.#calls.push({ kind: "path", ink, from, to: this.#length });
  }

  text(text: string, x: number, y: number, type: Type): void {
    this.#calls.push({ kind: "text", text, x, y, type });
  }

  image(pixels: Pixels, box: Box): void {
    this.#calls.push({ kind: "image", pixels, box });
  }

  clipped(box: Box, draw: () => void): void {
    const outer = this.#calls;
    this.#calls = [];
    draw();
    outer.push({ kind: "clipped", box, calls: this.#calls });
    this.#calls = outer;
  }

  #add(stroke: number, a = 0, b = 0, c = 0, d = 0): void {
    const at = this.#length;
    if (at === this.#strokes.length) {
      const larger = new Float32Array(2 * at);
      larger.set(this.#strokes);
      this.#strokes = larger;
    }
    const strokes = this.#strokes;
    strokes[at] = stroke;
    strokes[at + 1] = a;
    strokes[at + 2] = b;
    strokes[at + 3] = c;
    strokes[at + 4] = d;
    this.#length += STRIDE;
  }
}

export function replay(painter: Painter, { calls, strokes }: Recording): void {
  for (const call of calls) {
    if (call.kind === "text") painter.text(call.text, call.x, call.y, call.type);
    else if (call.kind === "image") painter.image(call.pixels, call.box);
    else if (call.kind === "clipped") painter.clipped(call.box, () => replay(painter, { calls: call.calls, strokes }));
    else {
      painter.path(call.ink, (pen) => {
        const methods = STROKES.map((name) => pen[name]);
        for (let at = call.from; at < call.to; at += STRIDE) {
          methods[strokes[at]](strokes[at + 1], strokes[at + 2], strokes[at + 3], strokes[at + 4]);
        }
      });
    }
  }
}
