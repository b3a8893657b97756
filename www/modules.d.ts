// The gifenc package has no type declarations of its own.
declare module "gifenc/dist/gifenc.esm.js" {
  type Palette = number[][];
  export function quantize(rgba: Uint8ClampedArray, colors: number): Palette;
  export function applyPalette(rgba: Uint8ClampedArray, palette: Palette): Uint8Array;
  export function GIFEncoder(): {
    writeFrame(pixels: Uint8Array, width: number, height: number, options: { palette: Palette; delay?: number }): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
}

/** The build converts an imported Markdown file to HTML (see scripts/markdown.js). */
declare module "*.md" {
  const html: string;
  export default html;
}

declare module "*.md?lesson" {
  const lesson: import("./lesson/format/lesson.js").Lesson;
  export default lesson;
}

declare module "*.md?glossary" {
  const glossary: import("./lesson/format/lesson.js").Glossary;
  export default glossary;
}

/** The version in package.json, which the build puts in (see vite.config.js). */
declare const PACKAGE_VERSION: string;
