// Lets JupyterLab or JupyterLite load a plain module as an extension, with no bundler.
// The module's default export takes `shared`, which imports one of the application's packages.
{
  const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  /** @type {Record<string, Record<string, any>>} */
  let packages;
  /** @param {string} name */
  const shared = async (name) => (await Object.values(packages[name])[0].get())();

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.cardkit = {
    /** @param {typeof packages} scope */
    init(scope) {
      packages = scope;
    },
    /** @param {string} name */
    async get(name) {
      const module = await import(new URL(name, here).href);
      const plugins = await module.default(shared);
      return () => plugins;
    },
  };
}
