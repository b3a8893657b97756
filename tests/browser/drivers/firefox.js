import { launch } from "puppeteer-core";
import { FIREFOX } from "../../../scripts/browsers.js";

/** Starts Firefox with Puppeteer's own profile, which turns off updates and telemetry. */
const OFFLINE = {
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
};

export async function driveFirefox(viewport) {
  const browser = await launch({
    browser: "firefox",
    executablePath: FIREFOX.find(),
    defaultViewport: viewport,
    extraPrefsFirefox: OFFLINE,
    // The tests have time limits of their own, which allow for a busy machine.
    timeout: 0,
  });
  const page = await browser.newPage();
  return {
    open: (url) => page.goto(url, { timeout: 0 }),
    evaluate: (expression) => page.evaluate(expression),
    click: (x, y) => page.mouse.click(x, y),
    close: () => browser.close(),
  };
}
