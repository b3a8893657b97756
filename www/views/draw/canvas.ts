import {
  type Box,
  FONT,
  type Ink,
  type Painter,
  type Pen,
  type Pixels,
  PRINT_BASELINE,
  PRINT_FONT,
  type Type,
} from "./painter.js";

type AnyCanvas = HTMLCanvasElement | OffscreenCanvas;

const contextOf = (canvas: AnyCanvas) => canvas.getContext("2d") as CanvasRenderingContext2D;

export function filled<Canvas extends AnyCanvas>(canvas: Canvas, { rgba, width, height }: Pixels): Canvas {
  canvas.width = width;
  canvas.height = height;
  contextOf(canvas).putImageData(new ImageData(rgba, width, height), 0, 0);
  return canvas;
}

/** Replaces the content of a canvas with `picture`, and then closes the bitmap. */
export function showPicture(canvas: HTMLCanvasElement, picture: ImageBitmap): void {
  new CanvasPainter(canvas, picture.width, picture.height, 1);
  contextOf(canvas).drawImage(picture, 0, 0);
  picture.close();
}

const images = new WeakMap<Pixels, OffscreenCanvas>();

export class CanvasPainter implements Painter {
  #context: CanvasRenderingContext2D;
  #pen: Pen;
  #ink: Ink = {};
  #font = "";
  #isForPrint: boolean;

  /**
   * Resizes the canvas to `width` × `height` CSS pixels at `scale` device pixels each, and clears it. A picture for print
   * takes longer to draw, and looks like its SVG.
   */
  constructor(canvas: AnyCanvas, width: number, height: number, scale: number, { isForPrint = false } = {}) {
    this.#isForPrint = isForPrint;
    const across = Math.round(width * scale);
    const down = Math.round(height * scale);
    if (canvas.width !== across || canvas.height !== down) {
      canvas.width = across;
      canvas.height = down;
    }
    const context = contextOf(canvas);
    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.clearRect(0, 0, width + 1, height + 1);
    this.#context = context;
    // Each circle gets its own path. Browsers have a fast route for a single circle, but not for many in one path.
    const circle = (x: number, y: number, radius: number) => {
      context.beginPath();
      context.arc(x, y, Math.min(radius, 1e5), 0, 2 * Math.PI);
      this.#apply();
      context.beginPath();
    };
    // As in an SVG, translucent circles of one path do not darken where they overlap.
    const circleInPath = (x: number, y: number, radius: number) => {
      context.moveTo(x + radius, y);
      context.arc(x, y, radius, 0, 2 * Math.PI);
    };
    this.#pen = {
      moveTo: (x, y) => context.moveTo(x, y),
      lineTo: (x, y) => context.lineTo(x, y),
      closePath: () => context.closePath(),
      rect: (x, y, width, height) => context.rect(x, y, width, height),
      circle,
      dot: (x, y, radius) =>
        radius * scale > 1.6
          ? circle(x, y, radius)
          : context.fillRect(x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius),
      ...(isForPrint && { circle: circleInPath, dot: circleInPath }),
    };
  }

  path(ink: Ink, trace: (pen: Pen) => void): void {
    const context = this.#context;
    this.#ink = ink;
    context.globalAlpha = ink.alpha ?? 1;
    if (ink.fill) context.fillStyle = ink.fill;
    if (ink.stroke) {
      context.strokeStyle = ink.stroke;
      context.lineWidth = ink.width ?? 1;
      context.lineJoin = "round";
      context.setLineDash(ink.dashed ? [4, 3] : []);
    }
    context.beginPath();
    trace(this.#pen);
    this.#apply();
    context.globalAlpha = 1;
  }

  #apply(): void {
    if (this.#ink.fill) this.#context.fill();
    if (this.#ink.stroke) this.#context.stroke();
  }

  text(text: string, x: number, y: number, { color, size, align = "left", bold, upright }: Type): void {
    const context = this.#context;
    // Setting the font is slow even when it does not change, so set it only when needed.
    const font = `${bold ? 600 : 400} ${size}px ${this.#isForPrint ? PRINT_FONT : FONT}`;
    if (font !== this.#font) {
      context.font = font;
      this.#font = font;
    }
    context.fillStyle = color;
    context.textAlign = align;
    context.textBaseline = this.#isForPrint ? "alphabetic" : "middle";
    const drop = this.#isForPrint ? PRINT_BASELINE * size : 0;
    if (upright) {
      context.save();
      context.rotate(-Math.PI / 2);
      context.fillText(text, -y, x + drop);
      context.restore();
    } else context.fillText(text, x, y + drop);
  }

  image(pixels: Pixels, { x, y, width, height }: Box): void {
    const image = images.get(pixels) ?? filled(new OffscreenCanvas(1, 1), pixels);
    images.set(pixels, image);
    this.#context.imageSmoothingEnabled = !pixels.crisp;
    this.#context.drawImage(image, x, y, width, height);
  }

  clipped({ x, y, width, height }: Box, draw: () => void): void {
    const context = this.#context;
    context.save();
    context.beginPath();
    context.rect(Math.round(x), Math.round(y), Math.round(width), Math.round(height));
    context.clip();
    draw();
    context.restore();
    this.#font = "";
  }
}
