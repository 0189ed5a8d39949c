// What a page shows of its own state: how far the loading is, why it failed, which cells are drawn.

import { page } from "./frame.js";

/** @typedef {"network" | "refused" | "replaced" | "stalled" | "other"} Cause */

/** Decided by old_browsers.js. */
export const browserIsFit = () => document.documentElement.dataset.browser !== "old";

/** @param {number} share of the download. Once it is whole, Python takes a time that is not known. */
export function showProgress(share) {
  const bar = document.querySelector("#status progress");
  if (share < 1) bar?.setAttribute("value", String(share));
  else bar?.removeAttribute("value");
}

/** @type {(cause: Cause, detail?: unknown) => void} */
export function showFailure(cause, detail = "") {
  // Of a traceback, the last line says what happened.
  const words = String(detail).trim().split("\n").at(-1)?.slice(0, 160) ?? "";
  dispatchEvent(new CustomEvent("cardkit:failed", { detail: { cause, words } }));
}

/** Have templates/failures.js find out why a file did not load, and say so. @param {string} url */
export function showFailedFile(url) {
  dispatchEvent(new CustomEvent("cardkit:failed", { detail: { url } }));
}

/** A page that only stalled is well again once its cells have run. */
export function showReady() {
  const { dataset } = page();
  const hasStalled = dataset.state === "failed" && document.documentElement.dataset.failure === "stalled";
  if (dataset.state === "loading" || hasStalled) dataset.state = "ready";
}

function markDrawnCells() {
  for (const cell of document.querySelectorAll(".cell:not([data-drawn])")) {
    if (cell.querySelector(".live .jp-OutputArea-output > *")) cell.setAttribute("data-drawn", "");
  }
}

new MutationObserver(markDrawnCells).observe(document.body, { childList: true, subtree: true });
