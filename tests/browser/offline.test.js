// Tests the site without a network, and its update to a new release.

import { readFileSync } from "node:fs";
import { afterEach, expect, test } from "vitest";
import { releaseIn } from "../../scripts/release.js";
import { button, eventually, FULL_SPEED, finished, heading, site, visit } from "./harness.js";

const UPDATE = "Update to the new version";
const PAGE = readFileSync("dist/index.html", "utf8");

afterEach(() => {
  site.intercept = undefined;
});

const send = (response, type, text) => response.setHeader("content-type", type).end(text);
const readyMark = (page) => page.getByRole("navigation").getByRole("img", { name: "Ready" });
const deleteCaches = (page) =>
  page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));

async function visitUntilSaved() {
  const page = await visit("#/offline", { serviceWorkers: "allow" });
  await readyMark(page).waitFor();
  return page;
}

async function cutNetwork(page) {
  site.intercept = (request) => request.destroy();
  await page.context().setOffline(true);
}

async function expectLabOffline(page) {
  await cutNetwork(page);
  await page.goto(`${site.url}?again#algorithm=pca&data=digits&${FULL_SPEED}`);
  await finished(page);
  expect(await heading(page)).toContain("Digits");
}

/** Serves a release whose page names one more script. If `isWhole` is false, that page has not been uploaded yet. */
function publish({ isWhole }) {
  const page = PAGE.replace("<html", '<html data-new="next.js"');
  const worker = readFileSync("dist/service-worker.js", "utf8")
    .replace(/references"?: ?\[(?=[^\]]*assets)/, '$&"next.js",')
    .replaceAll(JSON.parse(releaseIn("dist").RELEASE), "next");
  const asked = [];
  site.intercept = ({ url }, response) => {
    asked.push(url);
    if (url === "/service-worker.js") return send(response, "text/javascript", worker);
    return url === "/index.html" && isWhole && send(response, "text/html", page);
  };
  return asked;
}

/** Makes the browser check for a new release, and returns the state in which the installation ended. */
const lookForRelease = (page) =>
  page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    const { installing } = await registration.update();
    await new Promise((resolve) => installing.addEventListener("statechange", resolve));
    return installing.state;
  });

const isNew = (page) => page.locator("html[data-new]").count();

test("a visit saves the lab and its data, and no large file", async () => {
  const asked = [];
  site.intercept = ({ url }) => void asked.push(url);
  const page = await visit("#/lab", { serviceWorkers: "allow" });
  await readyMark(page).waitFor();
  expect(
    asked.filter((url) => /topodrape\.js|assets\/writing\/|thumbnails\/(?!data-|opening-poster)/.test(url)),
  ).toEqual([]);
  await expectLabOffline(page);
});

test("the gallery's pictures and the embed files are saved on request", async () => {
  const page = await visitUntilSaved();
  await page.getByRole("button", { name: /^Download [\d.]+ MB$/ }).click();
  await button(page, "Remove").waitFor();
  await cutNetwork(page);
  await page.goto(`${site.url}embed.html#algorithm=som&data=animals&${FULL_SPEED}`);
  await finished(page);
  await page.goto(`${site.url}#/gallery`);
  const picture = page.locator(".cards img").first();
  await eventually(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await page.goto(`${site.url}#/offline`);
  await button(page, "Remove").click();
  await page.getByText("Not saved.").waitFor();
});

test("a host may add a script to the page", async () => {
  const changed = PAGE.replace("</body>", "<script>window.counted = true</script></body>");
  site.intercept = ({ url }, response) => ["/", "/index.html"].includes(url) && send(response, "text/html", changed);
  await expectLabOffline(await visitUntilSaved());
});

test("a failed download is reported, and can be tried again", async () => {
  site.intercept = ({ url }, response) => url.includes("digits") && send(response, "text/html", "Please log in");
  const page = await visit("#/offline", { serviceWorkers: "allow" });
  await button(page, "Try again").waitFor();
  site.intercept = undefined;
  await button(page, "Try again").click();
  await readyMark(page).waitFor();
  await expectLabOffline(page);
});

test("a deleted cache is filled again", async () => {
  const page = await visitUntilSaved();
  await deleteCaches(page);
  await page.reload();
  await readyMark(page).waitFor();
  await expectLabOffline(page);
});

test("another project on the same local port gets its own pages", async () => {
  const page = await visitUntilSaved();
  site.intercept = (_, response) => send(response, "text/html", "<h1>Another project</h1>");
  await page.goto(site.url);
  expect(await heading(page)).toBe("Another project");
  expect(await page.evaluate(() => caches.keys())).toEqual([]);
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);
});

test("a new release is taken up only when it is whole, and when the user says so", async () => {
  const page = await visitUntilSaved();
  await page.goto(`${site.url}#algorithm=som&${FULL_SPEED}`);

  publish({ isWhole: false });
  expect(await lookForRelease(page)).toBe("redundant");
  expect(await button(page, UPDATE).count()).toBe(0);

  const asked = publish({ isWhole: true });
  expect(await lookForRelease(page)).toBe("installed");
  expect(asked.filter((url) => url.includes("digits"))).toEqual([]);
  await button(page, UPDATE).waitFor();
  await page.reload();
  await finished(page);
  expect(await isNew(page)).toBe(0);

  await button(page, UPDATE).click();
  await eventually(() => isNew(page).catch(() => 0)).toBe(1);
  await finished(page);
  expect(page.url()).toContain("algorithm=som");
});
