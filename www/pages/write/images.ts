// A lesson's images. Each is a data URL in a reference definition at the end of the text, where the editor folds it.

import { type EditorState, StateField, type Text, type TransactionSpec } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { EMBEDDED_IMAGE } from "../../lesson/format/allowed.js";
import type { BlockSource } from "../../lesson/format/blocks.js";
import { insertParagraph } from "./edits.js";

export const IMAGE_TYPES = "image/png,image/jpeg,image/gif,image/webp,image/svg+xml";
export const IMAGE_LIMIT = "1 MB";
const MOST_BYTES = 1_000_000;
const DATA_URL = /data:image\/[\w+]+;base64,[\w+/=]+/g;
const BYTES_PER_CHARACTER = 3 / 4;

const inKilobytes = (bytes: number) => `${Math.ceil(bytes / 1000).toLocaleString("en-US")} KB`;

export async function dataUrlOf(file: File): Promise<string> {
  if (file.size > MOST_BYTES)
    throw new Error(
      `${file.name} has ${inKilobytes(file.size)}, and an image can have ${IMAGE_LIMIT}. Make it smaller first.`,
    );
  const url = await new Promise<string>((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result));
    reader.readAsDataURL(file);
  });
  const isImage =
    EMBEDDED_IMAGE.test(url) &&
    (await Object.assign(new Image(), { src: url })
      .decode()
      .then(
        () => true,
        () => false,
      ));
  if (!isImage) throw new Error(`${file.name} is not a PNG, JPEG, GIF, WebP or SVG image.`);
  return url;
}

export function insertImage(state: EditorState, sources: BlockSource[], url: string): TransactionSpec {
  const text = state.doc.toString();
  let number = 1;
  while (text.includes(`[image-${number}]`)) number++;
  const reference = insertParagraph(state, sources, `![«Say what the image shows»][image-${number}]`);
  const definition = {
    from: text.length,
    insert: `\n\n[image-${number}]: ${url}\n`.slice(text.endsWith("\n") ? 1 : 0),
  };
  return { ...reference, changes: [reference.changes ?? [], definition] };
}

/** The parser is slow on megabytes of data, so this gives it a short name for each image, and a way to find the data. */
export function withoutImageData(markdown: string) {
  const images = new Map<string, string>();
  const nameOf = (_: string, label: string, url: string) => {
    const name = `data:${images.size}`;
    images.set(name, url);
    return label + name;
  };
  const text = markdown.replace(new RegExp(`^(\\[[^\\]\\n]+\\]: *)(${DATA_URL.source})$`, "gm"), nameOf);
  return { text, findImage: (name: string) => images.get(name) };
}

class FoldedImage extends WidgetType {
  constructor(readonly bytes: number) {
    super();
  }

  override eq({ bytes }: FoldedImage): boolean {
    return bytes === this.bytes;
  }

  toDOM(): HTMLElement {
    const textContent = `image data, ${inKilobytes(this.bytes)}`;
    return Object.assign(document.createElement("span"), { className: "folded-image", textContent });
  }
}

function foldsIn(doc: Text): DecorationSet {
  const foldOf = ({ 0: { length }, index }: RegExpExecArray) =>
    Decoration.replace({ widget: new FoldedImage(length * BYTES_PER_CHARACTER) }).range(index, index + length);
  return Decoration.set([...doc.toString().matchAll(DATA_URL)].map(foldOf));
}

export const foldedImages = StateField.define<DecorationSet>({
  create: ({ doc }) => foldsIn(doc),
  update: (folds, { docChanged, newDoc }) => (docChanged ? foldsIn(newDoc) : folds),
  provide: (field) => [
    EditorView.decorations.from(field),
    EditorView.atomicRanges.of(({ state }) => state.field(field)),
  ],
});
