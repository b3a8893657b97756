import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  addressOf,
  button,
  cli,
  downloaded,
  eventually,
  exported,
  finished,
  giveFile,
  heading,
  site,
  stage,
  visit,
} from "./harness.js";

const IRIS = readFileSync("data/iris.csv", "utf8");
const PENGUINS = readFileSync("tests/fixtures/penguins.csv", "utf8");
const WORKBOOK = readFileSync("tests/fixtures/iris.xlsx");

async function openLab() {
  const page = await visit("#algorithm=som&autoplay=no");
  await stage(page).waitFor();
  return page;
}

async function toTheEnd(page, name) {
  await eventually(() => heading(page)).toContain(name);
  await page.getByLabel("Speed").selectOption("Full speed");
  await finished(page);
}

async function trained(name, content) {
  const page = await openLab();
  await giveFile(page, "Open a table…", name, content);
  await toTheEnd(page, name);
  return page;
}

function drop(page, name, text) {
  return page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    [name, text],
  );
}

function saved(name, content) {
  writeFileSync(join(site.folder, name), content);
  return join(site.folder, name);
}

/** In the directory at the end of a zip file, each part's checksum is stored 30 bytes before the part's name. */
function withWrongChecksum(zip, part) {
  const damaged = Buffer.from(zip);
  damaged[zip.lastIndexOf(part) - 30] ^= 1;
  return damaged;
}

test.each([
  ["plain.csv", IRIS],
  ["german.csv", `Schwertlilien\r\n\r\n${IRIS.replaceAll(",", ";").replaceAll(".", ",").replaceAll("\n", "\r\n")}`],
  ["unicode.txt", Buffer.from(`\ufeff${IRIS.replaceAll(",", "\t")}`, "utf16le")],
  ["iris.xlsx", WORKBOOK],
])("%s gives the map that the CLI makes of the clean file, written in its own dialect", async (name, content) => {
  const page = await trained(name, content);
  const { centers } = cli("run", page.url(), "--file", "data/iris.csv");
  const codebook = String(await exported(page, "Codebook CSV"));
  const written = {
    "german.csv": (center) => center.join(";").replaceAll(".", ","),
    "unicode.txt": (center) => center.join("\t"),
  };
  for (const center of centers) expect(codebook).toContain(written[name]?.(center) ?? center.join());
});

test("a .npy file gives the map that the CLI makes of the same numbers as CSV", async () => {
  const page = await trained("iris.npy", readFileSync("tests/fixtures/npy/iris.npy"));
  const { centers } = cli("run", page.url(), "--file", "data/iris.csv");
  const codebook = String(await exported(page, "Codebook CSV"));
  for (const center of centers) expect(codebook).toContain(center.join());
});

test("a hidden sheet is passed over, though it holds the most numbers", async () => {
  const page = await openLab();
  await giveFile(page, "Open a table…", "hidden.xlsx", readFileSync("tests/fixtures/hidden-sheet.xlsx"));
  await eventually(() => heading(page)).toContain("hidden.xlsx, sheet “Größen”");
});

test("the decoder of binary files is fetched only for such a file", async () => {
  const page = await trained("iris.csv", IRIS);
  expect(page.asked.join()).not.toContain("formats");
  await giveFile(page, "Open a table…", "iris.xlsx", WORKBOOK);
  await eventually(() => heading(page)).toContain("iris.xlsx");
  expect(await heading(page)).not.toContain("sheet");
  expect(page.asked.join()).toMatch(/formats[^,]*\.wasm/);
});

test("a table can be dropped or pasted", async () => {
  const page = await openLab();
  await drop(page, "dropped.csv", IRIS);
  await eventually(() => heading(page)).toContain("dropped.csv");
  await page.evaluate((text) => navigator.clipboard.writeText(text), IRIS.replaceAll(",", "\t"));
  await page.keyboard.press("ControlOrMeta+v");
  await eventually(() => heading(page)).toContain("pasted table");
  await page.goBack();
  await eventually(() => heading(page)).toContain("dropped.csv");
});

