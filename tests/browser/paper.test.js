// The export of a figure for a paper: its printed size, its switches, its films and its methods sentence.

import { crc32 } from "node:zlib";
import { expect, test } from "vitest";
import { button, downloaded, eventually, FULL_SPEED, finished, giveFile, visit } from "./harness.js";

const preview = (page) => page.locator(".print-preview[aria-busy=false] img");
const svgOf = async (page) => String(await downloaded(page, "SVG"));
const switches = async (page) => (await page.locator(".print-parts label").allTextContents()).map((it) => it.trim());

async function exporting(preset, options) {
  const page = await visit(`#${preset}&${FULL_SPEED}`, options);
  await finished(page);
  await button(page, "Export").click();
  return page;
}

/** Returns the texts of an SVG, and those that the browser draws outside the picture or over another text. */
const textsIn = (page, svg) =>
  page.evaluate((svg) => {
    const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    document.body.append(picture);
    const frame = picture.getBoundingClientRect();
    const placed = [...picture.querySelectorAll("text")].map((it) => [it.textContent, it.getBoundingClientRect()]);
    picture.remove();
    const isOutside = (a) =>
      a.left < frame.left || a.right > frame.right || a.top < frame.top || a.bottom > frame.bottom;
    const overlap = (a, b) =>
      a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    const isFaulty = ([text, a]) => text.endsWith("…") || isOutside(a) || placed.some(([, b]) => overlap(a, b));
    return { texts: placed.map(([text]) => text), faults: placed.filter(isFaulty).map(([text]) => text) };
  }, svg);

function chunksOf(png) {
  const chunks = [];
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at)) {
    const end = at + 8 + png.readUInt32BE(at);
    expect(png.readUInt32BE(end)).toBe(crc32(png.subarray(at + 4, end)));
    chunks.push([png.toString("latin1", at + 4, at + 8), png.subarray(at + 8, end)]);
  }
  return Object.fromEntries(chunks);
}

