// The browser's half of Surface (surface.py). It knows nothing of cards or rules.

import { askForFiles, copyText, saveFile } from "./files.js";
import { followFromNotebook, outliveTimeout, rerun, watchKernel } from "./jupyter.js";
import { lossNotice } from "./lost.js";
import { all, animate, morph, slid } from "./redraw.js";

/**
 * @typedef {{serial: number, html: string, announce: string}} Frame
 * @typedef {{serial?: number, ms?: number}} Timer
 * @typedef {{do: "download", name: string, mime: string} | {do: "focus"}} Request
 * @typedef {{
 *   get(name: "_frame"): Frame,
 *   get(name: "_timer"): Timer,
 *   send(content: object, callbacks?: object, buffers?: ArrayBuffer[]): void,
 *   on(event: string, listener: (...args: any[]) => void): void,
 *   off(event: string, listener: (...args: any[]) => void): void,
 * }} Model
 */

const DOUBLE_CLICK_MS = 500;
const FINGER_PX = 24;
const RING_AGAIN_MS = 5000;
const WAITING = { id: "ck-waiting", delay: 300, duration: RING_AGAIN_MS };
const BUTTONS = "[data-act]:not(:disabled, [hidden])";
const KEPT_IN_VIEW = "[data-keep-in-view]";

/** Python has answered, on whichever surface, so no button need look as if it were still at work. */
function stopWaiting() {
  for (const each of document.getAnimations()) if (each.id === WAITING.id) each.cancel();
}

/** @param {{model: Model}} context */
function initialize({ model }) {
  // Heard here and not in each view, so that two views save one file.
  model.on("msg:custom", (/** @type {Request} */ request, /** @type {DataView<ArrayBuffer>[]} */ buffers) => {
    stopWaiting();
    if (request.do === "download") saveFile(request.name, new Blob(buffers, { type: request.mime }));
  });
  outliveTimeout(model, () => model.send({ behind: true }));
}

