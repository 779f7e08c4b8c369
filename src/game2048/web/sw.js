// The service worker. The build puts VERSION and FILES above this line.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other sites on this host share its caches.
const PREFIX = `game2048 site ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;

/** Store this whole version or none of it. */
async function store() {
  const responses = await Promise.all(FILES.map(fetchCurrent));
  const cache = await caches.open(CACHE);
  await Promise.all(FILES.map((file, index) => cache.put(file, responses[index])));
}

/** A browser may delete the cache and keep the worker, which then never installs again. */
async function refill() {
  const stored = await (await caches.open(CACHE)).keys();
  // Without a connection, the next visit tries again.
  if (stored.length < FILES.length) await store().catch(() => {});
}

/** @param {string} file */
async function fetchCurrent(file) {
  const response = await fetch(file, { cache: file.includes("/") ? "default" : "reload" });
  const body = await response.blob();
  const isStale = file.endsWith(".html") && !(await body.text()).includes(VERSION);
  if (!response.ok || isStale) throw new Error(`${file} is not of version ${VERSION}`);
  // A fresh response, because browsers refuse a redirected one for a page.
  return new Response(body, { headers: { "Content-Type": body.type } });
}

/** Keep the version before this one, which open pages may still be loading from. */
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function answer(request, path) {
  const file = [path, `${path}.html`, `${path}index.html`].find((name) => FILES.includes(name));
  const stored = await (file ? caches.match(file, { cacheName: CACHE }) : caches.match(request));
  return stored ?? fetch(request);
}

worker.addEventListener("install", (event) =>
  event.waitUntil(store().then(() => worker.skipWaiting())),
);
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { scope } = worker.registration;
  const [address] = event.request.url.split(/[?#]/);
  const path = address.slice(scope.length);
  if (event.request.mode === "navigate") event.waitUntil(refill());
  // The solver's worker keeps the networks itself.
  if (event.request.method === "GET" && address.startsWith(scope) && !path.startsWith("networks/"))
    event.respondWith(answer(event.request, path));
});
