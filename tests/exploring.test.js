// The parts of exploring a map that need no browser: matching rows, placing names, zooming and outdated answers.

import { expect, test, vi } from "vitest";
import { LiveRun } from "../www/engine/playback/live-run.ts";
import { matchingRows } from "../www/lab/inquiry/matching.ts";
import { captionSize } from "../www/views/draw/caption.ts";
import { enlarged, framing, WHOLE, zoomedRoom } from "../www/views/draw/zoom.ts";
import { unitValues } from "../www/views/map/other-column.ts";
import { LIGHT } from "../www/views/palette.ts";
import { drawNames } from "../www/views/stage/captions.ts";
import { drawPoints } from "../www/views/stage/points.ts";

const ROOM = { x: 0, y: 0, width: 700, height: 600 };
const noise = (at) => Math.abs(Math.sin(at * 12.9898) * 43758.5453) % 1;

function runOf(names, scene = {}) {
  const points = new Float32Array(3 * names.length);
  const empty = { classes: [], class_names: [], held_out_classes: [], shades: [], features: [], other_columns: [] };
  return {
    scene: { ...empty, names, points, axes: [], table_rows: Float32Array.from(names.keys()), ...scene },
    frame: { values: [], lattice: null, radii: null, edges: null },
    description: { capabilities: {} },
    answers: {},
  };
}

test("a search ignores case, accents and the order of words, and puts the best match first", () => {
  const labels = { classes: [0, 0, 0, 1], held_out_classes: [1], class_names: ["Café", "Bar"] };
  const run = runOf(["Anna Bjørn", "Ånn", "Joanne", "Łukasz", "ann"], { ...labels, points: new Float32Array(12) });
  expect(matchingRows(run, " ANN ")).toEqual([1, 4, 0, 2]);
  expect(matchingRows(run, "bjorn anna")).toEqual([0]);
  expect(matchingRows(run, "cafe")).toEqual([0, 1, 2]);
  expect(matchingRows(run, "bar luk")).toEqual([3]);
  for (const query of ["", " ", ".*", "zed"]) expect(matchingRows(run, query)).toEqual([]);
});

const CROWD = runOf(Array.from({ length: 50_000 }, (_, at) => `${"WiMl名".repeat(1 + (at % 3))}${at}`));
const crowdPixels = (scale) => CROWD.scene.points.map((_, at) => scale * 600 * noise(at + 1));

function namesOf(run, pixels) {
  const written = [];
  const text = (name, x, y, { align, size }) => {
    const { width, height } = captionSize(name, size);
    written.push({ name, x: x - width * { left: 0, center: 0.5, right: 1 }[align], y, width, height });
  };
  drawNames({ painter: { text, path() {} }, run, viewState: { palette: LIGHT, fontSize: 12 } }, pixels, ROOM);
  return written;
}

test("names never overlap, begin with the most typical row, and grow in number on zooming in", () => {
  const pixels = crowdPixels(1);
  pixels.set([300, 300], 3 * 49_999);
  const typical = { points: Float32Array.from(CROWD.scene.names.keys()).reverse() };
  const run = { ...CROWD, answers: { typical } };
  const whole = namesOf(run, pixels);
  expect(whole[0].name).toBe(CROWD.scene.names[49_999]);
  const closer = namesOf(run, crowdPixels(30));
  const overlap = (a, b) => a !== b && a.x < b.x + b.width && b.x < a.x + a.width && Math.abs(a.y - b.y) < a.height;
  for (const written of [whole, closer]) {
    expect(written.length).toBeGreaterThan(20);
    expect(written.filter((a) => written.some((b) => overlap(a, b)))).toEqual([]);
  }
  const isInCorner = ({ x, y }) => x < ROOM.width / 30 && y < ROOM.height / 30;
  expect(closer.length).toBeGreaterThan(10 * whole.filter(isInCorner).length);
});

test("every selected point is drawn, even if the others are only sampled", () => {
  const pixels = crowdPixels(1);
  const selected = [1, 2, 3, 4, 5, 49_999];
  const drawn = new Set();
  const painter = { path: (_, trace) => trace({ dot: (x, y) => drawn.add(`${x} ${y}`) }) };
  const viewState = { palette: LIGHT, selection: { points: new Set(selected) } };
  drawPoints({ painter, box: ROOM, run: CROWD, viewState }, pixels, 600, false);
  expect(drawn.size).toBeLessThan(11_000);
  for (const point of selected) expect(drawn).toContain(`${pixels[3 * point]} ${pixels[3 * point + 1]}`);
});

