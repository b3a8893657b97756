// Finds the browsers that the tests drive.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { attempt, stop } from "./shell.js";

function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

const ifThere = (path) => (existsSync(path) ? path : undefined);

/**
 * For each browser, `find` returns the path of its program if it is installed, and `packages` lists its Debian
 * packages.
 */
export const CHROMIUM = {
  name: "Chromium",
  packages: ["chromium"],
  advice: "Install Chromium or Chrome, or set CHROME_BIN to its path.",
  find: () =>
    process.env.CHROME_BIN ||
    onPath("chromium", "chromium-browser", "google-chrome", "google-chrome-stable") ||
    ifThere(chromium.executablePath()),
};

export const FIREFOX = {
  name: "Firefox",
  packages: ["firefox-esr"],
  advice: "Install Firefox, or set FIREFOX_BIN to its path.",
  find: () => process.env.FIREFOX_BIN || onPath("firefox-esr", "firefox"),
};

export const WEBKIT = {
  name: "WebKit",
  packages: ["webkit2gtk-driver", "xvfb", "xauth", "dbus-x11"],
  advice: "WebKit needs Linux and the packages webkit2gtk-driver, xvfb, xauth and dbus-x11.",
  find: () => onPath("xvfb-run") && onPath("WebKitWebDriver"),
};

export const BROWSERS = [CHROMIUM, FIREFOX, WEBKIT];

const missingOf = (browsers) => browsers.filter((browser) => !browser.find());

/** Installs the missing browsers where we have the permission to, and exits if any is still missing. */
export function ensureBrowsers(browsers) {
  const packages = missingOf(browsers).flatMap((browser) => browser.packages);
  if (packages.length > 0 && process.getuid?.() === 0 && attempt("apt-get", ["update", "-qq"])) {
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    attempt("apt-get", ["install", "-y", "-qq", ...packages], { env });
  }
  if (!CHROMIUM.find()) attempt("npx", ["playwright-core", "install", "chromium"]);
  const missing = missingOf(browsers);
  if (missing.length > 0) stop(missing.map(({ name, advice }) => `${name} is missing. ${advice}`).join("\n"));
}

/** Returns a line of advice for each browser that the tests had to skip. */
export const leftOut = () => missingOf(BROWSERS).map(({ name, advice }) => `The tests skipped ${name}. ${advice}`);
