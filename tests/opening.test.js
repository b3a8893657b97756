// Tests what the build makes of the home page's first run: its recording, and the preview of a link.

import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { previewTags } from "../scripts/preview-tags.js";
import { rasterized } from "../scripts/rasterize.js";
import { automaticSpeed } from "../www/engine/playback/pace.ts";
import init from "../www/engine/wasm/topodrape.js";
import { linkPreview } from "../www/link-preview.ts";
import { record } from "../www/opening/record.ts";
import { FRAMES_PER_SECOND, RESOLUTION, unpacked } from "../www/opening/recording.ts";
import { OPENING, runsAt } from "../www/thumbnails.ts";
import { LIGHT } from "../www/views/palette.ts";
import { stage } from "../www/views/stage/index.ts";

const PAGE = readFileSync("index.html", "utf8");
const runAt = (step) => runsAt(OPENING, step)[0];
const tagsFor = (site) =>
  Object.fromEntries(previewTags(PAGE, site).map(({ attrs }) => [attrs.property, attrs.content]));
let recording;

beforeAll(async () => {
  await init({ module_or_path: readFileSync("www/engine/wasm/topodrape_bg.wasm") });
  recording = unpacked(JSON.parse(JSON.stringify(record(runAt))));
});

test("each recorded frame has the units where the live stage draws them at that step", () => {
  const painter = { path() {}, clipped: (_, draw) => draw() };
  // The stage leaves one pixel free on each side.
  const box = { x: -1, y: -1, width: RESOLUTION + 2, height: RESOLUTION + 2 };
  const viewState = { palette: LIGHT, fontSize: 11, bare: true };
  for (const { step, positions, folded } of recording.frames) {
    const [run] = runsAt(OPENING, step, { watched: step > 0 });
    const { locate } = stage.draw({ painter, box, run, runs: [run], viewState });
    const units = Array.from({ length: run.frame.centers.length / 3 }, (_, unit) => locate({ unit }));
    expect(positions).toEqual([0, 1].flatMap((axis) => units.map((unit) => Math.round(unit[axis]))));
    expect(folded).toEqual([...run.frame.folded]);
    expect(recording.edges).toEqual([...run.frame.edges]);
  }
});

test("the recording keeps the pace of live playback", () => {
  const span = { end: runAt(0).frame.end, even: false };
  const ticks = 1000;
  let position = 0;
  expect(recording.frames.length).toBeGreaterThan(7 * FRAMES_PER_SECOND);
  for (const { step } of recording.frames) {
    expect(Math.abs(step - position)).toBeLessThan(1);
    for (let tick = 0; tick < ticks; tick++) position += automaticSpeed(span, position) / (ticks * FRAMES_PER_SECOND);
  }
});

test("the preview's picture has the size that its tags state, and shows its text", async () => {
  const svg = linkPreview(runAt);
  const png = Buffer.from(await rasterized(svg));
  const tags = tagsFor();
  expect([png.readUInt32BE(16), png.readUInt32BE(20)].map(String)).toEqual([
    tags["og:image:width"],
    tags["og:image:height"],
  ]);
  expect(png.equals(await rasterized(svg.replace(/<text.*<\/text>/g, "")))).toBe(false);
});

test.each([
  ["https://example.org/maps", "https://example.org/maps/thumbnails/link-preview.png"],
  ["https://example.org/maps/", "https://example.org/maps/thumbnails/link-preview.png"],
  ["", "thumbnails/link-preview.png"],
])("with SITE_URL=%s, the preview's picture is at %s", (site, picture) => {
  expect(tagsFor(site)["og:image"]).toBe(picture);
});

test.each(["example.org", "https://example.org/#/lab", "https://a b"])("SITE_URL=%s is refused", (site) => {
  expect(() => tagsFor(site)).toThrow("SITE_URL must be");
});
