// JupyterLite without its window: one kernel, and output areas that the page puts where it likes.

import { loadScript } from "./frame.js";
import { SavedFiles } from "./saved.js";
import { showFailedFile, showFailure, showProgress } from "./status.js";

export const SITE = new URL("../../", import.meta.url);
const WIDGET = "application/vnd.jupyter.widget-view+json";
const KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel";
/** How long nothing may happen: while files arrive, and then while a slow phone starts Python. */
const STALLED_MS = { fetching: 60_000, starting: 300_000 };

export const saved = new SavedFiles(SITE);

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

const SETTINGS = new URL("jupyter-lite.json", SITE);
const fetchSettings = async () => (await fetch(SETTINGS, { cache: "no-cache" })).text();

/** @type {Promise<string> | undefined} */
let settings;

/** Whether the site now has other Python than this page started with. */
export const isRebuilt = async () => settings !== undefined && (await settings) !== (await fetchSettings());

/**
 * Start Python now, and not when JupyterLite has loaded and asks for a worker: it is then given this one.
 * @type {(python: object, reports: MessagePort) => void}
 */
function startWorker(python, reports) {
  const { Worker } = window;
  const worker = new Worker(new URL("kernel_worker.js", import.meta.url), { type: "module" });
  worker.onerror = (event) => Promise.reject(new Error(event.message || "The kernel's script did not load."));
  worker.postMessage({ python }, [reports]);
  window.Worker = new Proxy(Worker, {
    construct(_, [script]) {
      window.Worker = Worker;
      worker.postMessage({ script: String(script) });
      return worker;
    },
  });
}

/** @param {MessagePort} reports on which python.js tells how far it is */
async function loadApplication(reports) {
  /** @type {(key: string, value: any) => any} */
  const absolute = (key, value) => (/url$/i.test(key) ? new URL(value, SITE).href : value);
  const config = await (settings = fetchSettings())
    .then((text) => JSON.parse(text, absolute)["jupyter-config-data"])
    .catch((error) => {
      showFailedFile(SETTINGS.href);
      throw error;
    });
  startWorker(config.litePluginSettings[KERNEL].loadPyodideOptions, reports);
  const element = { id: "jupyter-config-data", type: "application/json", text: JSON.stringify(config) };
  document.head.append(Object.assign(document.createElement("script"), element));
  await loadScript(config.cardkitBundleUrl);
  return activated;
}

/** @param {MessagePort} reports */
async function start(reports) {
  const { app, rendermime, widgetModules, shared } = await loadApplication(reports);
  const kernel = await app.serviceManager.kernels.startNew({ name: "python" });
  const code = "from cardkit.site.in_browser import listen; listen()";
  // The widgets' scripts are fetched while Python starts, and not when the first widget needs them.
  const [{ content }, widgets, { OutputArea, OutputAreaModel }, { Widget }] = await Promise.all([
    kernel.requestExecute({ code, store_history: false }).done,
    window._JUPYTERLAB["@jupyter-widgets/jupyterlab-manager"].get("./index").then((/** @type {any} */ make) => make()),
    shared("@jupyterlab/outputarea"),
    shared("@lumino/widgets"),
    ...widgetModules.map((/** @type {any} */ { exports }) => (typeof exports === "function" ? exports() : exports)),
  ]);
  if (content.status !== "ok") throw new Error(content.evalue);

  const manager = new widgets.KernelWidgetManager(kernel, rendermime);
  for (const module of widgetModules) manager.register(module);
  const createRenderer = (/** @type {object} */ options) => new widgets.WidgetRenderer(options, manager);
  rendermime.addFactory({ safe: false, mimeTypes: [WIDGET], createRenderer }, -10);

  const channel = kernel.createComm("cardkit.page");
  function tellPython() {
    const news = saved.news();
    if (news) channel.send(news);
  }
  channel.onMsg = (/** @type {any} */ { content: { data } }) => {
    if (data.failed) return showFailedFile(data.failed);
    saved.save(data);
    tellPython();
  };
  saved.rescan();
  channel.open(saved.news());
  saved.watch(tellPython);

  return {
    /**
     * Forget the last page. The link's query goes to Python as data.
     * @param {string} query
     */
    async turnPage(query) {
      await channel.send({ query, site: SITE.href }).done;
    },

    /**
     * Run a cell, unseen if it has no place. Returns how to replay steps on the widget that it made.
     * @type {(code: string, place?: Element) => Promise<(steps: string[]) => Promise<void>>}
     */
    async run(code, place) {
      const future = kernel.requestExecute({ code, store_history: false, stop_on_error: false }, !place);
      let widget = "";
      future.registerMessageHook((/** @type {any} */ { content }) => {
        widget = content.data?.[WIDGET]?.model_id ?? widget;
        return true;
      });
      if (place) {
        const area = new OutputArea({ model: new OutputAreaModel({ trusted: true }), rendermime });
        areas.push(area);
        Widget.attach(area, place);
        area.future = future;
      }
      await future.done;
      return async (steps) => void (await channel.send({ widget, steps }).done);
    },
  };
}

/** @type {ReturnType<typeof start> | undefined} */
let started;

/** The kernel, started on first use. If it cannot be, the error's `cause` is one of status.js's. */
export function jupyter() {
  started ??= new Promise((resolve, reject) => {
    /** python.js knows the cause better than JupyterLite, so its report gets time to come first. */
    const fail = (/** @type {unknown} */ error) => setTimeout(reject, 300, error);
    // A download that fails inside JupyterLite rejects a promise that nothing here can reach.
    addEventListener("unhandledrejection", (event) => fail(event.reason), { once: true });
    // JupyterLite goes on without an extension whose script failed, and may then wait for ever.
    addEventListener("cardkit:failed", (/** @type {any} */ { detail: { cause, words } }) => {
      if (cause && cause !== "stalled") reject(new Error(words, { cause }));
    });
    const { port1: reports, port2 } = new MessageChannel();
    // After a stall the loading goes on, and the page comes alive if it ends well.
    const watch = (share = 0) => setTimeout(showFailure, STALLED_MS[share < 1 ? "fetching" : "starting"], "stalled");
    let watching = watch();
    reports.onmessage = ({ data: { share, cause, detail } }) => {
      clearTimeout(watching);
      if (cause) return reject(new Error(detail, { cause }));
      watching = watch(share);
      showProgress(share);
    };
    start(port2)
      .then(resolve, fail)
      .finally(() => clearTimeout(watching));
  });
  return started;
}
