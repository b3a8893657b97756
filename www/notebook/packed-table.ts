// Unpacks a table that python/topodrape/_tables.py has packed.

import { carriedTable, type Table } from "../engine/table/table.js";
import type { Bytes } from "./protocol.js";

type Header = { text: string } | { columns: number; names: string[]; labels: string[]; row_names: string[] };

const NEWLINE = 10;

/** A packed table is a gzip stream of one line of JSON, followed by the numbers as 64-bit floats, row by row. */
export async function unpackedTable(packed: Bytes | DataView<ArrayBuffer>): Promise<Table> {
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const buffer = await new Response(stream).arrayBuffer();
  const end = new Uint8Array(buffer).indexOf(NEWLINE);
  const header: Header = JSON.parse(new TextDecoder().decode(buffer.slice(0, end)));
  if ("text" in header) return carriedTable({ kind: "text", text: header.text });
  const { columns, names, labels, row_names: rowNames } = header;
  const values = new Float64Array(buffer.slice(end + 1));
  return { ...carriedTable({ kind: "matrix", values, columns, names, labels }), rowNames };
}
