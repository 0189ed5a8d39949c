// A notebook that was run and saved names widgets that went with its kernel, and JupyterLab would
// show "model not found" for each. cardkit saves a still picture with every widget: show that.

export const WIDGET = "application/vnd.jupyter.widget-view+json";
const STILL = '<img src="data:image/';

/**
 * The widgets that a notebook's kernel holds, by their ids.
 * @param {any} kernel
 * @returns {Promise<Record<string, object>>}
 */
export async function liveWidgets(kernel) {
  return (await kernel?.requestCommInfo({ target_name: "jupyter.widget" }))?.content.comms ?? {};
}

/** The outputs that are cardkit's widgets. @param {any} notebook */
function ourOutputs(notebook) {
  const all = Array.from(notebook.cells).flatMap((/** @type {any} */ { outputs }) =>
    Array.from({ length: outputs?.length ?? 0 }, (_, index) => outputs.get(index)),
  );
  return all.filter(({ data }) => data[WIDGET] && String(data["text/html"]).startsWith(STILL));
}

/** @param {any} panel */
export async function showStills({ context, sessionContext }) {
  await context.ready;
  const saved = ourOutputs(context.model).map(({ data }) => data[WIDGET].model_id);
  if (!saved.length) return;
  await sessionContext.ready;
  const live = await liveWidgets(sessionContext.session?.kernel);
  const { dirty } = context.model;
  for (const output of ourOutputs(context.model)) {
    const { [WIDGET]: widget, ...data } = output.data;
    if (saved.includes(widget.model_id) && !live[widget.model_id]) output.setData({ data });
  }
  context.model.dirty = dirty;
}
