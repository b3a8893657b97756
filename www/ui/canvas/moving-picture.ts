// Shows the pictures of a moving run on a canvas. Where the flash guard leaves pictures out, each picture that it admits
// fades into the next, so that the motion stays continuous.

import type { TimeSource } from "../../engine/playback/shared-clock.js";
import { CanvasPainter } from "../../views/draw/canvas.js";
import { FlashGuard, SAMPLE_SPACING } from "./flash-guard.js";

const FRAME_MS = 17;
/** After this long without a picture, the next picture begins a new motion. */
const LONGEST_GAP_MS = 1000;

const SCREEN_TIME: TimeSource = {
  now: () => performance.now(),
  requestFrame: (callback) => requestAnimationFrame(callback),
};

interface Fade {
  from: ImageBitmap;
  to: ImageBitmap;
  began: number;
  duration: number;
}

let sampler: OffscreenCanvasRenderingContext2D | undefined;

/** Returns a sparse grid of the picture's pixels, as they look on `ground`. `scale` is in device pixels per CSS pixel. */
function samplesOf(picture: ImageBitmap, scale: number, ground: string): ImageData {
  const [columns, rows] = [picture.width, picture.height].map((side) => Math.ceil(side / scale / SAMPLE_SPACING));
  sampler ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }) as NonNullable<typeof sampler>;
  Object.assign(sampler.canvas, { width: columns, height: rows });
  sampler.imageSmoothingEnabled = false;
  sampler.fillStyle = ground;
  sampler.fillRect(0, 0, columns, rows);
  sampler.drawImage(picture, 0, 0, columns, rows);
  return sampler.getImageData(0, 0, columns, rows);
}

export class MovingPicture {
  #motion?: { guard: FlashGuard; size: string; lastTime: number };
  /** The last picture that the guard admitted. */
  #latest?: ImageBitmap;
  #fade?: Fade;

  constructor(
    private canvas: HTMLCanvasElement,
    private time = SCREEN_TIME,
  ) {}

  /**
   * Takes the next picture, and returns whether the picture is shown. The bitmap is closed when it is no longer needed.
   * `ground` is the color behind the canvas.
   */
  offer(picture: ImageBitmap, scale: number, ground: string): boolean {
    const now = this.time.now();
    const samples = samplesOf(picture, scale, ground);
    const size = [picture.width, picture.height, scale].join();
    if (this.#motion?.size !== size || now - this.#motion.lastTime > LONGEST_GAP_MS) {
      this.stop();
      this.#motion = { guard: new FlashGuard(samples, now), size, lastTime: now };
    }
    this.#motion.lastTime = now;
    const duration = this.#motion.guard.admit(samples, now);
    if (duration === undefined) {
      picture.close();
      return false;
    }
    const from = this.#latest ?? picture;
    this.#endFade();
    this.#latest = picture;
    this.#fade = { from, to: picture, began: now, duration: from === picture ? 0 : duration };
    this.#paint(this.#fade);
    return true;
  }

  /** Leaves the canvas alone until the next picture is offered. Call this before drawing on the canvas directly. */
  stop(): void {
    this.#endFade();
    this.#latest?.close();
    this.#latest = undefined;
  }

  #endFade(): void {
    if (this.#fade?.from !== this.#latest) this.#fade?.from.close();
    this.#fade = undefined;
  }

  #paint(fade: Fade): void {
    if (fade !== this.#fade) return;
    const share = Math.min((this.time.now() - fade.began + FRAME_MS) / fade.duration, 1);
    const { width, height } = fade.to;
    new CanvasPainter(this.canvas, width, height, 1);
    const context = this.canvas.getContext("2d") as CanvasRenderingContext2D;
    context.save();
    context.globalAlpha = share;
    context.drawImage(fade.to, 0, 0);
    // The pictures are transparent. Adding them, unlike stacking them, leaves the parts that they share unchanged.
    context.globalCompositeOperation = "lighter";
    context.globalAlpha = 1 - share;
    if (share < 1) context.drawImage(fade.from, 0, 0);
    context.restore();
    if (share < 1) this.time.requestFrame(() => this.#paint(fade));
  }
}
