// Tests the site without a network, and its update to a new release.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { afterEach, expect, test } from "vitest";
import { releaseIn } from "../../scripts/release.js";
import { button, eventually, FULL_SPEED, finished, heading, site, visit } from "./harness.js";

const UPDATE = "Update to the new version";

afterEach(() => {
  site.intercept = undefined;
});

async function visitUntilKept(address) {
  const page = await visit(address, { serviceWorkers: "allow" });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return page;
}

/** Serves a release whose page carries a mark. If `isWhole` is false, that page has not been uploaded yet. */
function publish({ isWhole }) {
  const { FILES, RELEASE } = releaseIn("dist");
  const page = readFileSync("dist/index.html", "utf8").replace("<html", "<html data-new");
  const worker = readFileSync("dist/service-worker.js", "utf8")
    .replaceAll(JSON.parse(FILES)["index.html"], `sha256-${createHash("sha256").update(page).digest("base64")}`)
    .replaceAll(JSON.parse(RELEASE), "next");
  site.intercept = ({ url }, response) => {
    if (url === "/service-worker.js") return response.setHeader("content-type", "text/javascript").end(worker);
    return url === "/index.html" && isWhole && response.setHeader("content-type", "text/html").end(page);
  };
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

test("after one visit, pages and data that were never opened work without a network", async () => {
  const page = await visitUntilKept("#/lab");
  site.intercept = (request) => request.destroy();
  await page.context().setOffline(true);

  await page.goto(`${site.url}?again#algorithm=umap&data=digits&${FULL_SPEED}`);
  await finished(page);
  await page.goto(`${site.url}embed.html#algorithm=som&data=animals&${FULL_SPEED}`);
  await finished(page);
  await page.goto(`${site.url}#/gallery`);
  await eventually(() => heading(page)).toBe("Gallery");
  await eventually(() =>
    page
      .locator(".cards img")
      .first()
      .evaluate((image) => image.naturalWidth),
  ).toBeGreaterThan(0);
});

test("a new release is taken up only when it is whole, and when the user says so", async () => {
  const page = await visitUntilKept(`#algorithm=som&${FULL_SPEED}`);

  publish({ isWhole: false });
  expect(await lookForRelease(page)).toBe("redundant");
  expect(await button(page, UPDATE).count()).toBe(0);

  publish({ isWhole: true });
  expect(await lookForRelease(page)).toBe("installed");
  await button(page, UPDATE).waitFor();
  await page.reload();
  await finished(page);
  expect(await isNew(page)).toBe(0);

  await button(page, UPDATE).click();
  await eventually(() => isNew(page).catch(() => 0)).toBe(1);
  await finished(page);
  expect(page.url()).toContain("algorithm=som");
});