/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const root = el.appendChild(document.createElement("div"));
  const page = root.appendChild(document.createElement("div"));
  const voice = root.appendChild(document.createElement("div"));
  root.className = "ck ck-surface mathjax_ignore";
  root.tabIndex = -1;
  voice.className = "ck-unseen";
  voice.setAttribute("aria-live", "polite");
  let lastClick = -Infinity;
  /** @type {MouseEvent | null} */
  let once = null;
  let timeout = 0;
  /** The slider's value that Python has yet to answer. @type {{slider: HTMLInputElement, value: string, at: number} | null} */
  let unanswered = null;

  /** A drag sends one value at a time, so that a slow page does not fall behind it. @param {HTMLInputElement} slider */
  function slide(slider) {
    const at = performance.now();
    slid.set(slider, at);
    if (unanswered?.slider === slider && at - unanswered.at < RING_AGAIN_MS) return;
    unanswered = { slider, value: slider.value, at };
    model.send({ act: slider.dataset.act, serial: Number(root.dataset.serial), repeat: true, value: slider.value });
  }

  function draw() {
    const { serial, html, announce } = model.get("_frame");
    const focused = document.activeElement;
    const hadFocus = focused instanceof HTMLElement && root.contains(focused);
    const wasSuggested = hadFocus && "focus" in focused.dataset;
    const wasInView = all(page, KEPT_IN_VIEW).at(-1)?.dataset.keepInView;
    const hadTrouble = page.querySelector(".ck-trouble");
    const template = document.createElement("template");
    template.innerHTML = html;
    stopWaiting();
    const answered = unanswered;
    unanswered = null;
    if (answered && answered.slider.value !== answered.value) slide(answered.slider);
    animate(page, () => morph(page, template.content));
    root.dataset.serial = String(serial);
    if (announce) voice.replaceChildren(announce);
    // An error lies at the panel's foot, which may be far from the button that caused it.
    if (!hadTrouble && root.closest(".ck-panel")?.contains(focused)) bringIntoView(all(page, ".ck-trouble")[0]);
    if (!hadFocus) return;
    const inView = all(page, KEPT_IN_VIEW).at(-1);
    if (inView?.dataset.keepInView !== wasInView) bringIntoView(inView);
    const buttons = all(page, BUTTONS);
    const stays = focused !== root && focused.isConnected && !focused.matches(":disabled");
    const named = (/** @type {string | undefined} */ act) => buttons.find((each) => each.dataset.act === act);
    // A second button for the same handler has a "+" after its name. When it goes, the first stands in.
    const same = stays ? focused : (named(focused.dataset.act) ?? named(focused.dataset.act?.replace(/\++$/, "")));
    // When a click opens a question, as a Wild does, the suggestion moves on and the focus with it.
    const movedOn = wasSuggested && !same?.hasAttribute("data-focus");
    ((movedOn ? (suggested() ?? same) : (same ?? suggested())) ?? root).focus({ preventScroll: true });
  }

  /** A screen's Back comes first in the page, but is suggested only if nothing on the screen is. */
  function suggested() {
    const marked = all(page, BUTTONS).filter((each) => "focus" in each.dataset);
    return marked.find((each) => !each.closest(".ck-back")) ?? marked[0];
  }

  /** @param {HTMLElement | undefined} part */
  function bringIntoView(part) {
    part?.scrollIntoView({ block: part.offsetHeight > innerHeight ? "start" : "nearest" });
  }

  /** @param {Request} request */
  function takeFocus(request) {
    // A stock button that asked for this has gone, or is about to: never take it from other work.
    const focused = document.activeElement;
    const isFree = focused === document.body || focused?.contains(root) || root.closest(".ck-panel")?.contains(focused);
    if (request.do !== "focus" || !isFree) return;
    // A screen that was opened from another surface was drawn without the focus, and so not scrolled to.
    if (page.querySelector(".ck-back") && !root.contains(focused)) bringIntoView(all(page, KEPT_IN_VIEW).at(-1));
    (suggested() ?? root).focus();
  }

  function wait() {
    const { serial, ms } = model.get("_timer");
    clearTimeout(timeout);
    /** A message can be lost, as when a laptop sleeps, and no one else would wake the table. */
    const ring = (again = false) => {
      timeout = setTimeout(() => ring(true), RING_AGAIN_MS);
      model.send({ timer: serial, again });
    };
    if (ms !== undefined) timeout = setTimeout(() => ring(), ms);
  }

  /** @type {(button: HTMLElement, repeat: boolean) => void} */
  function report(button, repeat) {
    const { act, file, copy } = button.dataset;
    for (const slider of all(page, "input")) slid.delete(slider);
    if (copy !== undefined) copyText(button);
    if (file) askForFiles(button, (name, data) => model.send({ act, file: name }, undefined, [data]));
    else model.send({ act, serial: Number(root.dataset.serial), repeat });
  }

  root.addEventListener("click", (event) => {
    const button = event.target instanceof Element ? event.target.closest(BUTTONS) : null;
    if (!(button instanceof HTMLButtonElement)) return;
    const repeat = "repeat" in button.dataset;
    // By its second click a double click may be over another card, so ask the browser, not the target.
    // A phone may call both taps of a double tap a first click, so after `data-once` the place decides.
    const isSameSpot = once && event.detail > 0 && Math.hypot(event.x - once.x, event.y - once.y) < FINGER_PX;
    if ((isSameSpot || (event.detail > 1 && !repeat)) && event.timeStamp - lastClick < DOUBLE_CLICK_MS) return;
    lastClick = event.timeStamp;
    once = "once" in button.dataset ? event : null;
    if (!button.dataset.file) button.animate({ opacity: [0.55, 0.55], cursor: ["progress", "progress"] }, WAITING);
    report(button, repeat);
  });

  root.addEventListener("click", (event) => followFromNotebook(model, event));
  root.addEventListener("pointerdown", (event) => followFromNotebook(model, event));

  /** @param {(menu: HTMLElement) => boolean} stays */
  function closeMenus(stays) {
    for (const menu of all(page, ".ck-menu[open]").filter((each) => !stays(each))) {
      if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
      menu.removeAttribute("open");
    }
  }

  // What a summary opens comes into view. It is open only once the click is over.
  root.addEventListener("click", ({ target }) => {
    const details = target instanceof Element ? target.closest("summary")?.closest("details") : null;
    if (details) setTimeout(() => details.open && bringIntoView(all(details, ".ck-menu-items")[0] ?? details));
  });

  root.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.dataset.act) slide(target);
  });

  root.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter")) return;
    // A notebook would take plain keys as commands, such as "delete this cell".
    event.stopPropagation();
    if (event.key === "Escape") closeMenus(() => false);
    if (target instanceof HTMLInputElement && event.key.startsWith("Arrow")) return;
    if (page.inert) return;
    const buttons = all(page, BUTTONS);
    const presses = ["Enter", " "].includes(event.key) && target.matches("button, summary, a");
    const key = event.key === " " ? "Space" : event.key;
    const keyed = presses ? [] : all(page, "[data-hotkey]").filter((each) => each.dataset.hotkey?.split(" ").includes(key));
    const hot = keyed.find((each) => buttons.includes(each));
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (hot) report(hot, true);
    else if (step && buttons.includes(target)) buttons[buttons.indexOf(target) + step]?.focus();
    // A disabled button's key does nothing: one Page Down too many must not scroll the table away.
    else if (!keyed.length && (!presses || !event.repeat || "repeat" in target.dataset)) return;
    event.preventDefault();
  });

  function comeBack() {
    const [button] = all(page, "[data-on-return]");
    if (button && !document.hidden && root.offsetParent) report(button, true);
  }
  const gone = new AbortController();
  const sight = new IntersectionObserver((changes) => changes.at(-1)?.isIntersecting && comeBack());
  sight.observe(root);
  document.addEventListener("visibilitychange", comeBack, { signal: gone.signal });
  addEventListener("focus", comeBack, { signal: gone.signal });
  watchKernel(model, lossNotice(page, () => rerun(root)), gone.signal);
  document.addEventListener(
    "click",
    ({ target }) => {
      // A menu closes at a click outside it, and at any of its buttons that is not pressed repeatedly.
      const inside = target instanceof Element && !target.closest("[data-act]:not([data-repeat])") ? target : null;
      closeMenus((menu) => menu.contains(inside));
    },
    { signal: gone.signal },
  );

  model.on("change:_frame", draw);
  model.on("change:_timer", wait);
  model.on("msg:custom", takeFocus);
  draw();
  wait();
  return () => {
    clearTimeout(timeout);
    gone.abort();
    sight.disconnect();
    model.off("change:_frame", draw);
    model.off("change:_timer", wait);
    model.off("msg:custom", takeFocus);
  };
}

export default { initialize, render };
