// Says why a page could not be loaded. It is written into the page, so that it works whichever file
// fails, and in old syntax, as old_browsers.js is. Other scripts reach it through status.js.

(function () {
  const OURS = /\/(build|extensions|pyodide)\//;
  const STALLED_MS = 60000;
  /** A cause that names a file replaces these, and the second replaces the first. */
  const VAGUE = ["stalled", "other"];
  const root = document.documentElement;

  /** @type {(cause: string, words: string) => void} */
  function show(cause, words) {
    const page = document.getElementById("page");
    if (!page || !document.querySelector("#status button")) return void setTimeout(show, 50, cause, words);
    const known = root.getAttribute("data-failure");
    if (!known || (VAGUE.indexOf(known) >= 0 && cause !== "stalled")) {
      root.setAttribute("data-failure", cause);
      document.querySelectorAll("#status [data-cause]").forEach(function (sentence) {
        sentence.toggleAttribute("hidden", sentence.getAttribute("data-cause") !== cause);
        const code = sentence.querySelector("code");
        if (code) code.textContent = words;
      });
    }
    if (page.dataset.state !== "still") page.dataset.state = "failed";
  }

  /** A browser does not say why a script did not load, so it is asked for again. @param {string} url */
  function explain(url) {
    if (root.getAttribute("data-browser") === "old") return;
    const name = new URL(url).pathname.replace(/.*\//, "");
    /** @type {(cause: string, words: string) => void} */
    function report(cause, words) {
      dispatchEvent(new CustomEvent("cardkit:failed", { detail: { cause: cause, words: words } }));
    }
    fetch(url).then(
      function (reply) {
        if (!reply.ok) report("refused", name + " (error " + reply.status + ")");
        else report(/html/.test(reply.headers.get("Content-Type") || "") ? "replaced" : "network", name);
      },
      function () {
        report("network", name);
      },
    );
  }

  /** @param {any} event */
  function onError(event) {
    const tag = event.target;
    // A filter's own page, run as a script, is a syntax error.
    const garbled = event.error instanceof SyntaxError && event.filename;
    const url = tag.tagName === "SCRIPT" ? tag.src : /stylesheet|modulepreload/.test(tag.rel) ? tag.href : garbled;
    // A module's error may lie in one that it imports, which then reports itself.
    if (OURS.test(url)) setTimeout(explain, tag.type === "module" ? 500 : 0, url);
  }

  addEventListener("error", onError, true);
  addEventListener("cardkit:failed", function (/** @type {any} */ event) {
    if (event.detail.url) explain(event.detail.url);
    else show(event.detail.cause, event.detail.words);
  });
  addEventListener("click", function (event) {
    if (event.target === document.querySelector("#status .failed button")) location.reload();
  });
  // Between these two events the browser waits for the page's own scripts.
  document.addEventListener("readystatechange", function () {
    if (document.readyState !== "interactive") return;
    const waiting = setTimeout(show, STALLED_MS, "stalled", "");
    document.addEventListener("DOMContentLoaded", clearTimeout.bind(window, waiting));
  });
})();
