// Runs the page's cells, and follows links in place, so that the kernel is started only once.

import { keepClassLink } from "./class_link.js";
import { followTheme, page } from "./frame.js";
import { readLearner } from "./learner.js";
import { SITE, isRebuilt, jupyter, removeOutputs, saved } from "./lite.js";
import { keepOffline } from "./offline.js";
import { forgetSteps, handOver, playRecordings, stepsLeftBehind, stopRecordings } from "./recorded.js";
import { browserIsFit, showFailure, showReady } from "./status.js";

const here = () => location.pathname + location.search;
let shown = here();

/** @typedef {Awaited<ReturnType<typeof jupyter>>} Kernel */

/** Python is held back this long, at most, so that a slow line brings the recordings first. */
const HEAD_START_MS = 2000;
let hasPython = false;

/** @param {Element} cell */
const codeOf = (cell) => cell.getAttribute("data-code") ?? "";

/**
 * Run unseen the cells that were played on pages since left, so that their progress is saved too.
 * @param {Kernel} kernel
 */
async function catchUp(kernel) {
  for (const [name, { page: path, steps }] of stepsLeftBehind()) {
    const left = await fetchPage(new URL(path, SITE)).catch((error) => error);
    if (left instanceof TypeError) continue; // The network failed, so the steps wait for the next page.
    const cells = [...(left.body?.querySelectorAll("[data-code]") ?? [])];
    const played = cells.findIndex((cell) => cell.getAttribute("data-recording") === name);
    await kernel.turnPage("");
    for (const [place, cell] of cells.slice(0, played + 1).entries()) {
      const replay = await kernel.run(codeOf(cell));
      if (place === played) await replay(steps);
    }
    forgetSteps(name);
  }
}

/** Each page waits for the last to let go of the kernel. */
let running = Promise.resolve();

async function runPage() {
  const current = page();
  if (!hasPython) {
    await Promise.race([playRecordings(current), new Promise((resolve) => setTimeout(resolve, HEAD_START_MS))]);
  }
  await (running = running.then(() => runCells(current)));
}

/** @param {HTMLElement} current */
async function runCells(current) {
  try {
    // Also for a page with no code, so that the next is ready at once, and there with no network.
    const kernel = await jupyter();
    hasPython = true;
    await catchUp(kernel);
    if (!current.isConnected) return;
    await kernel.turnPage(location.search.slice(1));
    const handOvers = [];
    for (const cell of current.querySelectorAll("[data-code]")) {
      if (!current.isConnected) return;
      const place = /** @type {Element} */ (cell.querySelector(".live"));
      handOvers.push(handOver(cell, await kernel.run(codeOf(cell), place)));
    }
    await Promise.all(handOvers);
    if (current.isConnected) showReady();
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
    const [{ title, body }, rebuilt] = await Promise.all([fetchPage(location), isRebuilt(), readLearner()]);
    if (wanted !== shown) return;
    if (rebuilt) return location.reload();
    document.title = title;
    stopRecordings();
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
keepClassLink(SITE.href, () => (shown = here()));
// Relative addresses in the head would otherwise move with the page's own.
for (const link of document.querySelectorAll("link[rel$=icon], link[rel=manifest]")) {
  link.setAttribute("href", /** @type {HTMLLinkElement} */ (link).href);
}
// iOS may give an icon on the home screen storage of its own, without what was done in Safari.
if (/** @type {any} */ (navigator).standalone && !saved.names().length) {
  document.body.dataset.newIcon = "";
  addEventListener("click", () => delete document.body.dataset.newIcon, { once: true, capture: true });
}
addEventListener("pointerdown", linkAt, { capture: true });
addEventListener("popstate", () => here() !== shown && showPage());
if (browserIsFit()) {
  addEventListener("click", follow, { capture: true });
  runPage()
    .then(jupyter)
    .then(() => keepOffline(SITE))
    .catch(console.warn);
}
