// Times each click at a table, from the browser's own time of the click to the frame after the redraw.

/** @type {number[]} */
const repaintTimes = [];
Object.assign(window, { repaintTimes });

addEventListener(
  "click",
  ({ target, timeStamp }) => {
    const surface = target instanceof Element && target.closest(".ck-surface");
    if (!surface) return;
    new MutationObserver((_, observer) => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => repaintTimes.push(performance.now() - timeStamp)));
    }).observe(surface, { attributeFilter: ["data-serial"] });
  },
  { capture: true },
);
