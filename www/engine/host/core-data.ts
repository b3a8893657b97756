// Hands the content of a table to the core.

import { USUAL_ENCODING } from "../constants.js";
import { type Content, textOf } from "../table/table.js";
import { Data } from "../wasm/topodrape.js";

/** The caller must free the result. Without `content`, the result stands for the data that a preset names. */
export function coreData(content?: Exclude<Content, { kind: "file" }>): Data {
  switch (content?.kind) {
    case undefined:
      return Data.of_preset();
    case "text":
      return Data.of_text(content.text, USUAL_ENCODING);
    case "matrix":
      return Data.of_matrix(content.values, content.columns, content.names, content.labels);
    case "sheet":
      return Data.of_sheet(content.rows, content.columns, content.numbers, content.texts, content.name);
    case "pixels":
      return Data.of_photo(content.rgba, content.width, content.side);
  }
}

/** Like `coreData`, and it also decodes a text file. */
export async function decodedCoreData(content?: Content): Promise<Data> {
  if (content?.kind !== "file") return coreData(content);
  const { blob, encoding = USUAL_ENCODING, decodedFrom = encoding } = content;
  if (encoding === USUAL_ENCODING) {
    const data = Data.of_utf8(new Uint8Array(await blob.arrayBuffer()), decodedFrom);
    if (data) return data;
  }
  return Data.of_text(await textOf(blob, encoding), decodedFrom);
}

/** Calls `use` with a value of the core, and then frees the value. */
export function using<Value extends { free(): void }, Result>(value: Value, use: (value: Value) => Result): Result {
  try {
    return use(value);
  } finally {
    value.free();
  }
}
