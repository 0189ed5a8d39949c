// Runs when Voila has sent every cell's outputs: puts them in their places, and has them drawn.

import { keepClassLink } from "./class_link.js";
import { followTheme, loadScript, page } from "./frame.js";
import { browserIsFit, showFailure } from "./status.js";

followTheme();
keepClassLink(`${location.origin}/`);

for (const outputs of document.querySelectorAll("[data-outputs-of]")) {
  const cell = `[data-cell="${outputs.getAttribute("data-outputs-of")}"] .live`;
  document.querySelector(cell)?.append(...outputs.children);
  outputs.remove();
}

const isDrawn = () =>
  !page().querySelector(".live script") &&
  [...page().querySelectorAll(".live .lm-Widget.jp-OutputArea-output")].every((output) => output.children.length);

if (page().dataset.state === "loading") {
  const watcher = new MutationObserver(check);
  watcher.observe(page(), { childList: true, subtree: true });
  check();

  function check() {
    if (!isDrawn()) return;
    page().dataset.state = "ready";
    watcher.disconnect();
  }
}

// Also on a page with no code: Voila's script is what stops the kernel when the page is left.
if (browserIsFit()) loadScript("/voila/static/voila.js").catch(() => showFailure("network", "voila.js"));
