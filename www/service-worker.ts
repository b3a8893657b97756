// Keeps one whole release of the site for use without a network. A new release is taken up only once all its files
// have arrived and match their hashes, and only when the user says so or has closed the old one.

/** The build fills these in: each file's path beside this script, with its hash, and a hash of them all. */
declare const FILES: Record<string, string>;
declare const RELEASE: string;

// TypeScript cannot have the types of a page and of a worker in one project.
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
/** Several copies of the site may share a host. */
const PREFIX = `topodrape ${scope} `;
const OWN_CACHE = PREFIX + RELEASE;
/** So few at a time leave the page its share of a slow line. */
const DOWNLOADS = 2;

async function keepAll(): Promise<void> {
  const cache = await caches.open(OWN_CACHE);
  const waiting = Object.entries(FILES);
  const keepNext = async () => {
    for (let file = waiting.pop(); file; file = waiting.pop()) {
      const [path, integrity] = file;
      if (await cache.match(scope + path)) continue;
      const response = await fetch(scope + path, { integrity, cache: "no-cache" });
      // A response that was redirected could not answer for a page.
      await cache.put(scope + path, new Response(response.body, response));
    }
  };
  await Promise.all(Array.from({ length: DOWNLOADS }, keepNext));
}

/** Tabs that are still open on the release before may yet ask for its scripts, so that one stays. */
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
