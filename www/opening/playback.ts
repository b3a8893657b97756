// Plays the recording on a canvas, with a button to pause it. Between two frames, each unit moves in a straight line.

import { render } from "lit";
import { MovingPicture } from "../ui/canvas/moving-picture.js";
import { iconButton } from "../ui/controls/icons.js";
import { CanvasPainter } from "../views/draw/canvas.js";
import { fitted, inset } from "../views/draw/painter.js";
import { DARK, LIGHT } from "../views/palette.js";
import { drawMesh, latticeColoring } from "../views/stage/mesh.js";
import { FRAMES_PER_SECOND, RESOLUTION, type Recording } from "./recording.js";

/** A hidden tab gets no animation frames. This limit keeps the recording from jumping when the tab is shown again. */
const LONGEST_TICK_SECONDS = 0.25;

export const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

export class Playback {
  readonly root = Object.assign(document.createElement("div"), { className: "recording" });
  isPaused = false;
  #canvas = document.createElement("canvas");
  #offscreen = new OffscreenCanvas(1, 1);
  #movingPicture = new MovingPicture(this.#canvas);
  #dark = matchMedia("(prefers-color-scheme: dark)");
  #sizes = new ResizeObserver(() => this.#draw());
  /** The index of the frame on show, with a fraction while the units are between two frames. */
  #position = 0;
  /** The index of the frame at which playback ends. */
  #last: number;
  #moving?: Promise<void>;

  constructor(private recording: Recording) {
    this.#last = recording.frames.length - 1;
    this.#canvas.role = "img";
    this.#canvas.ariaLabel = "The lattice of a self-organizing map, untangling itself";
    this.root.append(this.#canvas);
    this.#sizes.observe(this.#canvas);
    this.#dark.onchange = () => this.#draw();
    this.#setPaused(false);
  }

  /** Ends playback at the next recorded frame, and returns that frame's step once it is on show. */
  async end(): Promise<number> {
    this.#last = Math.ceil(this.#position);
    await this.#moving;
    return this.recording.frames[this.#last].step;
  }

  remove(): void {
    this.#last = Math.ceil(this.#position);
    this.#sizes.disconnect();
    this.#dark.onchange = null;
    this.root.remove();
  }

  #setPaused(isPaused: boolean): void {
    this.isPaused = isPaused;
    const toggle = () => this.#setPaused(!isPaused);
    render(isPaused ? iconButton("play", "Play", toggle) : iconButton("pause", "Pause", toggle), this.root);
    this.#moving ??= this.#move();
  }

  /** A pause goes on to the next recorded frame, so that the picture at rest is a true step of the run. */
  get #goal(): number {
    return this.isPaused ? Math.ceil(this.#position) : this.#last;
  }

  async #move(): Promise<void> {
    let before = await nextFrame();
    do {
      const now = await nextFrame();
      const seconds = Math.min((now - before) / 1000, LONGEST_TICK_SECONDS);
      before = now;
      this.#position = Math.min(this.#position + seconds * FRAMES_PER_SECOND, this.#goal);
      this.#draw();
    } while (this.#position < this.#goal);
    this.#moving = undefined;
  }

  #draw(): void {
    const { lattice, edges, frames } = this.recording;
    const { width, height } = this.#canvas.getBoundingClientRect();
    const plot = fitted(inset({ x: 0, y: 0, width, height }, 1));
    const from = frames[Math.floor(this.#position)];
    const to = frames[Math.ceil(this.#position)];
    const share = this.#position % 1;
    const offset = (at: number) =>
      (((1 - share) * from.positions[at] + share * to.positions[at]) * plot.width) / RESOLUTION;
    const count = from.positions.length / 2;
    const centers = new Float32Array(3 * count);
    for (let unit = 0; unit < count; unit++)
      centers.set([plot.x + offset(unit), plot.y + offset(count + unit)], 3 * unit);

    const palette = this.#dark.matches ? DARK : LIGHT;
    const isMoving = this.#position < this.#goal && width >= 1 && height >= 1;
    const painter = new CanvasPainter(isMoving ? this.#offscreen : this.#canvas, width, height, devicePixelRatio);
    const look = { ...latticeColoring(palette, lattice), isNeutral: false, side: plot.width };
    drawMesh(painter, { centers, edges, folded: (share < 0.5 ? from : to).folded }, look, {
      palette,
      paused: this.isPaused,
    });
    if (isMoving)
      this.#movingPicture.offer(this.#offscreen.transferToImageBitmap(), devicePixelRatio, palette.tokens.surface);
    else this.#movingPicture.stop();
    this.root.dataset.step = String(from.step);
  }
}
