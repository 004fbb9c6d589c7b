// Lets the page reopen with no network. `self.release` comes from bidder/offline.py.
// Only the release's own list is ever stored, and it is fetched without cookies, so the cache
// cannot hold anybody's signed-in page.
const { id, page, offlinePage, files } = self.release;
const PREFIX = "bidder-";
const CACHE = PREFIX + id;
const PATIENCE_MS = 4000;

async function keepRelease() {
  const cache = await caches.open(CACHE);
  await cache.addAll([offlinePage, ...files].map((url) => new Request(url, { credentials: "omit" })));
  await self.skipWaiting();
}

async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** The network's answer, or the stored copy if that answer is missing, slow or a server fault. */
async function fetchOr(request, storedUrl) {
  const fetching = fetch(request);
  const tooSlow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fetching, tooSlow]).catch(() => null);
  if (response && response.status < 500) return response;
  return (await caches.match(storedUrl, { cacheName: CACHE, ignoreVary: true })) ?? fetching;
}

self.addEventListener("install", (event) => event.waitUntil(keepRelease()));
self.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));

self.addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  if (event.request.method !== "GET") return;
  if (pathname === page) event.respondWith(fetchOr(event.request, offlinePage));
  else if (files.includes(pathname)) event.respondWith(fetchOr(event.request, pathname));
});
