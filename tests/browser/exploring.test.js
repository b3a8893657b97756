// Questions about the rows of a map: the search, nearest rows, colors by column, selections and results under way.

import { deviation, mean } from "d3-array";
import { expect, test } from "vitest";
import {
  addressOf,
  button,
  downloaded,
  eventually,
  exported,
  FULL_SPEED,
  finished,
  giveFile,
  heading,
  PHONE,
  stage,
  stepText,
  visit,
} from "./harness.js";

const KINDS = ["oak", "elm", "fir"];
const noise = (row, column) => (Math.sin(row * 12.9898 + column * 78.233) * 43758.5453) % 1;

/** Three clusters in four features. The price and the site are not learned from. */
const TREES = Array.from({ length: 300 }, (_, row) => ({
  name: row === 7 ? "Zoë Ångström" : `Tree ${row}`,
  features: [0, 1, 2, 3].map((column) => Number((noise(row, column) + 3 * (row % 3 === column)).toFixed(4))),
  kind: KINDS[row % 3],
  price: row % 50 === 9 ? "" : 100 + 900 * (row % 3 === 1) + (row % 7),
  site: row % 2 ? "north" : "south",
}));
const LINES = TREES.map(({ name, features, kind, price, site }) => [name, ...features, kind, price, site].join());
const TABLE = encodeURIComponent(["name,a,b,c,d,class,price,site", ...LINES].join("\n"));

async function ended(keys, options) {
  const page = await visit(`#data=table&table=${TABLE}&columns=ifffflii&${keys}&${FULL_SPEED}`, options);
  await finished(page);
  return page;
}

const card = (page) => page.getByRole("region", { name: "About the rows" });
const search = (page, text) => page.getByRole("searchbox").fill(text);
const cellsOf = (rows) =>
  rows.evaluateAll((all) => all.map((row) => [...row.cells].map((it) => it.textContent.trim())));
const namesIn = (svg) => String(svg).match(/>Tree \d+</g) ?? [];

test.each(["pca", "som"])("on %s, a search finds a row and leads to its exact neighbors", async (method) => {
  const page = await ended(`algorithm=${method}&scale=none&holdout=0.2`);
  await search(page, "nobody");
  await card(page).getByText("No row was found").waitFor();
  await search(page, "ELM");
  await card(page)
    .getByText(/^Found 100 rows, with \d+ held out/)
    .waitFor();
  await search(page, "angstrom zoe");
  await card(page)
    .getByText(/^Found 1 row/)
    .waitFor();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await card(page).getByText("in the units of the learned columns").waitFor();
  await button(page, "Show all").waitFor();

  const distanceOf = ({ features }) => Math.hypot(...features.map((value, at) => value - TREES[7].features[at]));
  const nearest = TREES.toSorted((a, b) => distanceOf(a) - distanceOf(b)).slice(1, 11);
  const listed = await cellsOf(card(page).locator("tbody tr"));
  expect(listed.map(([, name]) => name.replace(/\s*held out/, ""))).toEqual(nearest.map(({ name }) => name));
  for (const [at, line] of listed.entries()) expect(Number(line[3])).toBeCloseTo(distanceOf(nearest[at]), 2);
  expect(String(await exported(page, "SVG"))).toContain(">Zoë Ångström<");
});

test("an export after a zoom by hand has the shape of the panel on the screen", async () => {
  const page = await ended("algorithm=pca&legend=no", { viewport: { width: 1700, height: 700 } });
  await button(page, "Zoom in").click();
  await button(page, "Show all").waitFor();
  const panel = await stage(page).boundingBox();
  const [, width, height] = String(await exported(page, "SVG")).match(/<rect [^>]*width="(.+?)" height="(.+?)"/);
  expect(panel.width / panel.height).toBeGreaterThan(1.3);
  expect(width / height).toBeCloseTo(panel.width / panel.height, 1);
});

test("a search zooms each compared run to its own place of the row", async () => {
  const page = await ended("algorithm=pca&b.algorithm=tsne&views=embedding");
  await search(page, "zoe");
  await eventually(() => button(page, "Show all").count()).toBe(2);
  await button(page, "Export").click();
  await page.getByLabel("Width (mm)").fill("180");
  expect(String(await downloaded(page, "SVG")).match(/>Zoë Ångström</g)).toHaveLength(2);
  await page.keyboard.press("Escape");
  await button(page, "Show all").first().click();
  await eventually(() => button(page, "Show all").count()).toBe(0);
  await button(page, "Zoom in").first().click();
  await eventually(() => button(page, "Show all").count()).toBe(2);
});

test("on a phone, the results of a search show right below the picture and the field", async () => {
  const page = await ended("algorithm=pca", PHONE);
  for (const [text, title] of [
    ["nobody", "No row was found"],
    ["elm", "Found 100 rows"],
  ]) {
    await page.getByRole("searchbox").focus();
    await page.evaluate(() => scrollTo(0, 0));
    await page.keyboard.press("Control+A");
    await page.keyboard.type(text);
    await card(page).getByText(title).waitFor();
    const boxes = [stage(page), page.getByRole("searchbox"), card(page)].map((it) => it.boundingBox());
    const [picture, field, results] = await Promise.all(boxes);
    for (const gap of [field.y - picture.y - picture.height, results.y - field.y - field.height]) {
      expect(gap).toBeGreaterThan(0);
      expect(gap).toBeLessThan(44);
    }
  }
});

