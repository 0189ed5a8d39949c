// The notice over a surface whose Python has gone, so that cards which look live are live.

/** A connection may come straight back, and the app stops its kernel as a page is being left. */
const BLIP_MS = 1500;
const LOST = {
  unreachable: "These cards have lost touch with cardkit. If it was stopped, start it again. Your progress is saved.",
  stopped: "These cards have stopped, because Python was restarted or shut down. Your progress is saved.",
};

/**
 * @param {HTMLElement} page what cannot be used meanwhile
 * @param {() => (() => void) | null} wayBack
 * @returns {(state: "live" | keyof typeof LOST) => void}
 */
export function lossNotice(page, wayBack) {
  const notice = Object.assign(document.createElement("div"), { className: "ck-lost" });
  notice.setAttribute("role", "alert");
  let shown = "live";
  let waiting = 0;

  /** @param {keyof typeof LOST} state */
  function show(state) {
    const onclick = state === "stopped" ? wayBack() : () => location.reload();
    const textContent = state === "stopped" ? "Start them again" : "Reload";
    const button = Object.assign(document.createElement("button"), { type: "button", textContent, onclick });
    const words = document.createElement("p");
    words.append(LOST[state], onclick ? "" : " Choose Run, then Run All Cells.");
    notice.replaceChildren(words, ...(onclick ? [button] : []));
    page.before(notice);
    page.inert = true;
  }

  return (state) => {
    if (state === shown) return;
    shown = state;
    clearTimeout(waiting);
    notice.remove();
    page.inert = false;
    if (state !== "live") waiting = setTimeout(show, BLIP_MS, state);
  };
}
