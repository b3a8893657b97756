import { expect, test } from "vitest";
import { addressOf, button, eventually, openingIsLive, PHONE, site, stage, visit, visitCourse } from "./harness.js";

const RESTING = "#algorithm=som&rows=4&cols=4&steps=3000&at=2990";

async function expectOnScreen(page, locator) {
  const { y, height } = await locator.boundingBox();
  expect(y).toBeGreaterThanOrEqual(0);
  expect(y + height).toBeLessThanOrEqual(page.viewportSize().height);
}

test("a finger drags a unit straight down", async () => {
  const page = await visit(RESTING, PHONE);
  await page.locator(".step-numbers .worked").waitFor();
  const box = await stage(page).boundingBox();
  const [dx, dy] = await page.locator(".large topodrape-panel").evaluate((panel) => panel.probe.locate({ unit: 5 }));
  const touch = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) => touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", { x: box.x + dx, y: box.y + dy });
  for (const down of [20, 40, 60]) await send("touchMove", { x: box.x + dx, y: box.y + dy + down });
  await send("touchEnd");
  await eventually(() => addressOf(page).get("edits")).toMatch(/^2990:drag:5:/);
});

test("a finger does not drag a unit that has no dot", async () => {
  const page = await visit(`${RESTING}&layers=lattice`, PHONE);
  await page.locator(".step-numbers .worked").waitFor();
  const box = await stage(page).boundingBox();
  const panel = page.locator(".large topodrape-panel");
  const [dx, dy] = await panel.evaluate((it) => it.probe.locate({ unit: 5 }));
  const touch = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) => touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", { x: box.x + dx, y: box.y + dy });
  for (const up of [20, 40, 60]) await send("touchMove", { x: box.x + dx, y: box.y + dy - up });
  await send("touchEnd");
  await eventually(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  expect(addressOf(page).get("edits")).toBeFalsy();
});

test.each([
  ["#/lab", 844, 390],
  ["#/lab", 667, 375],
  ["#", 844, 390],
  ["#", 667, 375],
])("the opening run of %s is whole, with its Pause, at %i × %i", async (address, width, height) => {
  const page = await visit(address, { ...PHONE, viewport: { width, height } });
  if (address === "#") await openingIsLive(page);
  const scope = page.locator(address === "#" ? ".opening" : ".lab");
  await expectOnScreen(page, scope.getByRole("button", { name: /^(Pause|Play again)$/ }));
  await expectOnScreen(page, stage(scope));
  expect((await stage(scope).boundingBox()).height).toBeGreaterThan(0.6 * height);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
});

test("a single step's numbers begin on the screen of its button", async () => {
  const page = await visit(RESTING, PHONE);
  await button(page, "Single step").tap();
  await eventually(() => page.locator(".step-numbers .subject").textContent()).toContain("Step 2991");
  await expectOnScreen(page, page.locator(".step-numbers .subject"));
});

test.each([
  [844, 390],
  [667, 375],
])("on its side at %i × %i, the picture and the play button are whole", async (width, height) => {
  const page = await visit(RESTING, { ...PHONE, viewport: { width, height } });
  await expectOnScreen(page, button(page, "Play"));
  await expectOnScreen(page, stage(page));
  expect((await stage(page).boundingBox()).height).toBeGreaterThan(0.7 * height);
});

test("sliders leave the map its room in a narrow iframe", async () => {
  const source = `${site.url}embed.html#algorithm=som&autoplay=no&sliders=rate,width,rows`;
  const meta = '<meta name="viewport" content="width=device-width">';
  const page = await visitCourse(`${meta}<iframe src="${source}" width="100%" height="570"></iframe>`, PHONE);
  const frame = page.frameLocator("iframe");
  await frame.getByRole("slider", { name: "Rows" }).waitFor();
  expect((await stage(frame).boundingBox()).height).toBeGreaterThan(240);
});
