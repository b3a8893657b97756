import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addressOf, button, cli, eventually, exported, finished, giveFile, site, stage, visit } from "./harness.js";

const IRIS = readFileSync("data/iris.csv", "utf8");
const WORKBOOK = readFileSync("tests/fixtures/iris.xlsx");
const heading = (page) => page.getByRole("heading", { level: 1 }).textContent();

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

function saved(name, content) {
  writeFileSync(join(site.folder, name), content);
  return join(site.folder, name);
}

/** A part's checksum stands 30 bytes before its name in the directory at the end of a zip file. */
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
])("%s gives the map that the CLI makes of the clean file", async (name, content) => {
  const page = await trained(name, content);
  const { centers } = cli("run", page.url(), "--file", "data/iris.csv");
  const codebook = String(await exported(page, "Codebook CSV"));
  for (const center of centers) expect(codebook).toContain(center.join());
});

test("a hidden sheet is passed over, though it holds the most numbers", async () => {
  const page = await openLab();
  await giveFile(page, "Open a table…", "hidden.xlsx", readFileSync("tests/fixtures/hidden-sheet.xlsx"));
  await eventually(() => heading(page)).toContain("hidden.xlsx, sheet “Größen”");
});

test("the workbook reader is fetched only for a workbook", async () => {
  const page = await trained("iris.csv", IRIS);
  expect(page.asked.join()).not.toContain("workbook");
  await giveFile(page, "Open a table…", "iris.xlsx", WORKBOOK);
  await eventually(() => heading(page)).toContain("iris.xlsx");
  expect(await heading(page)).not.toContain("sheet");
  expect(page.asked.join()).toMatch(/workbook[^,]*\.wasm/);
});

test("a table can be dropped or pasted", async () => {
  const page = await openLab();
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.csv"));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, IRIS);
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
  await eventually(() => addressOf(page).get("columns")).toBe("ifffl");
  await page.getByText("Learning from 150 rows and 3 columns.").waitFor();
});

test("a link holds nothing of a private table, and asks for the file", async () => {
  const page = await trained("secret.csv", IRIS);
  expect(page.url()).not.toMatch(/secret|sepal|setosa/);
  const other = await visit(page.url());
  await giveFile(other, "Choose the file", "secret.csv", IRIS);
  await toTheEnd(other, "secret.csv");
  expect(await exported(other, "Codebook CSV")).toEqual(await exported(page, "Codebook CSV"));
});

test("choosing a neuron lists its rows", async () => {
  const page = await trained("iris.csv", IRIS);
  const { assignments } = cli("run", page.url(), "--file", "data/iris.csv");
  await page.getByRole("img", { name: /^Hit counts/ }).focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  const unit = Number((await page.getByRole("dialog").getAttribute("aria-label")).match(/\d+/)[0]);
  expect(await page.locator("dialog tbody tr").count()).toBe(assignments.filter((winner) => winner === unit).length);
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
