// The page's side of the offline copy. It registers the service worker, and follows the copy's state and new releases.

import type { Command, Part, Report } from "./messages.js";

/** On a first visit, saving waits this long, so that the page's own downloads come first. */
const PATIENCE_MS = 8000;

export const isSaved = (part?: Part): boolean => part !== undefined && part.saved === part.size;

/** Returns nothing where there are no service workers, such as without HTTPS. A sandboxed frame throws instead. */
function serviceWorkers(): ServiceWorkerContainer | undefined {
  try {
    return import.meta.env.DEV ? undefined : navigator.serviceWorker;
  } catch {
    return undefined;
  }
}

/** Dispatches `change` whenever one of its properties changes. */
class OfflineCopy extends EventTarget {
  /** The worker's latest report. There is none until the first worker has been installed. */
  report?: Report;
  /** Whether the browser refused the worker, or the worker could not save the essentials. */
  hasFailed = false;
  /** Whether a new release has been downloaded. */
  hasUpdate = false;
  #workers = serviceWorkers();
  #registration?: ServiceWorkerRegistration;

  get isPossible(): boolean {
    return this.#workers !== undefined;
  }

  start(): void {
    const workers = this.#workers;
    if (!workers) return;
    workers.addEventListener("message", ({ data }) => {
      this.report = data;
      this.dispatchEvent(new Event("change"));
    });
    workers.addEventListener("controllerchange", () => this.send("refill"));
    addEventListener("online", () => this.refill());
    setTimeout(() => this.refill(), workers.controller ? 0 : PATIENCE_MS);
  }

  /** Installs the worker if there is none, and has it save whatever is missing. */
  async refill(): Promise<void> {
    const workers = this.#workers;
    if (!workers) return;
    const registration = await workers.register("service-worker.js").catch(() => undefined);
    this.#registration = registration;
    if (registration) registration.onupdatefound = () => this.#followInstallation();
    this.#followInstallation();
    this.send("refill");
  }

  send(command: Command): void {
    this.#registration?.active?.postMessage(command);
  }

  /** Switches to the new release, and reloads the page. */
  update(): void {
    const waiting = this.#registration?.waiting;
    // Another tab may have activated the new release already.
    if (!waiting) return void location.reload();
    this.#workers?.addEventListener("controllerchange", () => location.reload());
    waiting.postMessage("take over" satisfies Command);
  }

  #followInstallation(): void {
    const { installing, waiting, active } = this.#registration ?? {};
    if (installing) installing.onstatechange = ({ target }) => this.#noteState(target as ServiceWorker);
    this.hasFailed = !installing && !waiting && !active;
    this.hasUpdate ||= Boolean(waiting && active);
    this.dispatchEvent(new Event("change"));
  }

  #noteState({ state }: ServiceWorker): void {
    const hasActive = Boolean(this.#registration?.active);
    this.hasFailed = state === "redundant" && !hasActive;
    this.hasUpdate ||= state === "installed" && hasActive;
    this.dispatchEvent(new Event("change"));
  }
}

export const offlineCopy = new OfflineCopy();
