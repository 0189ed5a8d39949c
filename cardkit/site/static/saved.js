// The browser's copy of CARDKIT_HOME, a file to a key. Several sites may share one origin.

/** @typedef {{write: Record<string, string>, remove: string[]}} Changes */

export class SavedFiles {
  /** @param {URL} site */
  constructor(site) {
    this.prefix = `cardkit:${site.pathname}:`;
  }

  /** @returns {Changes} */
  everything() {
    try {
      const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(this.prefix));
      const files = ours.map(([key, text]) => [key.slice(this.prefix.length), text]);
      return { write: Object.fromEntries(files), remove: [] };
    } catch {
      return { write: {}, remove: [] }; // Storage is forbidden. The first save will say so.
    }
  }

  /** @param {Changes} changes */
  save({ write, remove }) {
    try {
      for (const [name, text] of Object.entries(write)) localStorage.setItem(this.prefix + name, text);
      for (const name of remove) localStorage.removeItem(this.prefix + name);
    } catch {
      document.body.dataset.unsaved = "";
    }
  }

  /** @param {(changes: Changes) => void} listener told of what other tabs save */
  watch(listener) {
    addEventListener("storage", ({ key, newValue }) => {
      if (!key?.startsWith(this.prefix)) return;
      const name = key.slice(this.prefix.length);
      if (newValue === null) listener({ write: {}, remove: [name] });
      else listener({ write: { [name]: newValue }, remove: [] });
    });
  }
}
