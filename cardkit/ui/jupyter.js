// All that a surface knows of anywidget's and ipywidgets' insides, and of JupyterLab round it.
// Where a front end has none of these things, as in VS Code, each function here does nothing.

/** @type {() => any} */
const labApp = () => /** @type {any} */ (window).jupyterapp;

/**
 * anywidget gives up on a widget that takes two seconds to start, and from then on throws away all
 * that Python sends it. This finds out whether it has, and lets the messages through again.
 * @param {any} proxy the model as anywidget hands it out
 * @param {() => void} catchUp asks for what was thrown away
 */
export async function outliveTimeout(proxy, catchUp) {
  const model = proxy.set({});
  if (!model?.comm || !model._handle_comm_msg) return;
  try {
    await model._handle_comm_msg({ content: { data: { method: "probe" } } });
  } catch {
    const inherited = Object.getPrototypeOf(Object.getPrototypeOf(model))._handle_comm_msg;
    model.comm.on_msg(inherited.bind(model));
    catchUp();
  }
}

/** @typedef {"live" | "unreachable" | "stopped"} KernelState */

/**
 * Tell `listener` whenever the Python behind a widget is lost or found.
 * @param {any} model
 * @param {(state: KernelState) => void} listener
 * @param {AbortSignal} signal
 */
export function watchKernel(model, listener, signal) {
  const kernel = model.widget_manager?.kernel;
  if (!kernel?.statusChanged) return;
  let stopped = false;
  function check() {
    stopped ||= kernel.isDisposed || ["restarting", "autorestarting", "dead"].includes(kernel.status);
    listener(stopped ? "stopped" : kernel.connectionStatus === "connected" ? "live" : "unreachable");
  }
  for (const source of [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed]) {
    source.connect(check);
    signal.addEventListener("abort", () => source.disconnect(check));
  }
}

/**
 * How to make a widget afresh: run the notebook, or load the page. Plain JupyterLab hides its commands.
 * @type {(node: Element) => (() => void) | null}
 */
export function rerun(node) {
  if (!node.closest(".jp-Notebook")) return () => location.reload();
  return labApp() ? () => labApp().commands.execute("notebook:run-all-cells") : null;
}

/**
 * Follow a link from the notebook that shows it. The browser would start from JupyterLab's own
 * address, which changes with the file browser, and would load all of JupyterLab again.
 * @type {(model: any, event: MouseEvent) => void}
 */
export function followFromNotebook(model, event) {
  const link = event.target instanceof Element ? event.target.closest(".jp-Notebook a[href]") : null;
  const notebook = model.widget_manager?.context?.path;
  if (!(link instanceof HTMLAnchorElement) || !notebook) return;
  const written = (link.dataset.written ??= link.getAttribute("href") ?? "");
  if (/^([a-z]+:|[/#])/i.test(written)) return;
  const url = new URL(written, `file:///${notebook.split("/").map(encodeURIComponent).join("/")}`);
  const { baseUrl, treeUrl } = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  link.href = `${baseUrl}${(treeUrl ?? "tree").replace(/^\//, "")}${url.pathname}${url.hash}`;
  if (event.type !== "click" || !labApp() || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const path = decodeURIComponent(url.pathname.slice(1));
  labApp().commands.execute("rendermime:handle-local-link", { path, id: url.hash });
}
