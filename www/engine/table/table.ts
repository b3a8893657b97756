import { USUAL_ENCODING } from "../constants.js";

/** A table as its bytes. A blob goes to a worker without being copied. */
export interface Table {
  /** Differs whenever the text does, so that a worker can keep what it has read. */
  id: string;
  name: string;
  blob: Blob;
  /** The text of the blob, for a table that a figure carries: see `BundledTable`. */
  text?: string;
  /** Of the blob, if the user has named it. */
  encoding?: string;
  /** Set if the blob is text that was taken out of a workbook or a saved map: what it was decoded from then. */
  decodedFrom?: string;
  workbook?: Workbook;
  /** The photo that it was cut from, and the side of its pieces. */
  photo?: { file: File; side: number };
}

/** It goes to a worker as text: on a page from disk, WebKit lets no worker read a blob. */
export interface BundledTable {
  id: string;
  text: string;
}

/** Where a table's text came from. */
export interface Workbook {
  file: File;
  sheet: string;
  sheets: string[];
  /** What the text does not show, such as hidden rows. */
  notes: string[];
}

let count = 0;

export function newTable(contents: Omit<Table, "id">): Table {
  return { ...contents, id: `table-${++count}` };
}

/** A table that came with a figure or a link. */
export const carriedTable = (text: string): Table => newTable({ name: "its own table", blob: new Blob([text]), text });

/** What the user's own file was in. A map remembers it, to read new rows the same way. */
export const fileEncodingOf = (table?: Table): string => table?.decodedFrom ?? table?.encoding ?? USUAL_ENCODING;

/** A byte-order mark overrides `encoding`, as it does in the CLI. */
export function textOf({ blob, encoding }: Pick<Table, "blob" | "encoding">): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(blob, encoding ?? USUAL_ENCODING);
  });
}
