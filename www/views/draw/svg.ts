import { escapeHtml } from "../../engine/table/text.js";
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

/** XML parsers limit the length of an attribute, so a longer path is split between its shapes. */
const LONGEST_PATH = 500_000;

const round = (value: number) => Math.round(value * 10) / 10;

function splitPath(d: string): string[] {
  const pieces: string[] = [];
  for (let start = 0; start < d.length; ) {
    const next = d.indexOf("M", start + LONGEST_PATH);
    const end = next < 0 ? d.length : next;
    pieces.push(d.slice(start, end));
    start = end;
  }
  return pieces;
}

function tag(name: string, attributes: object, content = ""): string {
  const written = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const pairs = written.map(([key, value]) => ` ${key}="${escapeHtml(String(value))}"`).join("");
  return `<${name}${pairs}${content ? `>${content}</${name}>` : "/>"}`;
}

export class SvgPainter implements Painter {
  #parts: string[] = [];
  #clips = 0;
  #isForPrint: boolean;

  /** `encode` converts pixels to a data URL. A file for print must also open in programs that know only SVG 1.1. */
  constructor(
    private encode: (pixels: Pixels) => string,
    { isForPrint = false } = {},
  ) {
    this.#isForPrint = isForPrint;
  }

  path({ fill = "none", stroke, width = 1, alpha, dashed }: Ink, trace: (pen: Pen) => void): void {
    let d = "";
    const pen: Pen = {
      moveTo(x, y) {
        d += `M${round(x)} ${round(y)}`;
      },
      lineTo(x, y) {
        d += `L${round(x)} ${round(y)}`;
      },
      closePath() {
        d += "Z";
      },
      rect(x, y, across, down) {
        d += `M${round(x)} ${round(y)}h${round(across)}v${round(down)}h${round(-across)}Z`;
      },
      circle(x, y, radius) {
        const r = round(radius);
        d += `M${round(x - r)} ${round(y)}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
      },
      // On a screen a tiny dot looks the same as a square, and a square takes a third as many characters in the file.
      dot: (x, y, radius) =>
        radius > 1 || this.#isForPrint
          ? pen.circle(x, y, radius)
          : pen.rect(x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius),
    };
    trace(pen);
    const line = stroke && { stroke, "stroke-width": width, "stroke-dasharray": dashed ? "4 3" : undefined };
    for (const piece of splitPath(d)) this.#parts.push(tag("path", { d: piece, fill, opacity: alpha, ...line }));
  }

  text(text: string, x: number, y: number, { color, size, align = "left", bold, upright }: Type): void {
    const attributes = {
      transform: `translate(${round(x)} ${round(y)})${upright ? " rotate(-90)" : ""}`,
      dy: `${PRINT_BASELINE}em`,
      fill: color,
      "font-size": size,
      "font-weight": bold ? 600 : undefined,
      "text-anchor": { left: "start", center: "middle", right: "end" }[align],
    };
    this.#parts.push(tag("text", attributes, escapeHtml(text)));
  }

  image(pixels: Pixels, box: Box): void {
    const style = pixels.crisp ? "image-rendering:pixelated" : undefined;
    const link = { [this.#isForPrint ? "xlink:href" : "href"]: this.encode(pixels) };
    this.#parts.push(tag("image", { ...box, preserveAspectRatio: "none", style, ...link }));
  }

  clipped(box: Box, draw: () => void): void {
    const id = `clip${this.#clips}`;
    this.#clips++;
    this.#parts.push(tag("clipPath", { id }, tag("rect", box)), `<g clip-path="url(#${id})">`);
    draw();
    this.#parts.push("</g>");
  }

  /** `millimeters` is the printed width. Without it, the size is given in pixels. */
  document(width: number, height: number, millimeters?: number): string {
    const printed = (length: number) => `${Number((((millimeters ?? 0) * length) / width).toFixed(3))}mm`;
    const attributes = {
      xmlns: "http://www.w3.org/2000/svg",
      "xmlns:xlink": this.#isForPrint ? "http://www.w3.org/1999/xlink" : undefined,
      width: millimeters ? printed(width) : width,
      height: millimeters ? printed(height) : height,
      viewBox: `0 0 ${width} ${height}`,
      "font-family": this.#isForPrint ? PRINT_FONT : FONT,
      "stroke-linejoin": "round",
    };
    return tag("svg", attributes, this.#parts.join("\n"));
  }
}
