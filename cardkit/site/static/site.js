// Runs the page's cells, and follows links in place, so that the kernel is started only once.

import { followTheme, page } from "./frame.js";
import { SITE, isRebuilt, jupyter, removeOutputs } from "./lite.js";
import { keepOffline } from "./offline.js";
import { browserIsFit, showFailure } from "./status.js";

const here = () => location.pathname + location.search;
let shown = here();

async function runPage() {
  const current = page();
  if (current.dataset.state !== "loading") return;
  try {
    const kernel = await jupyter();
    if (!current.isConnected) return;
    await kernel.turnPage(location.search.slice(1));
    for (const cell of current.querySelectorAll("[data-code]")) {
      if (!current.isConnected) return;
      const place = /** @type {Element} */ (cell.querySelector(":scope > .live"));
      await kernel.run(cell.getAttribute("data-code") ?? "", place);
    }
    current.dataset.state = "ready";
  } catch (/** @type {any} */ error) {
    if (!current.isConnected) return; // Leaving a page cancels the cell that was running.
    console.error(error);
    showFailure(typeof error?.cause === "string" ? error.cause : "other", error?.message ?? error);
  }
}

/** @param {URL | Location} url */
async function fetchPage(url) {
  const text = await (await fetch(url.pathname)).text();
  const loaded = new DOMParser().parseFromString(text, "text/html");
  const body = loaded.getElementById("page");
  if (!body) throw new Error(`${url.pathname} is not a page of the course.`);
  return { title: loaded.title, body };
}

/** Show the page whose address the browser now has. */
async function showPage() {
  const wanted = (shown = here());
  try {
    const [{ title, body }, rebuilt] = await Promise.all([fetchPage(location), isRebuilt()]);
    if (wanted !== shown) return;
    if (rebuilt) return location.reload();
    document.title = title;
    removeOutputs();
    page().replaceWith(body);
    body.querySelector("main")?.focus({ preventScroll: true });
    scrollTo(0, 0);
    document.getElementById(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView();
  } catch {
    // The browser has its own words for a page that is missing or out of reach.
    return location.reload();
  }
  document.dispatchEvent(new Event("cardkit:page"));
  runPage();
}

/**
 * The link under an event. Widgets link to notebooks, which are pages here.
 * @param {Event} event
 */
function linkAt({ target }) {
  const link = target instanceof Element ? target.closest("a[href]") : null;
  if (!(link instanceof HTMLAnchorElement) || !link.href.startsWith(SITE.href)) return null;
  if (link.pathname.endsWith(".ipynb")) link.pathname = link.pathname.replace(/ipynb$/, "html");
  return link;
}

/** @param {MouseEvent} event */
function follow(event) {
  const link = linkAt(event);
  const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || link?.target === "_blank";
  if (!link?.pathname.endsWith(".html") || link.download || elsewhere) return;
  // After a failure only a real page load starts the kernel afresh.
  if (link.pathname + link.search === shown || page().dataset.state === "failed") return;
  event.preventDefault();
  event.stopPropagation();
  history.pushState(null, "", link.href);
  showPage();
}

followTheme();
// Relative addresses in the head would otherwise move with the page's own.
for (const link of document.querySelectorAll("link[rel$=icon], link[rel=manifest]")) {
  link.setAttribute("href", /** @type {HTMLLinkElement} */ (link).href);
}
addEventListener("pointerdown", linkAt, { capture: true });
addEventListener("popstate", () => here() !== shown && showPage());
if (browserIsFit()) {
  addEventListener("click", follow, { capture: true });
  // Also from a page with no code, so that the next is ready at once, and there with no network.
  Promise.all([runPage(), jupyter()])
    .then(() => keepOffline(SITE))
    .catch(console.warn);
}
