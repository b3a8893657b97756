// Tests the parts of WCAG 2.1 AA that axe-core cannot judge. docs/accessibility.md says which test serves which criterion.

import { expect, test } from "vitest";
import { button, eventually, site, stage, stepText, visit } from "./harness.js";

const RESTING = "#algorithm=som&rows=4&cols=4&steps=500&at=500";
const hasFocus = (locator) => eventually(() => locator.evaluate((it) => it.matches(":focus"))).toBe(true);

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("each page has a title and takes the focus, and the first Tab offers to skip the navigation", async () => {
  const page = await visit(RESTING);
  await eventually(() => page.title()).toMatch(/ on Square · Topodrape$/);
  await press(page, "Tab");
  await hasFocus(button(page, "Skip to the content"));
  expect((await button(page, "Skip to the content").boundingBox()).y).toBeGreaterThanOrEqual(0);
  await press(page, "Enter");
  await hasFocus(page.getByRole("region", { name: "Stage" }));
  await page.getByRole("link", { name: "Lessons" }).press("Enter");
  await hasFocus(page.getByRole("heading", { name: "Lessons", level: 1 }));
  expect(await page.title()).toBe("Lessons · Topodrape");
  await page.goBack();
  await hasFocus(page.getByRole("region", { name: "Stage" }));
  expect(await page.title()).toMatch(/ on Square/);
});

test("a dialog survives a press that is taken back, and returns the focus; cards come in their order", async () => {
  const page = await visit(`${RESTING}&views=stage,rule,curves`);
  await eventually(() => page.locator(".side .card h2").allTextContents()).toEqual(["Update rule", "Curves"]);
  await button(page, "Share").press("Enter");
  const dialog = page.getByRole("dialog");
  const { x, y, width } = await dialog.boundingBox();
  await page.mouse.move(5, 5);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + 20);
  await page.mouse.up();
  expect(await dialog.count()).toBe(1);
  await page.mouse.click(5, 5);
  await hasFocus(button(page, "Share"));
});

test("the keyboard selects points and pans a zoomed view, and Escape closes the pointer's tooltip", async () => {
  const page = await visit("#algorithm=pca&data=iris&views=embedding&at=1000");
  await button(page, "Zoom in").waitFor();
  const panel = page.locator(".large topodrape-panel");
  const placeOf = (point) => panel.evaluate((it, point) => it.probe.locate?.({ point }), point);
  await eventually(() => placeOf(0)).toBeTruthy();
  const [x, y] = await placeOf(0);
  await stage(page).hover({ position: { x, y } });
  await page.locator(".tooltip").waitFor();
  await press(page, "Escape");
  await page.locator(".tooltip").waitFor({ state: "detached" });
  await page.mouse.move(0, 0);

  await stage(page).focus();
  await press(page, "+", "+", "+", "+");
  const isInView = async (point) => {
    const [[x, y], { width, height }] = await Promise.all([placeOf(point), panel.boundingBox()]);
    return x > 0 && x < width && y > 0 && y < height;
  };
  await eventually(() => isInView(0)).toBe(false);
  await press(page, "ArrowRight");
  await eventually(() => isInView(0)).toBe(true);
  await press(page, "Shift+Enter", "ArrowRight", "Shift+Enter");
  await page.getByText("Selected: 2 rows").waitFor();
});

test("a figure without controls can be paused, and a story then goes on only to its stop", async () => {
  const stops = encodeURIComponent("at=0 | The start.\nat=60 | Later.");
  const page = await visit(`embed.html#algorithm=som&rows=4&cols=4&steps=900&speed=20&controls=none&stops=${stops}`);
  await button(page, "Next").waitFor();
  expect(await page.locator(".corner").count()).toBe(0);
  await button(page, "Next").click();
  await button(page, "Pause").click();
  await button(page, "Play").waitFor();
  const state = () => page.locator("topodrape-figure").evaluate(({ step, playing }) => ({ step, playing }));
  expect((await state()).step).toBeLessThan(60);
  await button(page, "Play").click();
  await eventually(state).toEqual({ step: 60, playing: false });
  await eventually(() => page.locator(".corner").count()).toBe(0);
});

test.each([
  ["umatrix", "no-preference"],
  ["stage", "reduce"],
])("the view %s, with the motion setting %s, is drawn too seldom to flash", async (view, reducedMotion) => {
  const preset = `algorithm=som&rows=4&cols=4&speed=100&autoplay=no&views=${view}`;
  const page = await visit(`embed.html#${preset}`, { reducedMotion });
  await button(page, "Play").click();
  await eventually(() => stepText(page)).toMatch(/ \d\d+ of/);
  const { pictures, seconds } = await page.locator("topodrape-panel").evaluate(async (panel) => {
    // Each picture gives the panel a new probe.
    const probes = new Set([panel.probe]);
    const began = performance.now();
    while (probes.size <= 8) {
      await new Promise(requestAnimationFrame);
      probes.add(panel.probe);
    }
    return { pictures: probes.size - 1, seconds: (performance.now() - began) / 1000 };
  });
  expect((pictures - 1) / seconds).toBeLessThanOrEqual(6);
});

