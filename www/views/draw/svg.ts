import { escapeHtml } from "../../engine/table/text.js";
import { type Box, FONT, type Ink, type Painter, type Pen, type Pixels, type Type } from "./painter.js";

const round = (value: number) => Math.round(value * 10) / 10;

function tag(name: string, attributes: object, content = ""): string {
  const written = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const pairs = written.map(([key, value]) => ` ${key}="${escapeHtml(String(value))}"`).join("");
  return `<${name}${pairs}${content ? `>${content}</${name}>` : "/>"}`;
}

export class SvgPainter implements Painter {
  #parts: string[] = [];
  #clips = 0;

  /** `encode` converts pixels to a data URL. */
  constructor(private encode: (pixels: Pixels) => string) {}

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
      // A tiny dot looks the same as a square, and a square takes a third as many characters in the file.
      dot: (x, y, radius) =>
        radius > 1
          ? pen.circle(x, y, radius)
          : pen.rect(x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius),
    };
    trace(pen);
    const line = stroke && { stroke, "stroke-width": width, "stroke-dasharray": dashed ? "4 3" : undefined };
    if (d) this.#parts.push(tag("path", { d, fill, opacity: alpha, ...line }));
  }

  text(text: string, x: number, y: number, { color, size, align = "left", bold, upright }: Type): void {
    const attributes = {
      transform: `translate(${round(x)} ${round(y)})${upright ? " rotate(-90)" : ""}`,
      dy: "0.35em",
      fill: color,
      "font-size": size,
      "font-weight": bold ? 600 : undefined,
      "text-anchor": { left: "start", center: "middle", right: "end" }[align],
    };
    this.#parts.push(tag("text", attributes, escapeHtml(text)));
  }

  image(pixels: Pixels, box: Box): void {
    const style = pixels.crisp ? "image-rendering:pixelated" : undefined;
    this.#parts.push(tag("image", { ...box, preserveAspectRatio: "none", style, href: this.encode(pixels) }));
  }

  clipped(box: Box, draw: () => void): void {
    const id = `clip${this.#clips}`;
    this.#clips++;
    this.#parts.push(tag("clipPath", { id }, tag("rect", box)), `<g clip-path="url(#${id})">`);
    draw();
    this.#parts.push("</g>");
  }

  document(width: number, height: number): string {
    const attributes = { xmlns: "http://www.w3.org/2000/svg", width, height, viewBox: `0 0 ${width} ${height}` };
    return tag("svg", { ...attributes, "font-family": FONT, "stroke-linejoin": "round" }, this.#parts.join("\n"));
  }
}
