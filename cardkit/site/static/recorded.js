// Plays back what site/recordings.py recorded, while Python loads. It knows nothing of cards or rules.
// Every step is noted, for the live widget to take too: so it is Python that saves the progress.

import { readLearner, renaming } from "./learner.js";
import { SITE, saved } from "./lite.js";

/**
 * @typedef {{lines: number[], announce: string, ms: number | null, next: Record<string, number | null>}} Frame
 * @typedef {{lines: string[], frames: Frame[], unless: string[], standIns: string[]}} Recording
 * @typedef {{page: string, steps: string[]}} Note
 */

const FOLDER = new URL("recorded/", SITE);
const TIMER = "";
const PROGRESS = /^(arrived\/)?(kept\/)?progress\b/;
const DRAWING_MS = 10_000;
const NOTE = `cardkit-steps:${SITE.pathname}:`;

/** The steps that Python has still to take, by recording. They outlast the page. @type {Map<string, Note>} */
const notes = new Map();

/** @param {() => void} use */
function withStorage(use) {
  try {
    use();
  } catch {
    // The notes then last as long as the page does, and saved.js will say that nothing is saved.
  }
}

withStorage(() => {
  for (const [key, text] of Object.entries(localStorage)) {
    const note = key.startsWith(NOTE) ? JSON.parse(text) : null;
    if (note?.version === 1 && Array.isArray(note.steps)) notes.set(key.slice(NOTE.length), note);
  }
});

/** @param {string} name */
export function forgetSteps(name) {
  notes.delete(name);
  withStorage(() => localStorage.removeItem(NOTE + name));
}

/** The notes that no cell on show will hand over, as their page was left. */
export function stepsLeftBehind() {
  const onShow = [...document.querySelectorAll("[data-recording]")].filter((cell) => playing.has(cell));
  return [...notes].filter(([name]) => !onShow.some((cell) => cell.getAttribute("data-recording") === name));
}

/** Stands where a widget's model would, for ui/surface.js. */
class Playback extends EventTarget {
  /** @type {string[]} */
  steps = [];

  /**
   * @param {string} name
   * @param {Recording} recording
   * @param {HTMLElement} view
   */
  constructor(name, { lines, frames }, view) {
    super();
    this.name = name;
    this.lines = lines;
    this.frames = frames;
    this.frame = frames[0];
    this.view = view;
    notes.get(name)?.steps.forEach((step) => this.take(step));
  }

  /** A step that was not recorded is noted, and its answer has to wait for Python. @param {string} step */
  take(step) {
    if (this.view.hasAttribute("aria-busy") || !Object.hasOwn(this.frame.next, step)) return false;
    this.steps.push(step);
    const next = this.frame.next[step];
    if (next === null) this.view.setAttribute("aria-busy", "true");
    else this.frame = this.frames[next];
    return true;
  }

  /** @param {string} trait */
  get(trait) {
    const { lines, announce, ms } = this.frame;
    const serial = this.steps.length;
    if (trait === "_timer") return ms === null ? {} : { serial, ms };
    return { serial, announce, html: lines.map((line) => this.lines[line]).join("\n") };
  }

  /** @param {{act?: string}} message */
  send({ act = TIMER }) {
    if (!this.take(act)) return;
    if (this.steps.some((step) => step !== TIMER)) {
      const note = { version: 1, page: location.pathname, steps: this.steps };
      notes.set(this.name, note);
      withStorage(() => localStorage.setItem(NOTE + this.name, JSON.stringify(note)));
    }
    if (this.view.hasAttribute("aria-busy")) return;
    for (const trait of ["_frame", "_timer"]) this.dispatchEvent(new Event(`change:${trait}`));
  }

  on = this.addEventListener;
  off = this.removeEventListener;
}

/** @type {Map<Element, {playback: Playback, stop: () => void}>} */
const playing = new Map();

/** @type {Promise<any> | undefined} */
let surface;