test.each([
  ["the lab", "#algorithm=som&steps=1000000", ".large canvas"],
  ["the home page's recording", "", ".recording canvas"],
])("%s shows its motion through the flash guard, which fades between pictures", async (_, address, canvas) => {
  const page = await visit("#/nowhere");
  await page.addInitScript(() => {
    const { drawImage } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.drawImage = function (...parameters) {
      if (this.globalCompositeOperation === "lighter") this.canvas.dataset.fades = "yes";
      drawImage.apply(this, parameters);
    };
  });
  // The recording plays only until the core arrives.
  if (!address) await page.route("**/*.wasm", () => undefined);
  await page.goto(`${site.url}?again${address}`, { waitUntil: "commit" });
  await eventually(() => page.locator(canvas).getAttribute("data-fades")).toBe("yes");
});

test.each(["", "embed.html"])(
  "a button that vanishes passes the focus to the nearest control, at /%s",
  async (path) => {
    const page = await visit(`${path}#algorithm=som&rows=4&cols=4&speed=10`, { reducedMotion: "reduce" });
    await button(page, "Watch it learn").press("Enter");
    await hasFocus(stage(page));
  },
);

test("closing a card passes the focus to the next card, but a click leaves Space to the run", async () => {
  const page = await visit(`${RESTING}&views=stage,umatrix,curves,hits`);
  await button(page, "Close U-matrix").press("Enter");
  await hasFocus(button(page, "Enlarge Curves"));
  await button(page, "Close Curves").click();
  await button(page, "Close Curves").waitFor({ state: "detached" });
  expect(await page.locator(":focus").count()).toBe(0);
});

test("Enter that is held down closes one card, and does not go on to press the next control", async () => {
  const page = await visit(`${RESTING}&views=stage,umatrix,curves,hits`);
  await button(page, "Close U-matrix").focus();
  await page.keyboard.down("Enter");
  await button(page, "Close U-matrix").waitFor({ state: "detached" });
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await hasFocus(button(page, "Enlarge Curves"));
  expect(await page.locator(".side .card h2").count()).toBe(2);
});

test("while presenting, choosing a second view leaves the focus on the list", async () => {
  const page = await visit(RESTING);
  await button(page, "Present").click();
  const list = page.getByLabel("Second view");
  await list.focus();
  await press(page, "ArrowDown");
  await eventually(() => list.inputValue()).not.toBe("");
  await hasFocus(list);
});

test("a warning and a new selection are announced in a live region that was empty before", async () => {
  const page = await visit(RESTING);
  await stage(page).waitFor();
  await page.evaluate(() => {
    window.announced = [];
    const { attachShadow } = Element.prototype;
    Element.prototype.attachShadow = function (options) {
      const root = attachShadow.call(this, options);
      const note = ([{ target }]) => this.isConnected && target.ariaLive && window.announced.push(target.textContent);
      // The observer starts after the region has joined the page, so it sees only text that comes later.
      queueMicrotask(() => new MutationObserver(note).observe(root, { childList: true, subtree: true }));
      return root;
    };
  });
  const announced = () => page.evaluate(() => window.announced.join("\n"));
  await stage(page).focus();
  await press(page, "ArrowRight", "Shift+Enter");
  await eventually(announced).toContain("Selected: 1 unit");
  await page.evaluate(() => {
    location.hash = "algorithm=som&data=wine&scale=none&autoplay=no";
  });
  const warning = await page.locator(".notes .warning p").first().textContent();
  await eventually(announced).toContain(warning);
});

test("a canvas is an application, whose keys are described and show when the keyboard reaches it", async () => {
  const page = await visit(`${RESTING}&views=stage,curves`);
  const description = (name) =>
    page
      .getByRole("application", { name })
      .evaluate((it) => document.getElementById(it.getAttribute("aria-describedby")).textContent);
  await eventually(() => description(/^Data space/)).toMatch(/^Arrows choose a unit\. Shift and arrows move it/);
  await eventually(() => description(/^Curves/)).toBe("Space plays or pauses.");
  const shown = page.locator(".key-help:visible");
  await stage(page).click();
  expect(await shown.count()).toBe(0);
  await press(page, "Shift+Tab", "Tab");
  expect(await shown.textContent()).toMatch(/^Arrows/);
  await press(page, "ArrowRight");
  expect(await shown.count()).toBe(0);
});
