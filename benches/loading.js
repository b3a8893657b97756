// Measures how long a visitor waits: on a first visit over a slow connection, on a second visit, and for a large table.

import { figure, printTable, race, seconds, sum } from "./report.js";
import { SCREEN, withSite } from "./site.js";
import { groups } from "./tables.js";

const SLOW_4G = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 750e3 / 8 };
const ADDRESSES = { "Home page": "", "A link to t-SNE": "#algorithm=tsne&data=blobs" };
/** The bytes that arrive within this many seconds count as the first load. */
const FIRST_SECONDS = 7;

/**
 * Runs before the page's own scripts. It records when the poster image appears, when the picture first moves, and when
 * a run of the core first moves in view.
 */
function watchStart() {
  self.moments = {};
  const look = () => {
    const poster = document.querySelector(".opening img");
    const isPainted = performance.getEntriesByName("first-contentful-paint").length > 0;
    if (isPainted && poster?.complete && poster.naturalWidth) self.moments.picture ??= performance.now() / 1000;
    const step =
      document.querySelector(".opening topodrape-figure")?.step ||
      /^\D*[1-9]/.test(document.querySelector(".reading .step")?.textContent ?? "");
    const recording = document.querySelector(".recording");
    if (recording ? Number(recording.dataset.step) : step) self.moments.moving ??= performance.now() / 1000;
    if (step && !recording) self.moments.live = performance.now() / 1000;
    else requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
}

async function start(context, address, conditions) {
  const tab = await context.newPage();
  await tab.addInitScript(watchStart);
  if (conditions) await (await context.newCDPSession(tab)).send("Network.emulateNetworkConditions", conditions);
  await tab.goto(address, { waitUntil: "commit" });
  await tab.waitForFunction(() => self.moments.live, null, { polling: 200 });
  return { tab, ...(await tab.evaluate(() => self.moments)) };
}

export function loading({ rounds }) {
  return withSite(async (browser, site, sent) => {
    const rows = [];
    for (const [name, hash] of Object.entries(ADDRESSES)) {
      const visits = { picture: [], cold: [], live: [], again: [], offline: [] };
      let bytes;
      for (let round = 0; round < Math.min(rounds, 3); round++) {
        const context = await browser.newContext(SCREEN);
        sent.length = 0;
        const cold = await start(context, site + hash, SLOW_4G);
        await cold.tab.waitForFunction((most) => performance.now() > 1000 * most, FIRST_SECONDS, { polling: 100 });
        bytes = sum(sent);
        await cold.tab.evaluate(() => navigator.serviceWorker.ready);
        await cold.tab.close();
        visits.picture.push(cold.picture ?? cold.moving);
        visits.cold.push(cold.moving);
        visits.live.push(cold.live);
        for (const kind of ["again", "offline"]) {
          await context.setOffline(kind === "offline");
          const { tab, moving } = await start(context, site + hash);
          visits[kind].push(moving);
          await tab.close();
        }
        await context.close();
      }
      const shown = (kind) => seconds({ times: visits[kind].sort((a, b) => a - b) });
      rows.push({
        Address: name,
        "KB, gzipped": figure(bytes / 1000),
        "First picture": shown("picture"),
        Moving: shown("cold"),
        Live: shown("live"),
        "Second visit": shown("again"),
        Offline: shown("offline"),
      });
    }
    printTable("Seconds from the request; the first visit on slow 4G", rows);
  });
}

export function table({ rounds, quick }) {
  const count = quick ? 10_000 : 100_000;
  const { file } = groups(count, 100);
  return withSite(async (browser, site) => {
    const open = async () => {
      const tab = await browser.newPage({ ...SCREEN, serviceWorkers: "block" });
      await tab.goto(`${site}#algorithm=som&autoplay=no`);
      const chooser = tab.waitForEvent("filechooser");
      await tab.getByRole("button", { name: "Open a table…" }).click();
      await (await chooser).setFiles(file);
      const began = performance.now();
      const elapsed = () => (performance.now() - began) / 1000;
      const patient = { timeout: 300_000, polling: 50 };
      const until = (text) =>
        tab.waitForFunction((text) => new RegExp(text).test(document.body.textContent), text, patient);
      await until("Learning from");
      const read = elapsed();
      if (quick) await tab.getByLabel("Timeline").fill("1000");
      await until("The run is over");
      const trained = elapsed();
      await tab.waitForFunction(
        () => /\d+ groups/.test(document.querySelector(".group-controls")?.textContent),
        null,
        patient,
      );
      const result = { seconds: elapsed(), read, trained };
      await tab.close();
      return result;
    };
    const [entry] = await race({ open }, rounds);
    const { read, trained } = entry.result;
    const row = { "Read after": figure(read), "Trained after": figure(trained), "Groups after": seconds(entry) };
    printTable(`A table of ${figure(count)} × 100 in the page, from its drop: seconds`, [row]);
  });
}
