// Tests the package's functions for saved maps by comparing them with the CLI.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createRun, openMap } from "../lib/index.js";
import { cli } from "./cli.js";
import { temporaryFolder } from "./folder.js";

const IRIS = readFileSync("data/iris.csv", "utf8");
const QUICK = "algorithm=lde&rows=4&cols=5&steps=3000";

async function runTo(step, preset = QUICK) {
  const run = await createRun(preset, { table: IRIS });
  run.advance(step);
  return run;
}

test("a map saved halfway opens at its step, and ends as it would have, here and in the CLI", async () => {
  const text = (await runTo(1000)).save();
  const { centers } = (await runTo(Infinity)).result();
  const opened = await openMap(text);
  expect([opened.step, opened.finished]).toEqual([1000, false]);
  opened.advance(Infinity);
  expect(opened.result().centers).toEqual(centers);
  const path = join(temporaryFolder(), "map.json");
  writeFileSync(path, text);
  expect(cli("resume", path).centers).toEqual(centers);
});

test("a map without its table places rows, and trains on once it has the table again", async () => {
  const run = await runTo(Infinity);
  const text = run.save({ table: false });
  const opened = await openMap(text);
  const placed = opened.place("5;3,5;1,4;0,2\n;3;5;2\n");
  expect(placed.rows).toEqual([
    expect.objectContaining({ predicted_label: "setosa", distance: expect.any(Number) }),
    null,
  ]);
  expect(opened.place(IRIS).rows.map(({ unit }) => unit)).toEqual(run.result().assignments);
  expect(opened.place("5;3,5;1,4;0,2\n;3;6;2,4\n", { missing: "mean" }).rows[1].predicted_label).toBe("virginica");
  const doubted = opened.place("5;3,5;1,4;0,2\n5;3,5;-9999;0,2\n");
  expect([doubted.unusual, ...doubted.rows.map(({ unusual }) => unusual)]).toEqual([1, 0, 1]);
  expect(() => opened.trainOn(10)).toThrow("without its table");

  const whole = await openMap(text, { table: IRIS });
  whole.trainOn(500);
  whole.advance(Infinity);
  expect(whole.step).toBe(3500);
});

test.each(["v1/tables/year", "v2/tables/first-reader", "v2/tables/workbook", "v2/tables/bare-som", "v2/page/photo"])(
  "the released map %s opens",
  async (name) => {
    const text = readFileSync(`tests/fixtures/${name}.map.json`, "utf8");
    expect((await openMap(text)).result().centers).toEqual(JSON.parse(text).centers);
  },
);

test.each([
  ["{", /saved map is incomplete/],
  ["null", /not a saved map/],
  ['{"format":"topodrape-map","version":9}', /version 9/],
  [7, /as a string/],
])("%j is refused as a map", async (text, cause) => {
  await expect(openMap(text)).rejects.toThrow(cause);
});

const [HEADER, ...LINES] = IRIS.trim()
  .split("\n")
  .map((line) => line.split(","));
const ROWS = LINES.map((cells) => cells.slice(0, 4).map(Number));
const FLAT = { values: Float64Array.from(ROWS.flat()), columns: 4 };

async function finishedRun(options) {
  const run = await createRun(QUICK, options);
  run.advance(Infinity);
  return run;
}

test("the same numbers give the same bits as CSV, as arrays and as a .npy file", async () => {
  const { centers } = (await finishedRun({ table: IRIS })).result();
  for (const options of [{ rows: ROWS }, { rows: FLAT }, FLAT, { ...FLAT, columns: HEADER.slice(0, 4) }])
    expect((await finishedRun(options)).result().centers).toEqual(centers);
  expect(cli("run", QUICK, "--file", "tests/fixtures/npy/iris.npy").centers).toEqual(centers);
});

test("a run on named and labeled rows places arrays, and its saved map opens again", async () => {
  const labels = LINES.map((cells) => cells[4]);
  const run = await finishedRun({ rows: ROWS, names: HEADER.slice(0, 4), labels });
  const fromText = await finishedRun({ table: IRIS });
  expect(run.result()).toEqual(fromText.result());
  for (const rows of [ROWS, FLAT, IRIS]) expect(run.place(rows).rows).toEqual(fromText.place(IRIS).rows);
  expect(run.place([ROWS[0], [5, null, 1, 1]]).rows).toEqual([fromText.place(IRIS).rows[0], null]);
  expect((await openMap(run.save())).result()).toEqual(run.result());
});

test.each([
  [{ rows: [[1, 2], [3]] }, /Row 2 has 1 value, but the first row has 2/],
  [{ rows: [[1, "2"]] }, /row 1, column 2 is not a number/],
  [{ rows: [1, 2] }, /array of arrays/],
  [{ rows: null }, /array of arrays/],
  [{ rows: [] }, /empty/],
  [{ values: new Float32Array(5), columns: 2 }, /5 numbers/],
  [{ values: new Float32Array(4) }, /columns must be/],
  [{ rows: ROWS, labels: ["a"] }, /150 rows but 1 label/],
  [{ rows: ROWS, table: IRIS }, /not both/],
])("faulty rows are refused with the cause, case %#", async (options, cause) => {
  await expect(createRun(QUICK, options)).rejects.toThrow(cause);
});
