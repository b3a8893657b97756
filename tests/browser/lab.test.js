import { expect, test } from "vitest";
import {
  addressOf,
  button,
  cli,
  eventually,
  exported,
  FULL_SPEED,
  finished,
  pixelsOf,
  stage,
  stepText,
  type,
  visit,
} from "./harness.js";

const SMALL = "algorithm=lde&data=square&rows=8&cols=8&steps=20000&seed=3";
const codebook = async (page) => String(await exported(page, "Codebook CSV"));
const described = (page) => stage(page).getAttribute("aria-label");

async function copiedLink(page) {
  await button(page, "Share").click();
  await button(page, "Copy link").click();
  await page.getByText("Copied.").waitFor();
  await page.keyboard.press("Escape");
  return page.evaluate(() => navigator.clipboard.readText());
}

test("the site opens playing, the lattice comes to order, and its link gives the same map", async () => {
  const page = await visit("#/lab");
  await button(page, "Pause").waitFor();
  await eventually(() => described(page)).toMatch(/folded in/);
  const tangled = await pixelsOf(stage(page));
  await finished(page);
  expect(await described(page)).toMatch(/no folds/);
  expect(await pixelsOf(stage(page))).not.toBe(tangled);

  const other = await visit(`${await copiedLink(page)}&${FULL_SPEED}`);
  await finished(other);
  expect(await codebook(other)).toBe(await codebook(page));
});

test("the address follows the run, through reload and Back", async () => {
  const page = await visit(`#${SMALL}&autoplay=no`);
  await button(page, "Ring").click();
  await eventually(() => addressOf(page).get("data")).toBe("ring");
  await page.getByLabel("Method", { exact: true }).selectOption("som");
  await eventually(() => addressOf(page).get("algorithm")).toBe("som");
  await page.reload();
  await eventually(() => described(page)).toMatch(/SOM.* on Ring/);
  await page.goBack();
  await page.goBack();
  await eventually(() => described(page)).toMatch(/LDE.* on Square/);
});

test.each([
  ["algorithm=soom", /soom.*som/s],
  ["rows=-3", /rows/],
  ["colour=red", /colour/],
  ["v=99", /99/],
  ["rows=100000&cols=100000", /rows/],
  ["data=<img src=x>", /<img src=x>/],
])("the link %s is refused by name, and the page stays usable", async (preset, named) => {
  const page = await visit(`#${preset}`);
  await eventually(() => page.getByRole("alert").textContent()).toMatch(named);
  await button(page, "Pause").waitFor();
  await button(page, "Dismiss").click();
  await eventually(() => addressOf(page).get("data")).toBe("square");
});

test("a bad value is refused beside its control, and the run stays", async () => {
  const page = await visit(`#${SMALL}&at=700`);
  await eventually(() => stepText(page)).toMatch(/ 700 /);
  await type(page, "rows", "many");
  expect(await page.locator(".parameter .message").textContent()).toMatch(/rows.*many|many.*rows/s);
  expect(await stepText(page)).toMatch(/ 700 /);
});

test("changes made in quick succession all hold", async () => {
  const page = await visit(`#${SMALL}&autoplay=no`);
  await page.locator("#parameter-rows").waitFor();
  await page.evaluate(() => {
    for (const [key, value] of Object.entries({ rows: 5, cols: 6, steps: 700 })) {
      Object.assign(document.getElementById(`parameter-${key}`), { value }).dispatchEvent(new Event("change"));
    }
  });
  await eventually(() => described(page)).toMatch(/5 by 6 units.* of 700/);
});

test("Reset keeps a value that was changed mid-run", async () => {
  const page = await visit(`#${SMALL}&at=700`);
  await eventually(() => stepText(page)).toMatch(/ 700 /);
  await type(page, "rate", "0.2");
  await eventually(() => addressOf(page).get("edits")).toBe("700:rate:0.2");
  await button(page, "Reset").click();
  await eventually(() => [addressOf(page).get("rate"), addressOf(page).get("edits")]).toEqual(["0.2", null]);
  await eventually(() => stepText(page)).toMatch(/ 0 of/);
});

test("a single step puts its numbers into the rule", async () => {
  const page = await visit("#algorithm=som&rows=5&cols=5&steps=1000&seed=1&at=10");
  await eventually(() => stepText(page)).toMatch(/ 10 /);
  await button(page, "Single step").click();
  await eventually(() => stepText(page)).toMatch(/ 11 /);
  await eventually(() => page.locator(".worked [data-value]").first().textContent()).toMatch(/\d/);
  await eventually(() => addressOf(page).get("at")).toBe("11");
});

test("a slider moved and a unit dragged mid-run replay from the link, in the page and in the CLI", async () => {
  const page = await visit(`#${SMALL}&at=5000&${FULL_SPEED}`);
  await eventually(() => stepText(page)).toMatch(/ 5,000 /);
  await type(page, "rate", "0.2");
  await eventually(() => addressOf(page).get("edits")).toMatch(/rate/);
  const before = addressOf(page).get("edits");
  const box = await stage(page).boundingBox();
  const x = box.x + box.width / 2;
  const y = box.y + box.height / 2;
  for (let shift = 0; !(await page.locator(".tooltip").count()); shift += 7)
    await page.mouse.move(x + (shift % 70), y + shift / 10);
  await page.mouse.down();
  await page.mouse.move(x - 200, y - 200, { steps: 4 });
  await page.mouse.up();
  await finished(page);
  await eventually(() => addressOf(page).get("edits")).not.toBe(before);

  const link = await copiedLink(page);
  const other = await visit(link);
  await finished(other);
  const map = await codebook(page);
  expect(await codebook(other)).toBe(map);
  const { centers } = cli("run", link);
  expect(map).toContain(centers[20].join());
  expect(centers).not.toEqual(cli("run", SMALL).centers);
});

