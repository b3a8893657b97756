// Keeps a copy of one release of the site for offline use. A new release is activated only after its files have arrived
// and been verified, and only when the user agrees or has closed every tab of the old release.

import type { Command, Part, Report } from "./messages.js";

interface ReleaseFile {
  /** The SHA-256 hash, in base 64. */
  hash: string;
  size: number;
  isEssential: boolean;
  /** For an HTML page, the scripts and styles that it names. */
  references?: string[];
}

/** The build defines these two (scripts/release.js). `FILES` is keyed by relative path, and `RELEASE` is its hash. */
declare const FILES: Record<string, ReleaseFile>;
declare const RELEASE: string;

// The worker's types are declared by hand, because one TypeScript project cannot load both the DOM and worker types.
interface WorkerEvent {
  data: Command;
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: {
    claim(): Promise<void>;
    matchAll(options: { includeUncontrolled: boolean }): Promise<{ postMessage(report: Report): void }[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate" | "message" | "fetch", listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;
/** The cache names include the scope, because several copies of the site may share one host. */
const PREFIX = `topodrape ${scope} `;
const OWN_CACHE = PREFIX + RELEASE;
/** An empty cache of this name records, for every release, that the user has asked for the extras. */
const WANTS_EXTRAS = `topodrape-wants-extras ${scope}`;
/** This text is in the worker's own script, which is how the worker recognizes a server as Topodrape's. */
const SIGNATURE = "The service worker of Topodrape";
const IS_LOCAL = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
/** The number of parallel downloads. It is small, so that the page keeps its share of a slow connection. */
const DOWNLOADS = 2;

const files = new Map(Object.entries(FILES));
const essentials = [...files].filter(([, file]) => file.isEssential);
const extras = [...files].filter(([, file]) => !file.isEssential);

const otherReleases = async () => (await caches.keys()).filter((it) => it.startsWith(PREFIX) && it !== OWN_CACHE);

async function savedPaths(cacheName: string): Promise<Set<string>> {
  const cache = await caches.open(cacheName);
  return new Set((await cache.keys()).map(({ url }) => url.slice(scope.length)));
}

/** Hosts may add a script to a page, so a page is recognized by the files that it names, and not by its hash. */
async function isOfThisRelease(response: Response, { hash, references }: ReleaseFile): Promise<boolean> {
  if (!response.ok) return false;
  if (references) {
    const page = await response.clone().text();
    return references.every((name) => page.includes(name));
  }
  const digest = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
  return btoa(String.fromCharCode(...new Uint8Array(digest))) === hash;
}

/** Gets a file from the cheapest source that has it: another release's copy, the browser's cache, or the host. */
async function obtain(path: string, file: ReleaseFile): Promise<Response> {
  const url = scope + path;
  const download = () => fetch(url, { cache: "reload" });
  const copies = (await otherReleases()).map((cacheName) => () => caches.match(url, { cacheName }));
  // Without a hash to compare, an old copy of a page could pass for the new page.
  const sources = file.references ? [download] : [...copies, () => fetch(url, { cache: "force-cache" }), download];
  for (const source of sources) {
    const response = await source();
    // Copy the response, because browsers refuse a redirected response as the answer to a page request.
    if (response && (await isOfThisRelease(response, file))) return new Response(response.body, response);
  }
  throw new Error(`The host does not have this release's ${path}.`);
}

/** Saves the wanted files that are missing, and calls `onSaved` after each. */
async function fill(onSaved?: () => Promise<void>): Promise<void> {
  const cache = await caches.open(OWN_CACHE);
  const saved = await savedPaths(OWN_CACHE);
  const wanted = (await caches.has(WANTS_EXTRAS)) ? [...essentials, ...extras] : essentials;
  const missing = wanted.filter(([path]) => !saved.has(path));
  const saveNext = async () => {
    for (let next = missing.shift(); next; next = missing.shift()) {
      const [path, file] = next;
      await cache.put(scope + path, await obtain(path, file));
      await onSaved?.();
    }
  };
  const results = await Promise.allSettled(Array.from({ length: DOWNLOADS }, saveNext));
  for (const result of results) if (result.status === "rejected") throw result.reason;
}

async function report(activity: Report["activity"]): Promise<void> {
  const saved = await savedPaths(OWN_CACHE);
  const bytes = (part: typeof extras) => part.reduce((sum, [, { size }]) => sum + size, 0);
  const stateOf = (part: typeof extras): Part => ({
    saved: bytes(part.filter(([path]) => saved.has(path))),
    size: bytes(part),
  });
  const state = { essentials: stateOf(essentials), extras: stateOf(extras), activity };
  for (const page of await self.clients.matchAll({ includeUncontrolled: true })) page.postMessage(state);
}

async function removeExtras(): Promise<void> {
  await caches.delete(WANTS_EXTRAS);
  const cache = await caches.open(OWN_CACHE);
  await Promise.all(extras.map(([path]) => cache.delete(scope + path)));
}

async function obey(command: Command): Promise<void> {
  try {
    if (command === "save extras") await caches.open(WANTS_EXTRAS);
    if (command === "remove extras") await removeExtras();
    await fill(() => report("saving"));
    await report("idle");
  } catch {
    await report("failed");
  }
}

/** Deletes other releases, except for the scripts of the previous one, which open tabs may still request. */
async function dropOldReleases(): Promise<void> {
  const older = await otherReleases();
  const previous = older.pop();
  await Promise.all(older.map((name) => caches.delete(name)));
  if (!previous) return;
  const cache = await caches.open(previous);
  const unneeded = [...(await savedPaths(previous))].filter((path) => !path.startsWith("assets/"));
  await Promise.all(unneeded.map((path) => cache.delete(scope + path)));
}

/** Local ports pass from project to project. If another project now serves this one, the worker removes itself. */
async function leaveIfReplaced(): Promise<void> {
  const response = await fetch(location.href, { cache: "no-store" }).catch(() => undefined);
  if (!response || (await response.text()).includes(SIGNATURE)) return;
  const names = [OWN_CACHE, WANTS_EXTRAS, ...(await otherReleases())];
  await Promise.all(names.map((name) => caches.delete(name)));
  await self.registration.unregister();
}

async function answer(request: Request, path: string): Promise<Response> {
  if (IS_LOCAL && request.mode === "navigate") await leaveIfReplaced();
  for (const cacheName of files.has(path) ? [OWN_CACHE] : await otherReleases()) {
    const saved = await caches.match(scope + path, { cacheName });
    if (saved) return saved;
  }
  return fetch(request);
}

/** Commands run one after another, so that two tabs do not download the same files. */
let lastCommand = Promise.resolve();

self.addEventListener("install", (event) => event.waitUntil(fill()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldReleases().then(() => self.clients.claim())));
self.addEventListener("message", (event) => {
  if (event.data === "take over") return event.waitUntil(self.skipWaiting());
  lastCommand = lastCommand.then(() => obey(event.data));
  event.waitUntil(lastCommand);
});
self.addEventListener("fetch", (event) => {
  const { url, method, mode } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const path = url.slice(scope.length).replace(/[?#].*/, "") || "index.html";
  const isOurs = files.has(path) || path.startsWith("assets/");
  if (isOurs || (IS_LOCAL && mode === "navigate")) event.respondWith(answer(event.request, path));
});
