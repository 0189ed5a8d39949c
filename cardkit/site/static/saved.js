// The browser's copy of CARDKIT_HOME, a file to a key. Several sites may share one origin.
// The texts are packed and read by `Mirror` (in_browser.py), and only `read` looks into one.

/** Each file's text, or null if there is no such file. @typedef {Record<string, string | null>} Files */

/** What `Kept` (files/kept.py) takes in, if another tab's copy of it is left in `arrived/`. */
const RECORD = /^(?!arrived\/)(.+)\.json$/;
/** In characters. Safari has the least: 5 MiB, at two bytes each. */
const LEAST_CAPACITY = 2.5 * 2 ** 20;
/** Room is measured and told in steps of this many characters. */
const STEP = 2 ** 15;
const PROBE = "cardkit-probe";

/** @type {(key: string, text: string | null) => number} */
const size = (key, text) => (text === null ? 0 : key.length + text.length);

/** Storage may be forbidden. The first save will say so. @returns {[string, string][]} */
function entries() {
  try {
    return Object.entries(localStorage);
  } catch {
    return [];
  }
}

/** How many more characters fit. No browser says, so it is found by trying. */
function measureRoom() {
  let room = 0;
  for (let more = STEP * 128; more >= STEP; more /= 2) {
    try {
      localStorage.setItem(PROBE, "Ā".repeat(room + more));
      room += more;
    } catch {
      // Too much.
    }
  }
  localStorage.removeItem(PROBE);
  return room;
}

export class SavedFiles {
  /** What Python has, or is about to be given. @type {Map<string, string>} */
  #told = new Map();
  /** Files that may differ from that. @type {Set<string>} */
  #doubted = new Set();
  /** Changes that could not be stored yet. @type {Map<string, {text: string | null, was: string | null}>} */
  #waiting = new Map();
  #used = 0;
  /** @type {number | undefined} */
  #capacity;
  #toldRoom = -1;
  #askedToLast = false;

  /** @param {URL} site */
  constructor(site) {
    this.prefix = `cardkit:${site.pathname}:`;
  }

  names() {
    return entries().flatMap(([key]) => (key.startsWith(this.prefix) ? key.slice(this.prefix.length) : []));
  }

  /** A file's JSON, for what cannot wait for Python. Rejects if it is damaged. @param {string} name */
  async read(name) {
    const text = localStorage.getItem(this.prefix + name) ?? "";
    const packed = text.match(/^cardkit-2 \S+ /)?.[0] ?? "";
    const bytes = new Blob([Uint8Array.from(text.slice(packed.length), (each) => each.charCodeAt(0))]).stream();
    return new Response(packed ? bytes.pipeThrough(new DecompressionStream("deflate")) : bytes).json();
  }

