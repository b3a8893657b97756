// Caches one complete release of the site for offline use. A new release is activated only after all its files have
// arrived and match their hashes, and only when the user agrees or has closed every tab of the old release.

/**
 * The build defines these two. `FILES` maps each relative path to the file's hash, and `RELEASE` is a hash of them all.
 */
declare const FILES: Record<string, string>;
declare const RELEASE: string;

// The worker's types are declared by hand, because one TypeScript project cannot load both the DOM and worker types.
interface Lasting {
  waitUntil(work: Promise<unknown>): void;
}
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate" | "message", listener: (event: Lasting) => void): void;
  addEventListener(
    type: "fetch",
    listener: (event: { request: Request; respondWith(response: Promise<Response>): void }) => void,
  ): void;
};

const { scope } = self.registration;
/** The cache names include the scope, because several copies of the site may share one host. */
const PREFIX = `topodrape ${scope} `;
const OWN_CACHE = PREFIX + RELEASE;
/** The number of parallel downloads. It is small, so that the page keeps its share of a slow connection. */
const DOWNLOADS = 2;

async function keepAll(): Promise<void> {
  const cache = await caches.open(OWN_CACHE);
  const waiting = Object.entries(FILES);
  const keepNext = async () => {
    for (let file = waiting.pop(); file; file = waiting.pop()) {
      const [path, integrity] = file;
      if (await cache.match(scope + path)) continue;
      const response = await fetch(scope + path, { integrity, cache: "no-cache" });
      // Copy the response, because browsers refuse a redirected response as the answer to a page request.
      await cache.put(scope + path, new Response(response.body, response));
    }
  };
  await Promise.all(Array.from({ length: DOWNLOADS }, keepNext));
}

/** Deletes old releases except the previous one, whose scripts may still be requested by tabs that are open. */
async function dropOldReleases(): Promise<void> {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== OWN_CACHE);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
}

async function answer(request: Request, path: string): Promise<Response> {
  const kept = await caches.match(scope + path, path in FILES ? { cacheName: OWN_CACHE } : {});
  return kept ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(keepAll()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldReleases().then(() => self.clients.claim())));
self.addEventListener("message", (event) => event.waitUntil(self.skipWaiting()));
self.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  const path = url.slice(scope.length).replace(/[?#].*/, "") || "index.html";
  const isOurs = url.startsWith(scope) && (path in FILES || path.startsWith("assets/"));
  if (method === "GET" && isOurs) event.respondWith(answer(event.request, path));
});

export {};