test("a picture has its printed size, is white on a dark page, and is the preview", async () => {
  const page = await exporting("algorithm=pca&data=iris", { colorScheme: "dark" });
  await page.getByLabel("Width (mm)").fill("120,5");
  await page.getByLabel("Font size (pt)").fill("9");
  const svg = await svgOf(page);
  expect(await preview(page).evaluate(async ({ src }) => (await fetch(src)).text())).toBe(svg);
  expect(svg).toContain('width="120.5mm"');
  expect(svg.match(/<path [^>]*fill="([^"]+)"/)[1]).toBe("#ffffff");
  const pointsPerUnit = ((120.5 / 25.4) * 72) / Number(svg.match(/viewBox="0 0 (\S+)/)[1]);
  expect(pointsPerUnit * Number(svg.match(/font-size="([^"]+)"[^>]*>[^<]*setosa/)[1])).toBeCloseTo(9, 6);

  const { IHDR, pHYs } = chunksOf(await downloaded(page, "PNG"));
  const perMeter = pHYs.readUInt32BE(0);
  expect(perMeter * 0.0254).toBeGreaterThanOrEqual(300);
  expect((1000 * IHDR.readUInt32BE(0)) / perMeter).toBeCloseTo(120.5, 1);
});

/** Returns the share of the pixels that differ clearly between two pictures, when both are drawn 400 pixels wide. */
const shareDiffering = (page, ...urls) =>
  page.evaluate(async (urls) => {
    const pixelsOf = async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      const large = new OffscreenCanvas(1200, 1200);
      large.getContext("2d").drawImage(image, 0, 0, 1200, 1200);
      const small = Object.assign(new OffscreenCanvas(400, 400).getContext("2d"), { imageSmoothingQuality: "high" });
      small.drawImage(large, 0, 0, 400, 400);
      return small.getImageData(0, 0, 400, 400).data;
    };
    const [one, other] = await Promise.all(urls.map(pixelsOf));
    return one.filter((value, at) => Math.abs(value - other[at]) > 48).length / one.length;
  }, urls);
const dataUrl = (type, bytes) => `data:image/${type};base64,${bytes.toString("base64")}`;

test("the page never draws the SVG of many points, and the preview and the PNG still look like that SVG", async () => {
  const page = await exporting("algorithm=pca&data=swiss-roll&samples=20000&views=embedding");
  const shown = await preview(page).getAttribute("src");
  expect(await page.evaluate(async (url) => (await (await fetch(url)).blob()).type, shown)).toBe("image/png");
  const svg = await downloaded(page, "SVG");
  expect(String(svg).match(/M[^Ma"]+a/g).length).toBeGreaterThanOrEqual(20_000);
  for (const url of [shown, dataUrl("png", await downloaded(page, "PNG"))])
    expect(await shareDiffering(page, url, dataUrl("svg+xml", svg))).toBeLessThan(0.002);
});

test("a picture with images is saved alike with and without a worker", async () => {
  const page = await exporting("algorithm=pca&data=digits&views=embedding");
  const svg = await downloaded(page, "SVG");
  expect(String(svg)).toContain('xlink:href="data:image/png');
  await page.evaluate(() => {
    window.Worker = class {
      constructor() {
        throw new DOMException("Workers are forbidden.", "SecurityError");
      }
    };
  });
  expect(await svgOf(page)).toBe(String(svg));
});

test("a bad number gets a message, and the settings and the preview stay", async () => {
  const page = await exporting("algorithm=pca&data=iris");
  await page.getByLabel("Legend", { exact: true }).uncheck();
  for (const [width, words] of [
    ["wide", "from 30 to 500 millimeters"],
    ["40", "at least 46 millimeters"],
  ]) {
    await page.getByLabel("Width (mm)").fill(width);
    await page.getByRole("alert").getByText(words).waitFor();
    expect(await button(page, "SVG").isDisabled()).toBe(true);
    expect(await preview(page).count()).toBe(1);
  }
  await page.getByLabel("Width (mm)").fill("90");
  const svg = await svgOf(page);
  expect(svg).toContain('width="90mm"');
  expect(svg).not.toContain("setosa");
});

test("the author's title, theme and legend=no hold until the switches say otherwise", async () => {
  const title = 'Three <kinds> of "iris" & the two directions in which their measurements vary most';
  const page = await exporting(`algorithm=pca&data=iris&legend=no&theme=dark&title=${encodeURIComponent(title)}`);
  const svg = await svgOf(page);
  const { texts, faults } = await textsIn(page, svg);
  expect([texts.join(" "), faults]).toEqual([title, []]);
  expect(svg).not.toContain("#ffffff");
  for (const name of ["Title", "Legend", "Axes"]) await page.getByLabel(name, { exact: true }).click();
  const switched = await textsIn(page, await svgOf(page));
  expect(switched.texts.join()).toMatch(/^[^,]*setosa,[^,]*versicolor,[^,]*virginica,Dimension 1,Dimension 2$/);
  await page.getByLabel("View to export").selectOption("measures");
  await eventually(() => switches(page)).toEqual(["Title"]);
});

test("100 labels and the names of rows fit one column and two", async () => {
  const labels = Array.from({ length: 100 }, (_, at) => (at % 2 ? `R&D<${at}>` : `CDKN${at}`));
  const rows = Array.from(
    { length: 600 },
    (_, at) => `row ${at},${at % 17},${at % 23},${at % 29},${at % 31},${labels[at % 100]}`,
  );
  const page = await visit(`#algorithm=pca&${FULL_SPEED}`);
  await giveFile(page, "Open a table…", "many.csv", ["name,a,b,c,d,label", ...rows].join("\n"));
  await page.getByRole("heading", { name: /many\.csv/ }).waitFor();
  await finished(page);
  await button(page, "Export").click();
  await page.getByLabel("Row names").check();
  for (const width of ["85", "180"]) {
    await page.getByLabel("Width (mm)").fill(width);
    const { texts, faults } = await textsIn(page, await svgOf(page));
    expect(faults).toEqual([]);
    expect(texts).toEqual(expect.arrayContaining([...labels, expect.stringMatching(/^row /)]));
  }
  await page.getByLabel("Row names").uncheck();
  expect(await svgOf(page)).not.toContain(">row ");
});

test("a step without a picture is not saved, and a film leaves it out", async () => {
  const page = await visit("#algorithm=isomap&data=iris&join=yes&views=embedding&autoplay=no");
  await button(page, "Export").click();
  await page.getByText("This view has no picture at step 0.").waitFor();
  expect(await button(page, "PNG").isDisabled()).toBe(true);
  const gif = [...(await downloaded(page, "Animated GIF"))];
  const coloredPixels = await page.evaluate(async (bytes) => {
    const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type: "image/gif" });
    const { image } = await decoder.decode({ frameIndex: 0 });
    const context = new OffscreenCanvas(image.displayWidth, image.displayHeight).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.displayWidth, image.displayHeight);
    return data.filter((red, at) => at % 4 === 0 && Math.abs(red - data[at + 2]) > 100).length;
  }, gif);
  // The legend and a pile of points at the origin would have about a hundred colored pixels.
  expect(coloredPixels).toBeGreaterThan(1000);
  const microseconds = await page.evaluate(async (bytes) => {
    const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type: "image/gif" });
    return (await decoder.decode({ frameIndex: 0 })).image.duration;
  }, gif);
  // Seven changes in a second would be more than three flashes.
  expect(microseconds).toBeGreaterThan(1e6 / 6);

  await button(page, "Finish training").click();
  expect(await svgOf(page)).toContain("setosa");
  await button(page, "Copy a methods sentence").click();
  await page.getByText("Copied.").waitFor();
  const sentence = await page.evaluate(() => navigator.clipboard.readText());
  expect(sentence).toMatch(/^We ran Isomap, .*join pieces = yes/);
  expect(sentence).not.toContain("unfinished");
});
