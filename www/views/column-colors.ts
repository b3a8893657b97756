// Turns any column of a table into colors and a legend. The columns are counted through the features, and then through
// the table's other columns.

import { range, sort } from "d3-array";
import { type RunData, settingOf } from "../engine/run-data.js";
import { cutTo, pairText } from "../engine/table/text.js";
import type { Column, Question } from "../engine/types.js";
import { type Key, remark } from "./draw/key.js";
import { SHAPE_COUNT, shapeAt } from "./draw/shapes.js";
import { classKeys } from "./label-marks.js";
import type { Palette } from "./palette.js";
import type { Looking } from "./view.js";

const SHADES = 64;
const MOST_LETTERS = 30;

/** The first color is for missing values. The functions take a value of the column, and return an index. */
export interface ColumnScale {
  colors: string[];
  keys: Key[];
  colorOf(value: number): number;
  shapeOf?(value: number): number;
}

const columnName = ({ scene }: RunData, index: number): string | undefined =>
  scene.features[index] ?? scene.other_columns[index - scene.features.length];

/** Returns the column that colors the points, or undefined if something else does. */
export function colorColumn(run: RunData): number | undefined {
  const index = Number(settingOf(run, "color_column")) - 1;
  const exists = run.scene.has_rows && columnName(run, index) !== undefined;
  return settingOf(run, "color") === "column" && exists ? index : undefined;
}

/** Returns the column that the map's cells show, if that column is not a feature. */
export function otherCellColumn(run: RunData): number | undefined {
  const index = Number(settingOf(run, "cell_column")) - 1;
  const isOther = index >= run.scene.features.length && columnName(run, index) !== undefined;
  return settingOf(run, "cell") === "column" && isOther ? index : undefined;
}

/** A run keeps one answer of each kind, so every view asks for all the columns that are in use. */
export function columnsQuestion(run: RunData): Question {
  return { kind: "columns", columns: [colorColumn(run), otherCellColumn(run)].filter((index) => index !== undefined) };
}

export const columnAt = ({ answers }: RunData, index?: number): Column | undefined =>
  answers.columns?.columns.find((column) => column.index === index);

function numberScale(column: Column, name: string, { level }: Palette): ColumnScale {
  const [low, high] = pairText(column.low, column.high, column);
  const key = {
    label: name,
    ramp: level,
    low: column.values.some((value) => value < 0) ? `≤ ${low}` : low,
    high: column.values.some((value) => value > 1) ? `≥ ${high}` : high,
  };
  return {
    colors: range(SHADES).map((shade) => level(shade / (SHADES - 1))),
    keys: [key],
    colorOf: (value) => Math.round((SHADES - 1) * Math.min(Math.max(value, 0), 1)),
  };
}

/** If the categories outnumber the marks, only the commonest get their own color, and the last color takes the rest. */
function categoryScale(
  { values, is_label }: Column,
  categories: string[],
  name: string,
  palette: Palette,
): ColumnScale {
  const colors = palette.classes;
  const areTooMany = !is_label && categories.length > SHAPE_COUNT * colors.length;
  const counts = new Uint32Array(categories.length);
  for (const value of values) if (value < counts.length) counts[value]++;
  const alphabet = new Intl.Collator("en", { numeric: true });
  let shown = range(categories.length);
  if (areTooMany) shown = sort(shown, (category) => -counts[category]).slice(0, colors.length - 1);
  else if (!is_label) shown.sort((a, b) => alphabet.compare(categories[a], categories[b]));
  const places = new Map(shown.map((category, place) => [category, place]));
  const placeOf = (value: number) => places.get(value) ?? shown.length;
  const names = shown.map((category) => cutTo(categories[category], MOST_LETTERS));
  if (areTooMany) names.push("All others");
  return {
    colors,
    keys: [remark(`${name}:`), ...classKeys(names, colors)],
    colorOf: (value) => placeOf(value) % colors.length,
    shapeOf: names.length > colors.length ? (value) => shapeAt(colors, placeOf(value)) : undefined,
  };
}

function scaleOf(column: Column, name: string, palette: Palette): ColumnScale {
  const { categories, values } = column;
  const known = categories ? categoryScale(column, categories, name, palette) : numberScale(column, name, palette);
  const missing: Key[] = values.some(Number.isNaN) ? [{ label: "Missing", mark: "dot", color: palette.missing }] : [];
  const { shapeOf } = known;
  return {
    colors: [palette.missing, ...known.colors],
    keys: [...known.keys, ...missing],
    colorOf: (value) => (Number.isNaN(value) ? 0 : 1 + known.colorOf(value)),
    shapeOf: shapeOf && ((value) => (Number.isNaN(value) ? 0 : shapeOf(value))),
  };
}

const scales = new WeakMap<Column, { palette: Palette; scale: ColumnScale }>();

export function columnScale({ run, viewState: { palette } }: Looking, column: Column): ColumnScale {
  const known = scales.get(column);
  if (known?.palette === palette) return known.scale;
  const scale = scaleOf(column, cutTo(columnName(run, column.index) ?? "", MOST_LETTERS), palette);
  scales.set(column, { palette, scale });
  return scale;
}
