// @ts-check
// The service worker. It stores one version whole, and then serves nothing else.
//
// A new version waits until every tab of the old one has closed, or the only tab asks for it.

/** @type {{name: string, page: string, files: Record<string, string>, numpy: string}} Each file has its hash. */
const SITE = JSON.parse("The build puts it here.");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const FAMILY = `onesuit ${scope} `;
const CACHE = FAMILY + SITE.name;

/**
 * Stores each file that is missing. One that differs from its hash fails the whole version.
 * @param {boolean} withNumpy
 */
async function fill(withNumpy) {
  const cache = await caches.open(CACHE);
  const storing = Object.entries(SITE.files).map(async ([path, integrity]) => {
    if (path === SITE.numpy && !withNumpy) return;
    if (await cache.match(scope + path)) return;
    // A file in a folder never changes, as the folder's name has its version.
    const earlier = path.includes("/") && (await caches.match(scope + path));
    const response =
      earlier ||
      (await fetch(scope + path, { integrity }).catch(() =>
        fetch(scope + path, { integrity, cache: "reload" }),
      ));
    await cache.put(scope + path, response);
  });
  await Promise.all(storing);
}

/** What a failed install left is not built on, as WebKit can drop those files afterwards. */
async function install() {
  const stored = await (await caches.open(CACHE)).keys();
  if (stored.length < Object.keys(SITE.files).length - 1) await caches.delete(CACHE);
  await fill(await hadNumpy());
}

/** Whether an earlier version stored NumPy, which an agent will then need in this one. */
async function hadNumpy() {
  for (const name of await caches.keys()) {
    const stored = name.startsWith(FAMILY) ? await (await caches.open(name)).keys() : [];
    if (stored.some(({ url }) => url.endsWith(".whl"))) return true;
  }
  return false;
}

async function dropOthers() {
  if (worker.registration.installing) return; // It is filling its own.
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

async function takeOver() {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const alone = tabs.filter(({ url }) => isThePage(url)).length <= 1;
  if (alone) worker.skipWaiting();
  return alone;
}

/** @param {string} url */
const isThePage = (url) => [scope, `${scope}index.html`].includes(url.split(/[?#]/)[0]);

worker.addEventListener("install", (event) => event.waitUntil(install()));

worker.addEventListener("activate", (event) => {
  event.waitUntil(Promise.all([dropOthers(), worker.clients.claim()]));
});

worker.addEventListener("message", (event) => {
  const withNumpy = event.data === "check with numpy";
  const answer = event.data === "take over" ? takeOver() : fill(withNumpy).then(() => true);
  event.waitUntil(answer.catch(() => false).then((yes) => event.ports[0].postMessage(yes)));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (isThePage(request.url)) {
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    event.respondWith(new Response(SITE.page, { headers }));
  } else if (request.url.slice(scope.length) in SITE.files) {
    const stored = caches.match(request.url, { cacheName: CACHE, ignoreVary: true });
    event.respondWith(stored.then((response) => response ?? fetch(request)));
  }
});