test("the zoom buttons make way for a row in their corner", async () => {
  const rows = Array.from({ length: 121 }, (_, at) => `Plot ${at + 100},${1.05 * (at % 11)},${Math.floor(at / 11)}`);
  const table = encodeURIComponent(["name,a,b", ...rows].join("\n"));
  const page = await visit(`#algorithm=pca&data=table&table=${table}&scale=none&views=embedding&${FULL_SPEED}`, PHONE);
  await finished(page);
  const sides = [];
  for (const corner of ["Plot 100", "Plot 110", "Plot 210", "Plot 220"]) {
    await search(page, "");
    await button(page, "Show all").waitFor({ state: "detached" });
    await search(page, corner);
    await button(page, "Show all").waitFor();
    const covered = await page.locator(".large topodrape-panel").evaluate(
      (panel, point) => {
        const [x, y] = panel.probe.locateRow(point);
        const { left, top } = panel.getBoundingClientRect();
        return document.elementFromPoint(left + x, top + y) !== panel.canvas;
      },
      Number(corner.slice(5)) - 100,
    );
    expect(covered).toBe(false);
    sides.push((await button(page, "Zoom in").boundingBox()).x < 100 ? "left" : "right");
  }
  expect(sides.toSorted()).toEqual(["left", "right", "right", "right"]);
});

test("Back and Forward keep the run if only its display differs", async () => {
  const page = await ended("algorithm=som&views=embedding");
  const color = page.getByRole("combobox", { name: "Color" });
  const panel = page.locator(".large topodrape-panel");
  const run = await panel.evaluateHandle((it) => it.run);
  await color.selectOption("Groups");
  await eventually(() => addressOf(page).get("color")).toBe("groups");
  await button(page, "Use the dark theme").click();
  await eventually(() => addressOf(page).get("theme")).toBe("dark");
  const entries = await page.evaluate(() => history.length);
  await page.goBack();
  await page.goBack();
  await eventually(() => color.inputValue()).toBe("auto");
  await button(page, "Use the dark theme").waitFor();
  await page.goForward();
  await eventually(() => color.inputValue()).toBe("groups");
  expect(await panel.evaluate((it, run) => it.run === run && run.frame.finished, run)).toBe(true);
  expect(await page.evaluate(() => history.length)).toBe(entries);
  await page.goForward();
  await button(page, "Use the light theme").waitFor();
});

test("Back restores a title with its spaces, and undoes a reset", async () => {
  const page = await visit("#algorithm=som&title=My%20map&at=500");
  await eventually(() => stepText(page)).toContain("500");
  await page.evaluate(() => location.assign("#algorithm=som&title=Other&at=500"));
  await eventually(() => heading(page)).toContain("Other");
  await eventually(() => page.evaluate(() => history.state)).not.toBeNull();
  await page.goBack();
  await eventually(() => heading(page)).toContain("My map");
  await button(page, "Reset").click();
  await eventually(() => addressOf(page).get("at")).not.toBe("500");
  await page.goBack();
  await eventually(() => stepText(page)).toMatch(/\b500\b/);
  expect(addressOf(page).get("title")).toBe("My map");
});

test("a search finds the text that colors the picture, and the bars of the labels then have no color", async () => {
  const page = await ended("algorithm=pca");
  const barColors = () =>
    card(page)
      .locator(".bar i")
      .evaluateAll((bars) => [bars.length, new Set(bars.map((it) => it.style.background)).size]);
  await search(page, "tree");
  await eventually(barColors).toEqual([3, 3]);
  await page.getByRole("combobox", { name: "Color" }).selectOption("site");
  await eventually(barColors).toEqual([3, 1]);
  expect(String(await exported(page, "SVG"))).toContain(">north<");
  await search(page, "North elm");
  await card(page).getByText("Found 50 rows").waitFor();
});

test("the zoom and the export follow a row that training moves", async () => {
  const page = await visit(`#data=table&table=${TABLE}&columns=ifffflii&algorithm=tsne&start=random&autoplay=no`);
  await page.getByLabel("Timeline").fill("100");
  await search(page, "zoe");
  await button(page, "Show all").waitFor();
  await button(page, "Export").click();
  await button(page, "Finish training").click();
  await button(page, "Finish training").waitFor({ state: "detached" });
  const previewed = () =>
    page
      .locator(".print-preview img")
      .evaluate(async ({ src }) => (await fetch(src)).text())
      .catch(() => "");
  await page.locator(".print-preview[aria-busy=false]").waitFor();
  await eventually(previewed).toContain(">Zoë Ångström<");
});

