// Registers the service worker that caches the site for offline use (service-worker.ts), and watches for new releases.

/** Caching downloads the whole site, so on a first visit it waits this long to let the page start first. */
const PATIENCE_MS = 8000;

/** When a new release is ready, `offerUpdate` is called with a function that switches to it and reloads the page. */
export async function keepForOffline(offerUpdate: (update: () => void) => void): Promise<void> {
  const workers = navigator.serviceWorker;
  if (!workers || import.meta.env.DEV) return;
  if (!workers.controller) await new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  // Registration fails in a private window or without HTTPS. The site then still works, but only online.
  const registration = await workers.register("service-worker.js").catch(() => undefined);
  if (!registration) return;
  const update = () => {
    // Another tab may have activated the new release already.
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