  /** Have the next `news` look at every file. */
  rescan() {
    this.#used = entries().reduce((sum, [key, text]) => sum + size(key, text), 0);
    for (const name of [...this.names(), ...this.#told.keys()]) this.#doubted.add(name);
  }

  /** What Python has not been told yet, if anything. `room` is in bytes. */
  news() {
    /** @type {Files} */
    const files = {};
    for (const name of this.#doubted) {
      if (this.#waiting.has(name)) continue;
      const text = localStorage.getItem(this.prefix + name);
      if (text !== (this.#told.get(name) ?? null)) this.#tell(name, (files[name] = text));
    }
    this.#doubted.clear();
    const [before, room] = [this.#toldRoom, (this.#toldRoom = this.#room())];
    return room !== before || Object.keys(files).length ? { files, room } : null;
  }

  /**
   * Store Python's changes, and any that had to wait. `was` is what it had in each file before.
   * @param {{files: Files, was: Files}} changes
   */
  save({ files, was }) {
    const changes = new Map();
    for (const [name, text] of Object.entries(files)) {
      // If another tab's work was on its way to Python, Python has to be told of its own again.
      if ((this.#told.get(name) ?? null) === was[name]) this.#tell(name, text);
      const earlier = this.#waiting.get(name);
      changes.set(name, { text, was: earlier ? earlier.was : was[name] });
      this.#waiting.delete(name);
    }
    // Deleting does not queue behind what is waiting for room.
    const onlyDeletes = Object.values(files).every((text) => text === null);
    if (!(onlyDeletes && this.#store(changes) === "")) this.#waiting = new Map([...this.#waiting, ...changes]);
    this.#retry();
    this.#askToLast();
  }

  /** Call back whenever another tab may have saved. A tab that was asleep hears no `storage` event. */
  watch(/** @type {() => void} */ listener) {
    const wake = () => {
      this.rescan();
      this.#retry();
      listener();
    };
    addEventListener("storage", ({ key, oldValue, newValue }) => {
      if (key === null) return wake();
      this.#used += size(key, newValue) - size(key, oldValue);
      if (!key.startsWith(this.prefix)) return;
      this.#doubted.add(key.slice(this.prefix.length));
      listener();
    });
    for (const event of ["pageshow", "focus"]) addEventListener(event, wake);
    document.addEventListener("visibilitychange", wake);
    // A backup is loaded only as far as there is room, so Python needs the true figure first.
    const beforeAFile = (/** @type {Event} */ { target }) => {
      if (!(target instanceof Element && target.closest("[data-file='.json']"))) return;
      this.#capacity ??= this.#used + measureRoom();
      listener();
    };
    addEventListener("click", beforeAFile, true);
  }

  #retry() {
    const problem = this.#store(this.#waiting);
    if (problem) document.body.dataset.unsaved = problem;
    else delete document.body.dataset.unsaved;
    if (!problem) this.#waiting.clear();
  }

  /**
   * Store all of the changes or none, as work that moves to another file must stay in one of them.
   * @param {Map<string, {text: string | null, was: string | null}>} changes
   * @returns {"" | "full" | "forbidden"} what stopped it
   */
  #store(changes) {
    /** @type {[string, string | null][]} */
    const undo = [];
    /** @type {(name: string, text: string | null) => void} */
    const put = (name, text) => void undo.push([name, this.#put(name, text)]);
    const removalsFirst = [...changes].sort(([, a], [, b]) => Number(a.text !== null) - Number(b.text !== null));
    try {
      for (const [name, { text, was }] of removalsFirst) {
        const [theirs, record] = [localStorage.getItem(this.prefix + name), name.match(RECORD)?.[1]];
        const isAnotherTabs = theirs !== null && theirs !== text && theirs !== was;
        this.#doubted.add(name);
        if (isAnotherTabs && text === null) continue;
        if (isAnotherTabs && record) put(`arrived/${record}/${Math.random().toString(16).slice(2)}.json`, theirs);
        put(name, text);
      }
      return "";
    } catch (/** @type {any} */ error) {
      for (const [name, text] of undo.reverse()) this.#put(name, text);
      return error.name === "QuotaExceededError" ? "full" : "forbidden";
    }
  }

  /** Returns what was there. @type {(name: string, text: string | null) => string | null} */
  #put(name, text) {
    const key = this.prefix + name;
    const before = localStorage.getItem(key);
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    this.#used += size(key, text) - size(key, before);
    this.#doubted.add(name);
    return before;
  }

  /** @type {(name: string, text: string | null) => void} */
  #tell(name, text) {
    if (text === null) this.#told.delete(name);
    else this.#told.set(name, text);
  }

  #room() {
    if (document.body.dataset.unsaved === "full") return 0;
    // Measuring is slow, so it is done once, and only when the smallest storage would be filling up.
    if (this.#used > LEAST_CAPACITY * 0.75) this.#capacity ??= this.#used + measureRoom();
    const characters = Math.max(0, (this.#capacity ?? LEAST_CAPACITY) - this.#used);
    return 2 * (characters - (characters % STEP));
  }

  /** Otherwise a browser that is short of room, or Safari after a week, may erase everything. */
  #askToLast() {
    if (!this.#askedToLast) navigator.storage?.persist?.().catch(console.warn);
    this.#askedToLast = true;
  }
}