test("the keyboard chooses a point of the picture, and Escape lets it go", async () => {
  const page = await ended("algorithm=pca");
  await stage(page).press("ArrowRight");
  await page.keyboard.press("Enter");
  await card(page).getByRole("heading", { name: "Tree 0" }).waitFor();
  await page.keyboard.press("Escape");
  await card(page).waitFor({ state: "detached" });
});

test("a selection gives its labels and Cohen's d in a column that was not learned from", async () => {
  const page = await ended("algorithm=pca", PHONE);
  await search(page, "elm");
  const price = card(page).getByRole("row", { name: /^price/ });
  await price.waitFor();
  expect(await cellsOf(card(page).locator(".label-counts tbody tr"))).toEqual([["elm", "", "100"]]);
  const prices = (isElm) => TREES.filter((it) => it.price && (it.kind === "elm") === isElm).map((it) => it.price);
  const [[, inside, outside, effect]] = await cellsOf(price);
  expect([inside, outside, effect]).toEqual(["1,003", String(Math.round(mean(prices(false)))), "> +99"]);

  const [own, others] = [true, false].map((isElm) =>
    TREES.filter(({ kind }) => (kind === "elm") === isElm).map(({ features }) => features[1]),
  );
  const pooled = Math.sqrt((99 * deviation(own) ** 2 + 199 * deviation(others) ** 2) / 298);
  const [[, , , shown]] = await cellsOf(card(page).getByRole("row", { name: /^b / }));
  expect(shown).toBe(`+${((mean(own) - mean(others)) / pooled).toFixed(1)}`);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
});

test("the column that colors an embedding or a map survives a reload, and reaches the export", async () => {
  const page = await ended("algorithm=som&views=map,embedding&cell=column&color=column&color_column=7");
  await page.getByLabel("Column", { exact: true }).selectOption("site");
  await eventually(() => addressOf(page).get("cell_column")).toBe("8");
  await page.reload();
  await finished(page);
  expect(String(await exported(page, "SVG"))).toMatch(/>site:<.*>north<.*>south</s);
  await button(page, "Enlarge Embedding").click();
  await page.getByRole("combobox", { name: "Color" }).waitFor();
  expect(String(await exported(page, "SVG"))).toMatch(/>price<.*>100<.*>1,006<.*>Missing</s);
  await page.getByRole("combobox", { name: "Color" }).selectOption("Groups");
  await eventually(() => addressOf(page).get("color")).toBe("groups");
  expect(String(await exported(page, "SVG"))).toContain(">Group 3<");
});

test("a unit of digits lists each row's label and picture, and marks the held-out rows", async () => {
  const page = await visit(`#algorithm=kmeans&data=digits&units=12&holdout=0.3&${FULL_SPEED}`);
  await finished(page);
  await stage(page).press("ArrowRight");
  await page.keyboard.press("Enter");
  const dialog = page.getByRole("dialog");
  const [, trained, heldOut] = (await dialog.getAttribute("aria-label")).match(/\d+/g).map(Number);
  const rows = dialog.getByRole("group", { name: "Rows" });
  expect(await rows.getByRole("columnheader").allTextContents()).toEqual(["Row", "Label", "Picture"]);
  expect(await rows.locator("canvas").count()).toBe(trained + heldOut);
  expect(await rows.getByText("held out").count()).toBe(heldOut);
  await dialog.getByText("Differs most in").waitFor();
  await rows.getByRole("row").filter({ hasText: "held out" }).getByRole("button").first().click();
  await eventually(() => card(page).locator("canvas").count()).toBe(11);
});

test("a map shows names once it is zoomed in", async () => {
  const page = await ended("algorithm=som&rows=6&cols=6");
  expect(namesIn(await exported(page, "SVG"))).toEqual([]);
  await button(page, "Zoom in").click();
  expect(namesIn(await exported(page, "SVG")).length).toBeGreaterThan(5);
});

test("a result of an earlier step is marked until the new result arrives", async () => {
  const page = await visit("#algorithm=kmeans");
  // The page's requests for the groups are held back while `held` is a list.
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
      const asksForGroups = message?.argumentList?.[1]?.value?.kind === "groups";
      if (asksForGroups && window.held) window.held.push(() => post.call(this, message, ...rest));
      else post.call(this, message, ...rest);
    };
  });
  await giveFile(page, "Open a table…", "trees.csv", decodeURIComponent(TABLE));
  await eventually(() => heading(page)).toContain("trees.csv");
  await page.getByLabel("Timeline").fill("1000");
  const verdict = page.locator(".verdict");
  await eventually(() => verdict.getAttribute("aria-busy")).toBe("false");
  await finished(page);

  await page.evaluate(() => Object.assign(window, { held: [] }));
  await page.getByLabel("Timeline").fill("0");
  const groups = page.locator(".card", { has: verdict });
  await groups.locator(".outdated").getByText("Computing…").waitFor();
  await verdict.waitFor({ state: "hidden" });
  await page.evaluate(() => {
    for (const send of window.held.splice(0)) send();
    window.held = undefined;
  });
  await verdict.waitFor();
  await groups.locator(".outdated").waitFor({ state: "detached" });
});
