// A user's table, in the form in which the page keeps it and sends it to workers.

import { USUAL_ENCODING } from "../constants.js";

/** The bytes of a text file. A blob goes to a worker without being copied. */
export interface TextFile {
  kind: "file";
  blob: Blob;
  /** The encoding of the blob, if the user has named it. */
  encoding?: string;
  /** Set if the blob was taken out of a saved map: the encoding that the map recorded for its table. */
  decodedFrom?: string;
}

/** A table that a figure carries stays a string, because WebKit lets no worker read a blob on a page from disk. */
export interface Text {
  kind: "text";
  text: string;
}

export interface Matrix {
  kind: "matrix";
  /** Row by row. */
  values: Float64Array;
  columns: number;
  names: string[];
  labels: string[];
}

/** The filled cells of a workbook's sheet, as `Cells` in formats/src/xlsx/cells.rs describes them. */
export interface Sheet {
  kind: "sheet";
  rows: Uint32Array;
  columns: Uint32Array;
  numbers: Float64Array;
  texts: string[];
  /** The name of the sheet, or an empty text if the workbook has only one. */
  name: string;
}

/** The pixels of a photo, to be cut into square pieces of `side` pixels. */
export interface Pixels {
  kind: "pixels";
  rgba: Uint8Array;
  width: number;
  side: number;
}

export type Content = TextFile | Text | Matrix | Sheet | Pixels;

export interface Table {
  /** Differs whenever the content does, so that a worker can keep what it has read. */
  id: string;
  name: string;
  content: Content;
  /** A name for each row of a matrix, which has no column that could hold the names. */
  rowNames?: string[];
  workbook?: Workbook;
  /** The photo that the table was cut from, and the side of its pieces. */
  photo?: { file: File; side: number };
}

/** The workbook that a sheet came from. */
export interface Workbook {
  file: File;
  sheet: string;
  sheets: string[];
  /** Sentences about what the cells do not show, such as hidden rows. */
  notes: string[];
}

let count = 0;

export function newTable(table: Omit<Table, "id">): Table {
  return { ...table, id: `table-${++count}` };
}

/** A table that came with a figure or a link. */
export const carriedTable = (content: Text | Matrix): Table => newTable({ name: "its own table", content });

/** Roughly the bytes that a worker receives. */
export function sizeOf(content: Content): number {
  switch (content.kind) {
    case "file":
      return content.blob.size;
    case "text":
      return content.text.length;
    case "matrix":
      return content.values.byteLength;
    case "sheet":
      return 2 * content.numbers.byteLength;
    case "pixels":
      return content.rgba.byteLength;
  }
}

/** Decodes a file. A byte-order mark overrides `encoding`, as it does in the CLI. */
export function textOf(blob: Blob, encoding = USUAL_ENCODING): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(blob, encoding);
  });
}
