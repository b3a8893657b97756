// The controls that say how a file is read.

import { html, nothing } from "lit";
import { OWN_TABLE, USUAL_ENCODING } from "../../engine/constants.js";
import { newTable, type Table } from "../../engine/table/table.js";
import type { Catalog, Choice } from "../../engine/types.js";
import { options } from "../../ui/controls/parameter.js";
import { targetValue } from "../../ui/controls/play-bar.js";
import { sheetOf } from "./files.js";

const ENCODINGS: Choice[] = [
  { id: "utf-8", label: "Unicode" },
  { id: "windows-1252", label: "Western (Windows)" },
  { id: "windows-1250", label: "Central European" },
  { id: "windows-1251", label: "Cyrillic" },
  { id: "macintosh", label: "Western (Mac)" },
  { id: "shift_jis", label: "Japanese" },
  { id: "gb18030", label: "Chinese" },
];

export function labeledSelect(label: string, choices: Choice[], value: string, set: (value: string) => unknown) {
  return html`<label>${label}<select @change=${(event: Event) => set(targetValue(event))}>${options(choices, value)}</select></label>`;
}

/** Returns the choices about how a table is read and scaled, such as the separator. */
export function tableChoices(catalog?: Catalog): { key: string; label: string; choices: Choice[]; usual: string }[] {
  const declared = catalog?.data.find(({ id }) => id === OWN_TABLE)?.parameters ?? [];
  return declared.flatMap(({ key, label, kind, default: usual }) =>
    kind.type === "choice" && key !== "pca_solver" ? { key, label, choices: kind.choices, usual: String(usual) } : [],
  );
}

/** Whether a key of the reader has any effect on this table. A sheet has no separator, and a matrix has no layout to guess. */
export function appliesTo({ content }: Table, key: string): boolean {
  if (content.kind === "matrix" || content.kind === "pixels")
    return ["missing", "distance_matrix", "wild_values"].includes(key);
  return content.kind !== "sheet" || key !== "separator";
}

/** The choice of encoding. Only a text file has that choice, and the table of a saved map is already decoded. */
export function encodingSelect(table: Table, set: (table: Table) => unknown) {
  const { content } = table;
  if (content.kind !== "file" || content.decodedFrom) return nothing;
  const current = content.encoding ?? USUAL_ENCODING;
  const isListed = ENCODINGS.some(({ id }) => id === current);
  const choices = isListed ? ENCODINGS : [...ENCODINGS, { id: current, label: current }];
  return labeledSelect("Encoding", choices, current, (encoding) =>
    set(newTable({ ...table, content: { ...content, encoding } })),
  );
}

export function sheetSelect({ workbook }: Table, set: (table: Promise<Table>) => unknown) {
  if (!workbook || workbook.sheets.length < 2) return nothing;
  const choices = workbook.sheets.map((name) => ({ id: name, label: name }));
  return labeledSelect("Sheet", choices, workbook.sheet, (sheet) => set(sheetOf(workbook.file, sheet)));
}
