// What a link gives its recipient must be what the sender saw.

import { readFileSync } from "node:fs";
import jsQR from "jsqr";
import { expect, test } from "vitest";
import { addressOf, button, eventually, exported, finished, giveFile, heading, stage, visit } from "./harness.js";

const IRIS = readFileSync("data/iris.csv", "utf8");
const PENGUINS = readFileSync("tests/fixtures/penguins.csv", "utf8");
const QUICK = "algorithm=som&rows=4&cols=4&steps=2000&speed=1000000000";
const ANOTHER_FILE = "not the file that the link was made with";

async function onFile(keys, name, content) {
  const page = await visit(`#${keys}&data=table`);
  await giveFile(page, "Choose the file", name, content);
  await eventually(() => heading(page)).toContain(name);
  await finished(page);
  await eventually(() => addressOf(page).get("fingerprint")).toMatch(/^[0-9a-f]{8}$/);
  return page;
}

async function givePhoto(page, opener, buffer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, opener).click()]);
  await chooser.setFiles({ name: "photo.png", mimeType: "image/png", buffer });
  await eventually(() => heading(page)).toContain("photo.png");
}

test("a plain run's link is short, and its QR code holds that link", async () => {
  const page = await visit("#algorithm=som&data=ring&autoplay=no");
  await stage(page).waitFor();
  await button(page, "Share").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  expect(new URL(link).hash.length).toBeLessThan(120);
  const pixels = await page.locator(".qr-code svg").evaluate(async (svg) => {
    const image = new Image(300, 300);
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
    await image.decode();
    const context = new OffscreenCanvas(300, 300).getContext("2d");
    context.drawImage(image, 0, 0, 300, 300);
    return [...context.getImageData(0, 0, 300, 300).data];
  });
  expect(jsQR(Uint8ClampedArray.from(pixels), 300, 300).data).toBe(link);

  const recipient = await visit(link.slice(0, -10));
  await recipient.getByText("This link was cut short").waitFor();
});

test("a link remembers the sheet, and a map without its table takes that workbook back", async () => {
  const workbook = readFileSync("tests/fixtures/two-sheets.xlsx");
  const sender = await onFile(`${QUICK}&sheet=Few`, "book.xlsx", workbook);
  const recipient = await visit(sender.url());
  await giveFile(recipient, "Choose the file", "book.xlsx", workbook);
  await eventually(() => heading(recipient)).toContain("sheet “Few”");
  expect(await recipient.getByText(ANOTHER_FILE).count()).toBe(0);

  await button(sender, "Export").click();
  await sender.getByLabel("Include my table").uncheck();
  const [download] = await Promise.all([sender.waitForEvent("download"), button(sender, "Saved map").click()]);
  await giveFile(recipient, "Open a table…", "bare.map.json", readFileSync(await download.path()));
  await giveFile(recipient, "Choose its table…", "again.xlsx", workbook);
  await eventually(() => heading(recipient)).toContain("again.xlsx, sheet “Few”");
});

test("a link remembers the encoding", async () => {
  const file = readFileSync("tests/fixtures/v2/tables/birds-excel.csv");
  const sender = await onFile(`${QUICK}&encoding=windows-1252`, "birds.csv", file);
  const recipient = await onFile(new URL(sender.url()).hash.slice(1).replace("&data=table", ""), "birds.csv", file);
  expect(String(await exported(recipient, "Codebook CSV"))).toContain("Flügel");
});

test("a link's choices about reading apply to the sender's file alone", async () => {
  const page = await onFile(`${QUICK}&columns=4i`, "iris.csv", IRIS);
  await page.reload();
  await giveFile(page, "Choose the file", "penguins.csv", PENGUINS);
  await page.getByText(ANOTHER_FILE).waitFor();
  await eventually(() => addressOf(page).get("columns")).toBe(null);
  await giveFile(page, "Open a table…", "iris.csv", IRIS);
  await page.getByText("150 rows and 3 columns").waitFor();
  await giveFile(page, "Open a table…", "copy.csv", IRIS);
  await page.getByText("150 rows and 4 columns").waitFor();
});

test("a link to a photo run keeps its settings, and a table that follows inherits none of them", async () => {
  const sender = await visit("#data=picture&algorithm=kmeans&autoplay=no");
  await stage(sender).waitFor();
  const photo = await sender.screenshot({ clip: { x: 0, y: 0, width: 96, height: 64 } });
  await givePhoto(sender, "Open a photo…", photo);
  await button(sender, "Use patches").click();
  await eventually(() => addressOf(sender).get("piece_side")).toBe("4");

  const recipient = await visit(`${sender.url()}&units=5`);
  await giveFile(recipient, "Choose the file", "iris.csv", IRIS);
  await recipient.getByText("150 rows and 4 columns").waitFor();
  await eventually(() => addressOf(recipient).get("scale")).toBe(null);
  await givePhoto(recipient, "Open a table…", photo);
  await recipient.getByText("384 patches").waitFor();
  await eventually(() => addressOf(recipient).get("units")).toBe("5");
});

test("a first file that is refused leaves a working lab, and a whole preview", async () => {
  const page = await visit("");
  await page.locator(".top nav").waitFor();
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["a,b\n1,2\n3,4,5\n6,7\n"], "ragged.csv"));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await stage(page.locator(".lab")).waitFor();
  await button(page, "Review columns").click();
  await page.getByLabel("Separator").waitFor();
});

test("after a refused file, each Review button opens its own table", async () => {
  const page = await onFile(QUICK, "iris.csv", IRIS);
  await giveFile(page, "Open a table…", "ragged.csv", "a,b\n1,2\n3,4,5\n6,7\n");
  await page.getByText("ragged.csv did not open").waitFor();
  await button(page.locator(".notes"), "Review columns").click();
  await page.getByRole("dialog", { name: "iris.csv" }).waitFor();
});

test("a PCA map without its table says so, and computes nothing forever", async () => {
  const page = await visit("#autoplay=no");
  await giveFile(page, "Open a table…", "pca.map.json", readFileSync("tests/fixtures/v2/tables/bare-pca.map.json"));
  await page.getByText("was saved without its table").first().waitFor();
  const picture = String(await exported(page, "SVG"));
  expect(picture).toContain("saved without its rows");
  expect(picture).not.toContain("Computing");
});

test("the exports warn of an unfinished map, and are named after their own run", async () => {
  const page = await visit("#algorithm=som&data=iris&steps=2000&b.algorithm=kmeans&autoplay=no");
  await stage(page).waitFor();
  await button(page, "Export").click();
  await button(page, "Finish training").click();
  await page.getByText("unfinished map").waitFor({ state: "detached" });
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    giveFile(page, "Place new rows…", "new.csv", IRIS),
  ]);
  expect(download.suggestedFilename()).toBe("som-iris-a-placed.csv");
  await page.getByLabel("Run to export").selectOption("1");
  await page.getByText("Read new.csv another way").waitFor({ state: "detached" });
});
