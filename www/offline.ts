// Has the site kept for use without a network (service-worker.ts), and hears of a new release.

/** Keeping the site downloads all of it, which must not slow the first minute's start. */
const PATIENCE_MS = 8000;

/** `offerUpdate` is given the way to take up a new release, which reloads the page. */
export async function keepForOffline(offerUpdate: (update: () => void) => void): Promise<void> {
  const workers = navigator.serviceWorker;
  if (!workers || import.meta.env.DEV) return;
  if (!workers.controller) await new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  // A private window, or a site without HTTPS, works as before with a network.
  const registration = await workers.register("service-worker.js").catch(() => undefined);
  if (!registration) return;
  const update = () => {
    // Another tab may have taken it up already.
    if (!registration.waiting) return location.reload();
    workers.addEventListener("controllerchange", () => location.reload());
    registration.waiting.postMessage("take over");
  };
  const look = () => {
    if (registration.waiting && workers.controller) offerUpdate(update);
    registration.installing?.addEventListener("statechange", look, { once: true });
  };
  registration.addEventListener("updatefound", look);
  look();
}