test.each([
  ["in turn", (point) => point % 3],
  ["in blocks", (point) => Math.floor(point / 16_667)],
])("no label buries the others in a crowd whose rows have their labels %s", (_, labelOf) => {
  const labels = { classes: Float32Array.from(CROWD.scene.names.keys(), labelOf), class_names: ["a", "b", "c"] };
  const run = { ...CROWD, scene: { ...CROWD.scene, ...labels } };
  const onTop = new Map();
  const dotIn = (fill) => (x, y) => onTop.set(`${Math.floor(x / 8)} ${Math.floor(y / 8)}`, fill);
  const painter = { path: ({ fill }, trace) => trace({ dot: dotIn(fill) }) };
  const pixels = crowdPixels(1).map((value, at) => (at % 3 === 2 ? 0 : value));
  drawPoints({ painter, box: ROOM, run, viewState: { palette: LIGHT, printed: true } }, pixels, 600, false);
  for (const color of LIGHT.classes.slice(0, 3))
    expect([...onTop.values()].filter((fill) => fill === color).length / onTop.size).toBeCloseTo(1 / 3, 1);
});

test("a zoom to some places shows them all, whatever the zoom was before", () => {
  const box = { x: 0, y: 0, width: 1, height: 1 };
  const under = (zoom, [x, y]) => {
    const room = zoomedRoom({ box, viewState: { zooms: { map: zoom } } }, "map", { ...box, x, y });
    return [room.x, room.y];
  };
  for (let seed = 1; seed < 30; seed++) {
    const places = [0, 1, 2].map((at) => [0, 1].map((axis) => 0.7 * noise(seed + axis) + 0.3 * noise(seed * 7 + at)));
    const before = seed % 2 ? WHOLE : enlarged(WHOLE, 9, [noise(seed), 0.5]);
    const seen = places.map((place) => under(before, place));
    const after = framing(before, seen);
    expect(after.scale).toBeGreaterThan(2);
    for (const share of places.flatMap((place) => under(after, place))) expect(Math.abs(share - 0.5)).toBeLessThan(0.5);
  }
});

test("a cell shows the mean or the commonest of its rows' values, and leaves out the missing values", () => {
  const run = { answers: { winners: { units: Float32Array.of(0, 0, 0, 0, 2) } } };
  const values = Float32Array.of(1, 1, 4, Number.NaN, Number.NaN);
  expect([...unitValues(run, { values, categories: null })]).toEqual([2, undefined, Number.NaN]);
  expect([...unitValues(run, { values, categories: [] })]).toEqual([1, undefined, Number.NaN]);
});

test("an answer to an earlier step is not current, and an export waits for the answer that is", async () => {
  const replies = [];
  const host = { ask: () => new Promise((resolve) => replies.push(resolve)) };
  const run = new LiveRun({ host, id: 1 }, "", "", {}, { is_table: false }, {});
  const question = { kind: "umatrix" };
  const first = run.refresh(question, false);
  run.invalidate();
  const settled = run.answered(question);
  replies[0]("old");
  await first;
  expect([run.answers.umatrix, run.isCurrent(question)]).toEqual(["old", false]);
  await expect.poll(() => replies.length).toBe(2);
  replies[1]("new");
  await settled;
  expect([run.answers.umatrix, run.isCurrent(question)]).toEqual(["new", true]);
});

test("a question that fails ends the waiting, and is not repeated until an export needs the answer", async () => {
  const ask = vi
    .fn()
    .mockResolvedValueOnce("old")
    .mockRejectedValueOnce(new Error("No memory"))
    .mockResolvedValue("new");
  const run = new LiveRun({ host: { ask }, id: 1 }, "", "", {}, { is_table: false }, {});
  const question = { kind: "umatrix" };
  await run.refresh(question, false);
  run.invalidate();
  await expect(run.refresh(question, false)).rejects.toThrow("No memory");
  expect([run.answers.umatrix, run.isCurrent(question), run.hasFailed(question)]).toEqual([undefined, true, true]);
  expect(await run.refresh(question, false)).toBe(false);
  await run.answered(question);
  expect([run.answers.umatrix, run.hasFailed(question), ask.mock.calls.length]).toEqual(["new", false, 3]);
});
