// Answers from the copy that offline.js keeps, when the network does not. The network comes first,
// so a rebuilt site shows at once. This file is served from the site's own folder.

/** @type {any} */
const worker = self;
const SITE = worker.registration.scope;
const PATIENCE_MS = 4000;
const QUIET_MS = 30_000;
/** In the folders that the build fills, a name with a version or a hash always means the same bytes. */
const VERSIONED = /^(build\/.*\?v=|pyodide\/[\d.]+\/|(build|extensions|pyodide)\/.*[.-][0-9a-f]{8,}\.\w+$)/;

/** When a network that neither answers nor fails was last given up on. */
let gaveUp = -Infinity;

/** @param {Request} request */
async function answer(request) {
  const url = new URL(request.url);
  // Only JupyterLite's own scripts are kept with a query: the rest are listed in offline.json.
  if (!url.href.startsWith(`${SITE}build/`)) url.search = "";
  const isVersioned = VERSIONED.test(url.href.slice(SITE.length));
  if (url.pathname.endsWith("/")) url.pathname += "index.html";
  const found = await caches.match(url, { ignoreVary: true });
  // A new copy must not be filled from the old one.
  if (!found || (request.headers.has("X-Cardkit-Copy") && !isVersioned)) return fetch(request);
  // A browser will not show a page that was stored from a redirect, as some hosts make for .html.
  const kept = new Response(found.body, found);
  if (isVersioned || performance.now() - gaveUp < QUIET_MS) return kept;
  return new Promise((resolve) => {
    const waiting = setTimeout(() => {
      gaveUp = performance.now();
      resolve(kept);
    }, PATIENCE_MS);
    fetch(request, { cache: "no-cache" })
      .then((reply) => resolve(reply.status >= 500 ? kept : reply))
      .catch(() => resolve(kept))
      .finally(() => clearTimeout(waiting));
  });
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(SITE)) event.respondWith(answer(event.request));
});