test("runs are compared and swept from the settings, all in the link", async () => {
  const page = await visit(`#${SMALL}&autoplay=no`);
  const tiles = () => page.locator(".large .tile").count();
  await page.getByText("Compare and sweep").click();
  await button(page, "Add a run to compare").click();
  await page.locator('[aria-pressed="true"]', { hasText: "Run B" }).waitFor();
  await page.getByLabel("Method", { exact: true }).selectOption("som");
  await eventually(() => addressOf(page).get("b.algorithm")).toBe("som");
  expect(await tiles()).toBe(2);
  await page.getByLabel("Sweep", { exact: true }).selectOption("seed");
  await eventually(tiles).toBe(6);
  await eventually(() => addressOf(page).get("sweep")).toBe("seed:1,2,3,4,5,6");
});

test("a painting goes into the link, and the samples fall on it", async () => {
  const page = await visit(`#algorithm=kmeans&units=4&seed=1&${FULL_SPEED}`);
  await button(page, "Paint…").click();
  const box = await page.locator("dialog canvas").boundingBox();
  await page.mouse.move(box.x + 0.1 * box.width, box.y + 0.2 * box.height);
  await page.mouse.down();
  await page.mouse.move(box.x + 0.4 * box.width, box.y + 0.2 * box.height);
  await page.mouse.up();
  await button(page, "Train").click();
  await eventually(() => addressOf(page).get("data")).toBe("painting");
  for (const [x, y] of cli("run", page.url()).centers) {
    expect(x).toBeLessThan(0.47);
    expect(Math.abs(y - 0.8)).toBeLessThan(0.06);
  }
});

test("a graph in pieces is joined with one click", async () => {
  const page = await visit(`#algorithm=lle&data=swiss-roll&samples=400&neighbors=2&seed=1&${FULL_SPEED}`);
  expect(await page.getByRole("alert").textContent()).toMatch(/\d+ pieces/);
  await page.getByRole("alert").getByRole("button").first().click();
  await eventually(() => Number(addressOf(page).get("neighbors"))).toBeGreaterThan(2);
  await eventually(() => page.getByRole("alert").count()).toBe(0);
});

test("10,000 points embed by LLE, with a pause on the way", async () => {
  const page = await visit("#algorithm=lle&data=swiss-roll&samples=10000&seed=1");
  await button(page, "Pause").click();
  await button(page, "Play").waitFor();
  await eventually(() => page.getByRole("status").last().textContent()).toBe("Paused.");
  await page.getByLabel("Speed").selectOption("Full speed");
  await button(page, "Play").click();
  await finished(page);
  await page.getByRole("application", { name: /Neighborhoods kept/ }).scrollIntoViewIfNeeded();
  await eventually(() =>
    page.getByRole("application", { name: /Neighborhoods kept/ }).getAttribute("aria-label"),
  ).toMatch(/Trustworthiness 0\.9[5-9]|Trustworthiness 1/);
});

test("films and curves export in their formats", async () => {
  const page = await visit(`#algorithm=lde&rows=5&cols=5&steps=2000&seed=1&${FULL_SPEED}`);
  await finished(page);
  const size = (bytes, type) =>
    page.evaluate(
      async (src) => {
        const image = Object.assign(new Image(), { src });
        await image.decode();
        return [image.width, image.height];
      },
      `data:${type};base64,${bytes.toString("base64")}`,
    );
  const [width, height] = await size(await exported(page, "Film strip"), "image/png");
  expect(width).toBe(2040);
  // Six square frames fill two rows of three, with a title and a legend.
  expect(height / width).toBeGreaterThan(2 / 3);
  expect(height / width).toBeLessThan(1);
  const gif = [...(await exported(page, "Animated GIF"))];
  const frames = await page.evaluate(async (bytes) => {
    const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type: "image/gif" });
    await decoder.tracks.ready;
    return decoder.tracks.selectedTrack.frameCount;
  }, gif);
  expect(frames).toBe(60);
  expect(String(await exported(page, "Curves CSV"))).toMatch(/^run,measure,step,value\n.*,mean_radius,2000,0\.\d+\n/s);
});

test("Table 1 fills in, can be canceled, and agrees with the CLI", async () => {
  const page = await visit("#/table1");
  await page.getByLabel("Seeds").selectOption("1");
  await button(page, "Compute the table").click();
  const first = page.locator("tbody tr:not(.group)").first();
  await eventually(() => first.locator(".ours").first().textContent()).toMatch(/\d\.\d{4}/);
  await button(page, "Cancel").click();
  await button(page, "Compute the table").waitFor();
  const shown = await first.locator(".ours").first().textContent();
  // The second click cancels before any run can end.
  await button(page, "Compute the table").evaluate((it) => [it.click(), it.click()]);
  await page.getByText("Canceled after 0 runs. The table shows the earlier results.").waitFor();
  expect(await first.locator(".ours").first().textContent()).toBe(shown);
  await first.getByRole("link").click();
  await stage(page).waitFor();
  expect(shown).toBe(cli("run", page.url()).measures.mse.toFixed(4));
});