async function loadSurface() {
  const styled = new Promise((onload, onerror) => {
    const link = { rel: "stylesheet", href: new URL("surface.css", FOLDER).href, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
  const [module] = await Promise.all([import(new URL("surface.js", FOLDER).href), styled]);
  return module.default;
}

/** @type {(recording: Recording, name: string) => Recording} */
function named(recording, name) {
  const { text, html } = renaming(name, recording.standIns);
  const frames = recording.frames.map((frame) => {
    const next = Object.fromEntries(Object.entries(frame.next).map(([step, to]) => [text(step), to]));
    return { ...frame, announce: text(frame.announce), next };
  });
  return { ...recording, lines: recording.lines.map(html), frames };
}

/** @type {(cell: Element, learner: Awaited<ReturnType<typeof readLearner>>) => Promise<void>} */
async function play(cell, learner) {
  const name = cell.getAttribute("data-recording") ?? "";
  const forBoxes = Object.entries(JSON.parse(cell.getAttribute("data-boxes") ?? "{}"));
  const [box, played] = forBoxes.find(([data]) => learner.boxes.has(data)) ?? ["", name];
  /** @type {[Recording, any]} */
  const [recording, { render }] = await Promise.all([
    fetch(new URL(played, FOLDER)).then((reply) => reply.json()),
    (surface ??= loadSurface()),
  ]);
  const live = /** @type {Element} */ (cell.querySelector(".live"));
  // It was recorded for a newcomer, and would be wrong after any other stored file that the cell reads.
  const read = saved.names().filter((file) => recording.unless.some((start) => file.startsWith(start)));
  const needsName = !!learner.name && read.length > 0;
  const isKnown = (/** @type {string} */ file) => learner.plain.has(file) || file === learner.boxes.get(box);
  const isWrong = !read.every(isKnown) || (needsName && !recording.standIns.length);
  if (!cell.isConnected || live.children.length || isWrong) return;
  const view = live.appendChild(document.createElement("div"));
  view.className = "recorded jp-OutputArea-output ck ck-panel";
  // Only Python knows whether a first try here is the first today.
  view.classList.toggle("returning", saved.names().some((file) => PROGRESS.test(file)));
  const playback = new Playback(name, needsName ? named(recording, learner.name) : recording, view);
  const stop = render({ model: playback, el: view });
  playing.set(cell, { playback, stop });
}

/** A link's query may ask for other cards than were recorded. @param {Element} page */
export async function playRecordings(page) {
  const learner = await readLearner();
  if (location.search) return;
  await Promise.allSettled([...page.querySelectorAll("[data-recording]")].map((cell) => play(cell, learner)));
}

export function stopRecordings() {
  for (const { stop } of playing.values()) stop();
  playing.clear();
}

/** A click is lost if its button is taken away between the press and the release. */
let pressed = false;
addEventListener("pointerdown", () => (pressed = true), true);
for (const event of ["pointerup", "pointercancel", "blur"]) addEventListener(event, () => (pressed = false), true);

/**
 * Bring a cell's live widget, which is hidden, to where its recording is, and then show it.
 * @param {Element} cell
 * @param {(steps: string[]) => Promise<void>} replay
 */
export async function handOver(cell, replay) {
  const { playback, stop } = playing.get(cell) ?? {};
  if (!playback) return;
  const output = () => /** @type {Element} */ (playback.view.nextElementSibling);
  const latest = performance.now() + DRAWING_MS;
  const isDrawing = () => !output().querySelector(".ck-surface") && performance.now() < latest;
  let taken = 0;
  do {
    const steps = playback.steps.slice(taken);
    taken += steps.length;
    if (steps.length) await replay(steps);
    await new Promise((resolve) => setTimeout(resolve, 30));
    if (!cell.isConnected) return;
  } while (taken < playback.steps.length || pressed || isDrawing());

  const focused = playback.view.contains(document.activeElement) && document.activeElement;
  stop?.();
  playing.delete(cell);
  forgetSteps(playback.name);
  const live = output();
  playback.view.remove();
  if (!(focused instanceof HTMLElement)) return;
  const same = live.querySelector(`[data-act="${CSS.escape(focused.dataset.act ?? "")}"]`);
  /** @type {HTMLElement | null} */ (same ?? live.querySelector(".ck-surface"))?.focus({ preventScroll: true });
}
