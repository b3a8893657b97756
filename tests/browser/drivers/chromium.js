import { chromium } from "playwright-core";
import { CHROMIUM } from "../../../scripts/browsers.js";

const OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];

export const launchChromium = () => chromium.launch({ executablePath: CHROMIUM.find(), args: OFFLINE });

export async function driveChromium(viewport) {
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport });
  return {
    open: (url) => page.goto(url),
    evaluate: (expression) => page.evaluate(expression),
    click: (x, y) => page.mouse.click(x, y),
    close: () => browser.close(),
  };
}
