// JupyterLite without its window: one kernel, and output areas that the page puts where it likes.

import { loadScript } from "./frame.js";
import { SavedFiles } from "./saved.js";

export const SITE = new URL("../../", import.meta.url);
const WIDGET = "application/vnd.jupyter.widget-view+json";

/** @type {(parts: any) => void} */
let handOver;
const activated = new Promise((resolve) => (handOver = resolve));

/**
 * The extension that JupyterLite loads through entry.js. It stands in for the widget manager's
 * own plugin, which serves only notebook and console windows.
 * @param {(name: string) => Promise<any>} shared
 */
export default async function plugins(shared) {
  const [{ IRenderMimeRegistry }, { IJupyterWidgetRegistry }] = await Promise.all([
    shared("@jupyterlab/rendermime"),
    shared("@jupyter-widgets/base"),
  ]);
  return {
    id: "cardkit:pages",
    autoStart: true,
    requires: [IRenderMimeRegistry],
    provides: IJupyterWidgetRegistry,
    /** @type {(app: any, rendermime: any) => object} */
    activate(app, rendermime) {
      /** @type {object[]} */
      const widgetModules = [];
      app.started.then(() => handOver({ app, rendermime, widgetModules, shared }));
      return { registerWidget: widgetModules.push.bind(widgetModules) };
    },
  };
}

/** @type {any[]} */
const areas = [];

/** To be called while the outputs are still in the document. */
export function removeOutputs() {
  for (const area of areas.splice(0)) area.dispose();
}

async function loadApplication() {
  const reply = await fetch(new URL("jupyter-lite.json", SITE), { cache: "no-cache" });
  /** @type {(key: string, value: any) => any} */
  const absolute = (key, value) => (/url$/i.test(key) ? new URL(value, SITE).href : value);
  const config = JSON.parse(await reply.text(), absolute)["jupyter-config-data"];
  const element = { id: "jupyter-config-data", type: "application/json", text: JSON.stringify(config) };
  document.head.append(Object.assign(document.createElement("script"), element));
  await loadScript(config.cardkitBundleUrl);
  return activated;
}

async function start() {
  const { app, rendermime, widgetModules, shared } = await loadApplication();
  const kernel = await app.serviceManager.kernels.startNew({ name: "python" });
  const code = "from cardkit.site.in_browser import listen; listen()";
  const { content } = await kernel.requestExecute({ code, store_history: false }).done;
  if (content.status !== "ok") throw new Error(content.evalue);

  const widgets = (await window._JUPYTERLAB["@jupyter-widgets/jupyterlab-manager"].get("./index"))();
  const manager = new widgets.KernelWidgetManager(kernel, rendermime);
  for (const module of widgetModules) manager.register(module);
  const createRenderer = (/** @type {object} */ options) => new widgets.WidgetRenderer(options, manager);
  rendermime.addFactory({ safe: false, mimeTypes: [WIDGET], createRenderer }, -10);

  const saved = new SavedFiles(SITE);
  const channel = kernel.createComm("cardkit.page");
  channel.onMsg = (/** @type {any} */ message) => saved.save(message.content.data);
  channel.open(saved.everything());
  saved.watch((changes) => channel.send(changes));

  const { OutputArea, OutputAreaModel } = await shared("@jupyterlab/outputarea");
  const { Widget } = await shared("@lumino/widgets");

  return {
    /**
     * Forget the last page. The link's query goes to Python as data.
     * @param {string} query
     */
    async turnPage(query) {
      await channel.send({ query, site: SITE.href }).done;
    },

    /** @type {(code: string, place: Element) => Promise<void>} */
    async run(code, place) {
      const area = new OutputArea({ model: new OutputAreaModel({ trusted: true }), rendermime });
      areas.push(area);
      Widget.attach(area, place);
      const future = kernel.requestExecute({ code, store_history: false, stop_on_error: false }, false);
      area.future = future;
      await future.done;
    },
  };
}

/** @type {ReturnType<typeof start> | undefined} */
let started;

/** The kernel, started on first use. */
export function jupyter() {
  // A download that fails inside JupyterLite rejects a promise that nothing here can reach.
  started ??= new Promise((resolve, reject) => {
    addEventListener("unhandledrejection", (event) => reject(event.reason), { once: true });
    start().then(resolve, reject);
  });
  return started;
}
