// The forms in which a program can give rows of numbers, and their conversion to a matrix.

import type { Matrix } from "./table.js";
import { counted } from "./text.js";

type Cells = ArrayLike<number | bigint | null | undefined>;

/** What the columns and the rows are called. */
export interface Naming {
  /** A name for each column. */
  names?: string[];
  /** A label for each row. Labels color the rows and are not features. */
  labels?: ArrayLike<string | number | null>;
}

/** All numbers in one array, row by row. */
export interface FlatRows extends Naming {
  values: Cells;
  /** The number of columns, or their names. */
  columns: number | string[];
}

/** NaN, `null` and `undefined` stand for a missing value. */
export type Rows = Cells[] | FlatRows | (Naming & { rows: Cells[] | FlatRows });

const FORMS = "The rows must be an array of arrays of numbers, or { values, columns }.";

/** Copies the numbers, so that the caller may go on changing its own. */
export function matrixOf(given: Rows, outer: Naming = {}): Matrix {
  if (Array.isArray(given)) return matrixOf(flattened(given), outer);
  if (typeof given !== "object" || given === null) throw new TypeError(FORMS);
  if ("rows" in given && given.rows !== undefined) return matrixOf(given.rows, given);
  if (!("values" in given) || !isList(given.values)) throw new TypeError(FORMS);

  const columns = Array.isArray(given.columns) ? given.columns.length : given.columns;
  if (!Number.isInteger(columns) || columns < 0 || columns >= 2 ** 32)
    throw new TypeError("columns must be the number of columns, or a list of their names.");
  const names = Array.isArray(given.columns) ? given.columns : (given.names ?? outer.names);
  return {
    kind: "matrix",
    values: floatsOf(given.values, columns),
    columns,
    names: textsOf(names, "names"),
    labels: textsOf(given.labels ?? outer.labels, "labels"),
  };
}

const isList = (value: unknown): value is Cells =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

function flattened(rows: Cells[]): FlatRows {
  const columns = rows[0]?.length ?? 0;
  for (const [at, row] of rows.entries()) {
    if (!isList(row)) throw new TypeError(FORMS);
    if (row.length !== columns)
      throw new RangeError(`Row ${at + 1} has ${counted(row.length, "value")}, but the first row has ${columns}.`);
  }
  return { values: rows.flatMap((row) => Array.from(row)), columns };
}

function floatsOf(cells: Cells, columns: number): Float64Array {
  const floats = new Float64Array(cells.length);
  for (let at = 0; at < cells.length; at++) {
    const cell = cells[at] ?? Number.NaN;
    if (typeof cell !== "number" && typeof cell !== "bigint") {
      const place = `row ${Math.floor(at / columns) + 1}, column ${(at % columns) + 1}`;
      throw new TypeError(`The value in ${place} is not a number. Give the rows' labels separately, as labels.`);
    }
    floats[at] = Number(cell);
  }
  return floats;
}

function textsOf(items: Naming["labels"], option: string): string[] {
  if (items === undefined) return [];
  if (!isList(items)) throw new TypeError(`${option} must be an array.`);
  return Array.from(items, (item) => String(item ?? ""));
}
