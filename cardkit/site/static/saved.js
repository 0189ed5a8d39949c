// The browser's copy of CARDKIT_HOME, a file to a key. Several sites may share one origin.

/** @typedef {{write: Record<string, string>, remove: string[]}} Changes */

/** A file that a `Store` keeps (files/store.py), which merges whatever it finds for it in `arrived/`. */
const RECORD = /^(?!arrived\/)([^/]+(?:\/[^/]+)?)\.json$/;

export class SavedFiles {
  /** What the browser held when Python was last told. @type {Record<string, string>} */
  #told = {};
  #askedToLast = false;

  /** @param {URL} site */
  constructor(site) {
    this.prefix = `cardkit:${site.pathname}:`;
  }

  /** @returns {Record<string, string>} */
  everything() {
    try {
      const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(this.prefix));
      return Object.fromEntries(ours.map(([key, text]) => [key.slice(this.prefix.length), text]));
    } catch {
      return {}; // Storage is forbidden. The first save will say so.
    }
  }

  /** What Python has not been told yet. @returns {Changes} */
  news() {
    const [was, now] = [this.#told, this.everything()];
    this.#told = now;
    return {
      write: Object.fromEntries(Object.entries(now).filter(([name, text]) => was[name] !== text)),
      remove: Object.keys(was).filter((name) => !(name in now)),
    };
  }

  /**
   * Store Python's changes. `was` is what it had in each file before; if the browser has something
   * else by now, that is another tab's work, and is kept to be merged.
   * @param {Changes & {was: Record<string, string>}} changes
   */
  save({ write, remove, was }) {
    try {
      for (const [name, text] of Object.entries(write)) {
        const [theirs, record] = [localStorage.getItem(this.prefix + name), name.match(RECORD)?.[1]];
        if (record && theirs !== null && theirs !== text && theirs !== was[name]) {
          localStorage.setItem(`${this.prefix}arrived/${record}/${Math.random().toString(16).slice(2)}.json`, theirs);
        }
        localStorage.setItem(this.prefix + name, text);
        // If that tab's work was on its way to Python, Python has to be told of its own again.
        if (theirs === (was[name] ?? null)) this.#told[name] = text;
      }
      for (const name of remove) {
        localStorage.removeItem(this.prefix + name);
        delete this.#told[name];
      }
      this.#askToLast();
    } catch {
      document.body.dataset.unsaved = "";
    }
  }

  /** Call back whenever another tab may have saved. A tab that was asleep hears no `storage` event. */
  watch(/** @type {() => void} */ listener) {
    for (const event of ["storage", "pageshow", "focus"]) addEventListener(event, listener);
    document.addEventListener("visibilitychange", listener);
  }

  /** Otherwise a browser that is short of room, or Safari after a week, may erase everything. */
  #askToLast() {
    if (!this.#askedToLast) navigator.storage?.persist?.().catch(console.warn);
    this.#askedToLast = true;
  }
}
