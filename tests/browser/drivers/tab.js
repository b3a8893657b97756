import { vi } from "vitest";

async function until(read, awaited) {
  try {
    return await vi.waitUntil(read, { timeout: 90_000 });
  } catch (cause) {
    throw new Error(`While waiting for ${JSON.stringify(awaited)}: ${cause.message}`, { cause });
  }
}

/**
 * The actions that a test can take in any browser. A driver provides only `open(url)`, `click(x, y)`, `close()`, and
 * `evaluate(expression)`, which awaits the expression in the page.
 *
 * A target is a CSS selector, or an object with a `selector` and a `name`, which is the element's label or text.
 */
export class Tab {
  #driver;

  constructor(driver) {
    this.#driver = driver;
  }

  /** Loads a page from scratch, even if only the hash differs, and starts recording the errors that the page throws. */
  async open(url) {
    await this.#driver.open("about:blank");
    await this.#driver.open(url);
    await this.evaluate(() => {
      window.thrown = [];
      addEventListener("error", ({ message }) => window.thrown.push(message));
      addEventListener("unhandledrejection", ({ reason }) => window.thrown.push(reason?.message ?? reason));
    });
  }

  thrown() {
    return this.evaluate(() => window.thrown ?? []);
  }

  /**
   * Calls a function in the page. Values are sent as JSON text, because the browsers' protocols treat numbers
   * differently.
   */
  evaluate(work, ...args) {
    return this.#json(`(${work})(...${JSON.stringify(args)})`);
  }

  /** Waits for a target in the page or in its first figure, and calls a function on it. */
  async on(target, work, ...args) {
    // A single expression finds the element and uses it, so that the page cannot render between the two.
    const element = `(${find})(${JSON.stringify(target)})`;
    const attempt = `(async (it) => it && { value: await (${work})(it, ...${JSON.stringify(args)}) })(${element})`;
    const { value } = await until(() => this.#json(attempt), target);
    return value;
  }

  async waitFor(target) {
    await this.on(target, () => undefined);
  }

  text(target) {
    return this.on(target, (element) => element.textContent);
  }

  /** Clicks with the mouse, once the element has stopped moving and nothing covers it. */
  async click(target) {
    const { x, y } = await until(() => this.on(target, restingCenter), target);
    await this.#driver.click(x, y);
  }

  /** Sets the value of a select or a slider directly, because their pop-ups and thumbs differ between browsers. */
  async set(target, value) {
    await this.on(target, enter, value);
  }

  /**
   * Clicks a target, and returns the text of the file that the page offers. Browsers have no common protocol for
   * downloads.
   */
  async download(target) {
    await this.evaluate(catchDownload);
    await this.click(target);
    return until(() => this.evaluate(() => window.downloaded?.text()), "a download");
  }

  close() {
    return this.#driver.close();
  }

  async #json(expression) {
    const text = await this.#driver.evaluate(
      `Promise.resolve(${expression}).then((value) => JSON.stringify({ value }))`,
    );
    return JSON.parse(text).value;
  }
}

// The functions below run in the page.

function find(target) {
  const { selector = target, name } = target;
  const roots = [document.querySelector("topodrape-figure")?.shadowRoot, document];
  const elements = roots.flatMap((root) => [...(root?.querySelectorAll(selector) ?? [])]);
  return elements.find((it) => !name || (it.getAttribute("aria-label") ?? it.textContent.trim()) === name);
}

function catchDownload() {
  const blobs = new Map();
  const createUrl = URL.createObjectURL;
  window.downloaded = undefined;
  URL.createObjectURL = (blob) => {
    const url = createUrl(blob);
    blobs.set(url, blob);
    return url;
  };
  HTMLAnchorElement.prototype.click = function () {
    window.downloaded = blobs.get(this.href);
  };
}

async function restingCenter(element) {
  element.scrollIntoView({ block: "nearest" });
  const before = element.getBoundingClientRect();
  await new Promise(requestAnimationFrame);
  const box = element.getBoundingClientRect();
  const x = Math.round(box.x + box.width / 2);
  const y = Math.round(box.y + box.height / 2);
  const resting = box.x === before.x && box.y === before.y;
  return resting && element.contains(element.getRootNode().elementFromPoint?.(x, y)) && { x, y };
}

function enter(element, value) {
  element.value = value;
  for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true }));
}
