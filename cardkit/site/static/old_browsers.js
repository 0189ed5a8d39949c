// Fills in what Jupyter's libraries need and a browser that can run Python may lack, and marks a
// browser that cannot. So that one of any age can read it, this is a classic script in old syntax.

(function () {
  function isFit() {
    try {
      // These came with Safari 16.4, Firefox 115 and Chrome 111.
      const hasLookBehind = new RegExp("(?<=a)b").test("ab");
      const mixesColours = CSS.supports("color", "color-mix(in srgb, red, blue)");
      return hasLookBehind && mixesColours && "toSorted" in [] && "WebAssembly" in window;
    } catch (error) {
      return !error;
    }
  }

  /** @param {AbortSignal[]} signals */
  function anySignal(signals) {
    const first = new AbortController();
    signals.forEach(function (signal) {
      const abort = function () {
        first.abort(signal.reason);
      };
      if (signal.aborted) abort();
      else signal.addEventListener("abort", abort, { signal: first.signal });
    });
    return first.signal;
  }

  const fit = isFit();
  document.documentElement.setAttribute("data-browser", fit ? "fit" : "old");
  if (fit && !AbortSignal.any) AbortSignal.any = anySignal;
})();
