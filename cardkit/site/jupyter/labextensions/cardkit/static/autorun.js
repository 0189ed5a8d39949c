// Runs a notebook when it is first shown, but only if every cell is exactly as cardkit ships it.

import { giveWayToNext, openOnCards } from "./lessons.js";
import { WIDGET, liveWidgets } from "./stills.js";

/**
 * The same sum as `_cells_digest` in site/jupyter_lab.py.
 * @param {{cells: Iterable<any>}} model
 */
async function cellsDigest(model) {
  const texts = Array.from(model.cells, (cell) => `${cell.type}\0${cell.sharedModel.getSource()}`);
  const bytes = new TextEncoder().encode(texts.filter((text) => text !== "code\0").join("\0"));
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * After a reload the kernel may still hold the saved widgets, with a game half played.
 * @param {{toJSON(): {cells: any[]}}} model
 * @param {any} kernel
 */
async function isStillRunning(model, kernel) {
  const live = await liveWidgets(kernel);
  const outputs = model.toJSON().cells.flatMap((cell) => cell.outputs ?? []);
  return outputs.some((output) => live[output.data?.[WIDGET]?.model_id]);
}

/** @param {(name: string) => Promise<any>} shared */
export default async function autorun(shared) {
  const { PageConfig } = await shared("@jupyterlab/coreutils");
  const { INotebookTracker, NotebookActions } = await shared("@jupyterlab/notebook");
  const unedited = new Set(JSON.parse(PageConfig.getOption("cardkitNotebooks") || "[]"));
  const seen = new WeakSet();

  /** @type {(app: any, panel: any) => Promise<void>} */
  async function run(app, panel) {
    if (!panel || seen.has(panel)) return;
    seen.add(panel);
    const { content, context, sessionContext } = panel;
    const isOurs = async () => unedited.has(await cellsDigest(context.model));
    await context.ready;
    giveWayToNext(app, panel, isOurs);
    if (await isOurs()) openOnCards(panel, isOurs);
    await sessionContext.ready;
    const kernel = sessionContext.session?.kernel;
    if (!kernel || (await isStillRunning(context.model, kernel)) || !(await isOurs())) return;
    await NotebookActions.runCells(content, content.widgets, sessionContext);
    // There is nothing of the user's to save, so closing the notebook should not ask.
    if (!panel.isDisposed && (await isOurs())) context.model.dirty = false;
  }

  return {
    id: "cardkit:autorun",
    autoStart: true,
    requires: [INotebookTracker],
    /** @type {(app: any, notebooks: any) => void} */
    activate(app, notebooks) {
      const href = new URL("lessons.css", import.meta.url).href;
      document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
      app.restored.then(() => {
        notebooks.currentChanged.connect(() => run(app, notebooks.currentWidget));
        run(app, notebooks.currentWidget);
      });
    },
  };
}