test.each([
  ["old.xls", Buffer.from("d0cf11e0a1b11ae100000000", "hex"), /xls/],
  ["empty.csv", "", /empty/],
  ["complex.npy", readFileSync("tests/fixtures/npy/complex.npy"), /complex numbers/],
  ["cut.xlsx", WORKBOOK.subarray(0, 2000), /not a whole xlsx/],
  ["damaged.xlsx", withWrongChecksum(WORKBOOK, "xl/worksheets/sheet1.xml"), /not a whole xlsx.*checksum/],
  ["cut.map.json", readFileSync("tests/fixtures/v1/table.map.json").subarray(0, 400), /saved map/],
])("%s is refused with its cause, and the run stays", async (name, content, cause) => {
  const page = await openLab();
  await giveFile(page, "Open a table…", name, content);
  expect(await page.getByRole("alert").textContent()).toMatch(cause);
  expect(await heading(page)).toContain("Square");
});

test("the preview changes a column's role, and names stay text", async () => {
  const name = "<img src=x onerror=alert(1)>";
  const page = await trained("marked.csv", IRIS.replace("sepal_length_cm", name).replaceAll("setosa", "=1+1"));
  expect(await page.locator("img[src=x]").count()).toBe(0);
  expect(String(await exported(page, "Rows CSV"))).not.toMatch(/(^|,)"?=1\+1/m);
  await button(page, "Review columns").click();
  await page.getByLabel(`Use of ${name}`).selectOption("ignored");
  await page.locator("tr.ignored").waitFor();
  await button(page, "Train").click();
  await eventually(() => addressOf(page).get("columns")).toBe("1i");
  await page.getByText("Learning from 150 rows and 3 columns.").waitFor();
});

test("a table dropped on the gallery opens in the lab, with the SOM", async () => {
  const page = await visit("#/gallery");
  await page.getByRole("heading", { name: "Gallery" }).waitFor();
  await drop(page, "dropped.csv", IRIS);
  await eventually(() => heading(page)).toMatch(/SOM.*dropped\.csv/);
});

test("a distance matrix is recognized, and can be read as a table all the same", async () => {
  const page = await openLab();
  await giveFile(page, "Open a table…", "towns.csv", ",Ash,Box,Elm,Fir\nAsh,-\nBox,3,-\nElm,4,5,-\nFir,5,4,3,-\n");
  await page.getByText("This is a distance matrix of 4 items").waitFor();
  await button(page, "Review columns").click();
  expect(await page.getByLabel("Use of mds_1").isDisabled()).toBe(true);
  await page.getByRole("dialog").getByRole("button", { name: "Read it as an ordinary table" }).click();
  await page.getByLabel("Use of Ash").waitFor();
  await page.getByRole("dialog").getByLabel("Distance matrix").selectOption("auto");
  await page.getByLabel("Use of mds_1").waitFor();
});

test("roles set by hand outlast another label and another header", async () => {
  const page = await trained("penguins.csv", PENGUINS);
  await button(page, "Review columns").click();
  const role = (column) => page.getByLabel(`Use of ${column}`);
  await role("year").selectOption("ignored");
  await eventually(() => page.locator("tr.ignored", { hasText: "year" }).count()).toBe(1);
  await role("island").selectOption("label");
  await eventually(() => role("species").inputValue()).toBe("ignored");
  await page.getByText("Choose the names and the first row").click();
  await page.getByLabel("First row on line 3").click();
  await page.getByText("343 rows and 8 columns").waitFor();
  await button(page, "Train").click();
  await eventually(() => addressOf(page).get("columns")).toBe("2l,8i");
});

test("the preview sets the names and the first row, and swaps rows and columns", async () => {
  const rows = Array.from({ length: 20 }, (_, at) => [
    `g${at}`,
    ...[1, 2, 3, 4].map((k) => (((at + 3) * k) % 11) + 0.5),
  ]);
  const page = await trained("wide.csv", ["name,a,b,c,d", "name,w,x,y,z", ...rows].join("\n"));
  await button(page, "Review columns").click();
  await page.getByText("Choose the names and the first row").click();
  await page.getByLabel("Names on line 2").click();
  await page.getByLabel("Use of w").waitFor();
  await page.getByLabel("First row on line 4").click();
  await page.getByText("19 rows and 5 columns").waitFor();
  await button(page, "Swap rows and columns").click();
  await page.getByText("4 rows and 21 columns").waitFor();
});

test("a map whose centers give rows away is saved without its table only knowingly", async () => {
  const page = await trained("few.csv", IRIS.split("\n").slice(0, 13).join("\n"));
  await button(page, "Export").click();
  await page.getByLabel("Include my table").uncheck();
  await button(page, "Saved map").click();
  expect(JSON.parse(await downloaded(page, "Save anyway")).table).toBe(null);
  await button(page, "Saved map").click();
  await button(page, "Train a smaller map").click();
  await eventually(() => addressOf(page).get("rows")).toBe("1");
});

test("a column of years gets a warning, which one click answers", async () => {
  const page = await trained("penguins.csv", PENGUINS);
  await button(page, "Ignore the column").click();
  await page.getByText("Learning from 342 rows and 4 columns.").waitFor();
  expect(await page.getByText("look like years").count()).toBe(0);
});

test("the preview chooses a workbook's sheet", async () => {
  const page = await trained("report.xlsx", readFileSync("tests/fixtures/iris-report.xlsx"));
  await button(page, "Review columns").click();
  await page.getByLabel("Use of petal_width_cm").waitFor();
  await page.getByRole("dialog").getByLabel("Sheet").selectOption("About");
  await page.getByLabel("Use of petal_width_cm").waitFor({ state: "detached" });
});

test("a link holds nothing of a private table, and asks for the file", async () => {
  const page = await trained("secret.csv", IRIS);
  expect(page.url()).not.toMatch(/secret|sepal|setosa/);
  const other = await visit(page.url());
  await giveFile(other, "Choose the file", "secret.csv", IRIS);
  await toTheEnd(other, "secret.csv");
  expect(await exported(other, "Codebook CSV")).toEqual(await exported(page, "Codebook CSV"));
});

test("choosing a unit lists its rows", async () => {
  const page = await trained("iris.csv", IRIS);
  const { assignments } = cli("run", page.url(), "--file", "data/iris.csv");
  await page.getByRole("application", { name: /^Hit counts/ }).focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  const unit = Number((await page.getByRole("dialog").getAttribute("aria-label")).match(/\d+/)[0]);
  expect(await page.locator("dialog .scroller tbody tr").count()).toBe(
    assignments.filter((winner) => winner === unit).length,
  );
});

test("a map saved halfway resumes to the same end, in the page and in the CLI", async () => {
  const page = await trained("iris.csv", IRIS);
  const whole = await exported(page, "Codebook CSV");
  await page.getByLabel("Timeline").fill("700");
  await eventually(() => addressOf(page).get("at")).toMatch(/\d/);
  const map = await exported(page, "Saved map");
  expect(JSON.parse(map).step).toBe(Number(addressOf(page).get("at")));
  expect(String(whole)).toContain(cli("resume", saved("half.map.json", map)).centers[9].join());

  const other = await openLab();
  await giveFile(other, "Open a table…", "half.map.json", map);
  await eventually(() => addressOf(other).get("at")).toBe(String(JSON.parse(map).step));
  await button(other, "Play").click();
  await finished(other);
  expect(await exported(other, "Codebook CSV")).toEqual(whole);

  await button(other, "Export").click();
  const placing = other.waitForEvent("download");
  await giveFile(other, "Place new rows…", "new.csv", IRIS.split("\n").slice(0, 4).join("\n"));
  expect(
    readFileSync(await (await placing).path(), "utf8")
      .trim()
      .split("\n"),
  ).toHaveLength(4);
});

test("a saved map of the first release opens at its step", async () => {
  const map = readFileSync("tests/fixtures/v1/table.map.json");
  const page = await openLab();
  await giveFile(page, "Open a table…", "table.map.json", map);
  await eventually(() => page.locator(".reading .step").textContent()).toContain(
    ` ${JSON.parse(map).step.toLocaleString("en")} of`,
  );
  await eventually(() => page.getByText("Reading table.map.json").count()).toBe(0);
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("a link's settings wait through wrong files, and never take a held table unasked", async () => {
  const page = await trained("mine.csv", IRIS);
  await page.evaluate(() => location.assign("#algorithm=som&data=table&rows=3&cols=7"));
  await button(page, "Use mine.csv").waitFor();
  await giveFile(page, "Choose the file", "words.csv", "a,b\nx,y\nz,w\n");
  await page.getByText("words.csv did not open").waitFor();
  await giveFile(page, "Choose the file", "other.csv", "a,b\n1,2\n3,5\n4,1\n");
  await eventually(() => heading(page)).toContain("other.csv");
  await giveFile(page, "Open a table…", "right.csv", IRIS);
  await eventually(() => stage(page).getAttribute("aria-label")).toMatch(/150 points.*3 by 7/);
});

test("a map saved without its table shows and places, and takes the table back to train on", async () => {
  const page = await trained("iris.csv", IRIS);
  await button(page, "Export").click();
  await page.getByLabel("Include my table").uncheck();
  const map = await downloaded(page, "Saved map");
  expect(String(map)).not.toContain("5.1,3.5,1.4");

  const other = await openLab();
  await giveFile(other, "Open a table…", "bare.map.json", map);
  await other.getByText("was saved without its table").waitFor();
  await other.getByRole("application", { name: /^Labels/ }).waitFor();
  expect(await other.getByRole("group", { name: "Playback" }).count()).toBe(0);
  await button(other, "Export").click();
  await giveFile(other, "Place new rows…", "gap.csv", `${IRIS.split("\n")[0]}\n5,,1.4,0.2,\n`);
  const placed = other.waitForEvent("download");
  await other.getByRole("alert").getByRole("button").first().click();
  expect(readFileSync(await (await placed).path(), "utf8")).toMatch(/,setosa/);
  await giveFile(other, "Place new rows…", "far.csv", `${IRIS.split("\n")[0]}\n5,3,1.4,0.2,\n5,3,140,0.2,\n`);
  await other.getByText("1 of 2 rows is unusual").waitFor();
  await other.keyboard.press("Escape");

  const [names, first, second, ...rest] = IRIS.split("\n");
  await giveFile(other, "Choose its table…", "sorted.csv", [names, second, first, ...rest].join("\n"));
  await other.getByText("its rows are in another order").waitFor();
  await giveFile(other, "Choose its table…", "iris.csv", IRIS);
  await other
    .getByRole("button", { name: /^Train for another/ })
    .first()
    .click();
  await eventually(() => addressOf(other).get("edits")).toMatch(/^\d+:more:\d+$/);
  await finished(other);
  expect(String(await exported(other, "Codebook CSV"))).toContain(
    cli("run", other.url(), "--file", "data/iris.csv").centers[3].join(),
  );
});

test("a map that is refused leaves the run alone", async () => {
  const page = await trained("iris.csv", IRIS);
  const map = JSON.parse(await exported(page, "Saved map"));
  map.centers[0][0] += 1;
  const other = await openLab();
  await giveFile(other, "Open a table…", "changed.map.json", JSON.stringify(map));
  expect(await other.getByRole("alert").textContent()).toContain("changed after it was saved");
  expect(await heading(other)).toContain("Square");
});
