// Times each click at a table or a stock button, from the click's own time stamp to the frame after the redraw.

/** @type {number[]} */
const repaintTimes = [];
Object.assign(window, { repaintTimes });

addEventListener(
  "click",
  ({ target, timeStamp }) => {
    const widget = target instanceof Element && target.closest(".ck-surface, .jupyter-button");
    if (!widget) return;
    const redrawn = widget.matches(".ck-surface") ? { attributeFilter: ["data-serial"] } : { childList: true };
    new MutationObserver((_, observer) => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => repaintTimes.push(performance.now() - timeStamp)));
    }).observe(widget, redrawn);
  },
  { capture: true },
);
