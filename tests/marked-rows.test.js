// The selection and the chosen row, as compared runs and exported pictures show them.

import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { LiveRun } from "../www/engine/playback/live-run.ts";
import loadCore from "../www/engine/wasm/topodrape.js";
import { panelsOf } from "../www/export/pictures.ts";
import { sheetOf } from "../www/export/sheet.ts";
import { runsAt } from "../www/thumbnails.ts";
import { viewStateIn } from "../www/views/compared-points.ts";
import { enlarged, WHOLE } from "../www/views/draw/zoom.ts";
import { VIEWS } from "../www/views/index.ts";
import { drawNeighbors } from "../www/views/neighbors.ts";
import { LIGHT } from "../www/views/palette.ts";
import { pointCount } from "../www/views/view.ts";

await loadCore({ module_or_path: readFileSync("www/engine/wasm/topodrape_bg.wasm") });

const viewOf = (id) => VIEWS.find((view) => view.id === id);
const marksIn = (run, points) => ({
  selection: { points: new Set(points) },
  chosenRow: points[0],
  focus: { point: points[0] },
  origins: { selection: run, chosenRow: run, focus: run },
});

test("a compared run marks the same rows, although it holds out other rows", () => {
  const [first, second] = runsAt("algorithm=som&data=iris&holdout=0.2&b.seed=2&views=none", 0);
  expect(second.scene.table_rows).not.toEqual(first.scene.table_rows);
  const drawnRows = [...second.scene.table_rows.subarray(0, pointCount(second))];
  const everyRow = marksIn(first, [...Array(120).keys()]);
  everyRow.selection.heldOut = Array.from({ length: 30 }, (_, at) => 120 + at);
  expect(viewStateIn(second, everyRow).selection.points.size).toBe(drawnRows.length);
  for (let point = 0; point < 100; point++) {
    const points = [point, point + 7, point + 19];
    const rows = points.map((each) => first.scene.table_rows[each]);
    const { selection, chosenRow, focus } = viewStateIn(second, marksIn(first, points));
    expect(second.scene.table_rows[chosenRow]).toBe(rows[0]);
    expect(focus.point).toBe(drawnRows.includes(rows[0]) ? chosenRow : undefined);
    expect([...selection.points].map((each) => drawnRows[each])).toEqual(rows.filter((row) => drawnRows.includes(row)));
  }
});

test.each([
  ["data=iris", "data=wine", false],
  ["data=ring", "data=ring&seed=2", false],
  ["data=ring", "data=ring&samples=500", false],
  ["data=ring", "data=ring&steps=77", true],
])("a row of %s is marked in %s only if the data is the same", (one, other, isSame) => {
  const [first, second] = [one, other].map((keys) => runsAt(`algorithm=som&${keys}&views=none`, 0)[0]);
  const { selection, chosenRow, focus } = viewStateIn(second, marksIn(first, [3]));
  const expected = isSame ? 3 : undefined;
  expect([chosenRow, focus.point, ...(selection?.points ?? [undefined])]).toEqual([expected, expected, expected]);
});

test.each([
  ["map", "algorithm=som&cell=hits", [{ hidesCaptions: true }, { bare: true }]],
  ["map", "algorithm=som&cell=names", [{ hidesCaptions: true }]],
  ["embedding", "algorithm=pca", [{ hidesCaptions: true }, { bare: true }]],
])("the view %s of %s writes no name once names are switched off", (id, keys, switches) => {
  const [run] = runsAt(`${keys}&data=animals&views=${id}`, Number.MAX_SAFE_INTEGER);
  run.answers.neighbors = { point: 0, points: [1, 2] };
  const drawn = (state) => {
    const viewState = { palette: LIGHT, fontSize: 12, paused: true, chosenRow: 0, ...state };
    const sheet = sheetOf([{ view: viewOf(id), run, runs: [run], caption: "" }], { width: 700, title: "", viewState });
    const texts = [];
    sheet.paint({ path() {}, image() {}, text: (text) => texts.push(text), clipped: (_, draw) => draw() });
    return { offer: sheet.offers.captions, names: texts.filter((text) => run.scene.names.includes(text)) };
  };
  expect(drawn({})).toEqual({ offer: "names", names: expect.arrayContaining([run.scene.names[0]]) });
  for (const state of switches) expect(drawn(state).names).toEqual([]);
});

test("an export waits for the neighbors of the chosen row, and for the places of those that are held out", async () => {
  const [{ description, scene, frame }] = runsAt("algorithm=pca&data=iris&holdout=0.2&views=none", 99);
  const host = { ask: async (_, question) => ({ points: [1, 149], ...question }) };
  const live = new LiveRun({ host, id: 1 }, "", "", description, scene, frame);
  const tiles = [{ view: viewOf("embedding"), runIndex: 0 }];
  const [{ run }] = await panelsOf({ tiles, viewState: { chosenRow: 5 } }, [live]);
  expect([run.answers.neighbors.point, run.answers.placed.points]).toEqual([5, [149]]);
});

test("a chosen row keeps its name when its neighbors surround it", () => {
  const [run] = runsAt("algorithm=pca&data=animals&views=none", 0);
  run.answers.neighbors = { point: 0, points: [1, 2, 3, 4, 5, 6, 7, 8] };
  const locate = (point) => [Math.cos, Math.sin].map((wave) => 300 + (point && 14 * wave((point * Math.PI) / 4)));
  const texts = [];
  const box = { x: 0, y: 0, width: 600, height: 600 };
  const painter = { path() {}, text: (text) => texts.push(text) };
  drawNeighbors({ painter, run, box, viewState: { palette: LIGHT, fontSize: 12, chosenRow: 0 } }, locate, box);
  expect(texts).toContain(run.scene.names[0]);
});

test.each([
  ["embedding", "algorithm=pca"],
  ["map", "algorithm=som&rows=6&cols=14&cell=hits"],
])("an export of the view %s shows the region on the screen, whatever the shape of the panel", (id, keys) => {
  const [run] = runsAt(`${keys}&data=iris&views=${id}`, Number.MAX_SAFE_INTEGER);
  const view = viewOf(id);
  const zooms = { [id]: enlarged(WHOLE, 3, [0.3, 0.6]) };
  const viewState = { palette: LIGHT, fontSize: 12, zooms };
  let plot;
  const painter = { path() {}, text() {}, clipped: (box, draw) => [Object.assign(plot, box), draw()] };
  /** Returns the x and y of every row in the last plot, as fractions of the plot's size. */
  const placesOf = ({ locateRow }) =>
    Array.from({ length: 150 }, (_, point) => locateRow(point)).flatMap(([x, y]) => [
      (x - plot.x) / plot.width,
      (y - plot.y) / plot.height,
    ]);
  for (const [width, height] of [
    [1100, 600],
    [370, 480],
  ]) {
    plot = {};
    const shown = view.draw({ painter, box: { x: 0, y: 0, width, height }, run, runs: [run], viewState });
    const onScreen = placesOf(shown);
    const draw = vi.fn(view.draw);
    const panel = { view: { ...view, draw }, run, runs: [run], caption: "", crop: shown.cropAt(zooms[id]) };
    sheetOf([panel], { width: 400, title: "Iris", viewState }).paint(painter);
    const onPaper = placesOf(draw.mock.results.at(-1).value);
    expect(onScreen.filter((place) => place < 0 || place > 1).length).toBeGreaterThan(20);
    for (const [at, place] of onScreen.entries()) expect(onPaper[at]).toBeCloseTo(place, 1);
  }
});
