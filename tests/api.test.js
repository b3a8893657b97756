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
  expect(() => opened.trainOn(10)).toThrow("without its table");

  const whole = await openMap(text, { table: IRIS });
  whole.trainOn(500);
  whole.advance(Infinity);
  expect(whole.step).toBe(3500);
});

test("a map of the first release opens", async () => {
  const text = readFileSync("tests/fixtures/v1/tables/year.map.json", "utf8");
  expect((await openMap(text)).result().centers).toEqual(JSON.parse(text).centers);
});

test.each([
  ["{", /saved map is incomplete/],
  ["null", /not a saved map/],
  ['{"format":"topodrape-map","version":9}', /version 9/],
  [7, /as a string/],
])("%j is refused as a map", async (text, cause) => {
  await expect(openMap(text)).rejects.toThrow(cause);
});
