// What the pages of the site and of the app share.

export const page = () => /** @type {HTMLElement} */ (document.getElementById("page"));

/** Tell the widgets whether the device is set to light or dark, as JupyterLab would. */
export function followTheme() {
  const dark = matchMedia("screen and (prefers-color-scheme: dark)");
  const apply = () => (document.body.dataset.jpThemeLight = String(!dark.matches));
  dark.addEventListener("change", apply);
  apply();
}

/** @param {string} src */
export function loadScript(src) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}
