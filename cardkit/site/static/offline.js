// Keeps a copy of the whole site in the browser, for service_worker.js to use when the network fails.

const AT_ONCE = 4;
/** @type {RequestInit} */
const FOR_THE_COPY = { cache: "no-cache", headers: { "X-Cardkit-Copy": "1" } };

/** JupyterLite has many scripts that no page asks for, so of those only the ones in use are kept. */
const asked = new Set();
new PerformanceObserver((entries) => entries.getEntries().forEach(({ name }) => asked.add(name))).observe({
  type: "resource",
  buffered: true,
});

/** @type {(cache: Cache, urls: string[]) => Promise<void>} */
async function fill(cache, urls) {
  const waiting = [...urls];
  async function work() {
    for (let url; (url = waiting.pop()); ) {
      if (!(await cache.match(url))) await cache.add(new Request(url, FOR_THE_COPY));
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

/**
 * An older copy goes only when the new one is whole. One that was cut short is finished next time.
 * @param {URL} site
 */
export async function keepOffline(site) {
  // A site on plain http may not have one.
  if (!("serviceWorker" in navigator)) return;
  await navigator.serviceWorker.register(new URL("service_worker.js", site));
  const { build, files } = await (await fetch(new URL("offline.json", site), { cache: "no-cache" })).json();
  // Several sites may share one origin.
  const ours = `cardkit:${site.pathname}:`;
  const cache = await caches.open(ours + build);
  await fill(cache, files.map((/** @type {string} */ file) => new URL(file, site).href));
  await fill(cache, [...asked].filter((url) => url.startsWith(`${site.href}build/`)));
  for (const name of await caches.keys()) {
    if (name.startsWith(ours) && name !== ours + build) await caches.delete(name);
  }
  await navigator.serviceWorker.ready;
  document.documentElement.dataset.offline = build;
}
