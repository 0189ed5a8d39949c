// What passes between a surface and the device: a file to open, a file to save, text to copy.

/** iOS greys out a file whose type it does not know, such as .toml, so only these may be a filter. */
const KNOWN_EVERYWHERE = [".json", ".csv", ".txt", ".xlsx", ".zip"];

/**
 * Ask for the file that a button wants, or for several.
 * Only the start of a huge file is sent, for Python to refuse: the whole would break the connection.
 * @param {HTMLElement} button
 * @param {(name: string, data: ArrayBuffer) => void} send
 */
export function askForFiles(button, send) {
  const { file: types = "", limit, multiple } = button.dataset;
  const accept = types.split(",").every((type) => KNOWN_EVERYWHERE.includes(type)) ? types : "";
  const input = Object.assign(document.createElement("input"), { type: "file", accept, hidden: true });
  input.multiple = multiple !== undefined;
  input.addEventListener("cancel", () => input.remove());
  input.addEventListener("change", async () => {
    for (const file of input.files ?? []) send(file.name, await file.slice(0, Number(limit)).arrayBuffer());
    input.remove();
  });
  // iOS tells an input of the chosen file only if it is in the document.
  document.body.append(input);
  input.click();
}

/** @type {(name: string, content: Blob) => void} */
export function saveFile(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Copy by way of a selection, since a page on plain http has no `navigator.clipboard`.
 * @param {HTMLElement} button
 */
export function copyText(button) {
  const area = Object.assign(document.createElement("textarea"), { className: "ck-unseen", readOnly: true });
  area.value = button.dataset.copy ?? "";
  button.after(area);
  area.select();
  document.execCommand("copy");
  area.remove();
  button.focus({ preventScroll: true });
}
