// Tests that when a part of the site fails to load, the page names the part and the cause, and offers to try again.

import { expect, test } from "vitest";
import { button, eventually, figure, heading, script, site, stage, visit, visitCourse } from "./harness.js";

const alertText = (page) => page.getByRole("alert").textContent();

test("offline, another method still has its own rule, and what is missing comes on a retry", async () => {
  const page = await visit("#autoplay=no");
  await page.getByLabel("Method", { exact: true }).waitFor();
  await page.context().setOffline(true);
  await page.getByLabel("Method", { exact: true }).selectOption("kmeans");
  await eventually(() => page.locator("topodrape-rule").textContent()).toMatch(/Lloyd/);
  await button(page, "Share").click();
  expect(await alertText(page)).toMatch(/did not load: this device is offline/);
  await page.context().setOffline(false);
  await button(page, "Try again").click();
  await page.getByRole("dialog").waitFor();
  expect(await page.getByRole("alert").count()).toBe(0);
  await page.keyboard.press("Escape");

  await page.context().setOffline(true);
  await page.getByRole("link", { name: "Lessons" }).click();
  expect(await alertText(page)).toMatch(/offline/);
  await page.context().setOffline(false);
  await button(page, "Try again").click();
  await page.locator(".course").waitFor();
});

test("a login page in place of the core is not blamed on the browser", async () => {
  const page = await visit("icon.svg");
  await page.route("**/*.wasm", (route) => route.fulfill({ contentType: "text/html", body: "<h1>Sign in</h1>" }));
  await page.goto(`${site.url}#algorithm=som&data=ring`);
  expect(await alertText(page)).toMatch(/login page/);
  await page.unroute("**/*.wasm");
  await button(page, "Try again").click();
  await eventually(() => heading(page)).toMatch(/SOM.*Ring/);
});

test("a policy that forbids WebAssembly is named", async () => {
  const meta = `<meta http-equiv="Content-Security-Policy" content="script-src ${site.url}">`;
  expect(await alertText(await visitCourse(meta + script() + figure("")))).toContain("'wasm-unsafe-eval'");
});

test("under a policy against inline scripts, embed.html plays its link's run", async () => {
  const page = await visit("#/gallery");
  await page.route("**/embed.html", async (route) => {
    const headers = { "content-type": "text/html", "content-security-policy": "script-src 'self' 'wasm-unsafe-eval'" };
    await route.fulfill({ response: await route.fetch(), headers });
  });
  await page.goto(`${site.url}embed.html#algorithm=kmeans&data=ring`);
  await eventually(() => stage(page).getAttribute("aria-label")).toMatch(/k-means on Ring/);
});

test("a sweep too large for one figure is refused, with a way out", async () => {
  const seeds = Array.from({ length: 12 }, (_, at) => at + 1);
  const page = await visit(`#algorithm=isotop&data=swiss-roll&samples=5000&autoplay=no&sweep=seed:${seeds}`);
  await eventually(() => alertText(page)).toMatch(/12 runs.*400 MB/);
  await button(page, "Run without the sweep").click();
  await eventually(() => heading(page)).toContain("Isotop");
});

test("calls to a figure settle when it is removed", async () => {
  const page = await visitCourse(script() + figure("steps=100000000&autoplay=no"));
  await stage(page).waitFor();
  const outcomes = await page.locator("topodrape-figure").evaluate(async (element) => {
    const calls = [element.seek(Infinity), element.result()];
    element.remove();
    return (await Promise.allSettled(calls)).map(({ status }) => status);
  });
  expect(outcomes).toEqual(["rejected", "rejected"]);
});
