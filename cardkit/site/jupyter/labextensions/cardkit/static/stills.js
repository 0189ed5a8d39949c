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

/** @param {any} panel */
export async function showStills({ context, sessionContext }) {
  await context.ready;
  const saved = Array.from(context.model.cells).flatMap((/** @type {any} */ { outputs }) =>
    Array.from({ length: outputs?.length ?? 0 }, (_, index) => outputs.get(index)),
  );
  const ours = saved.filter(({ data }) => data[WIDGET] && String(data["text/html"]).startsWith(STILL));
  if (!ours.length) return;
  await sessionContext.ready;
  const live = await liveWidgets(sessionContext.session?.kernel);
  const { dirty } = context.model;
  for (const output of ours) {
    const { [WIDGET]: widget, ...data } = output.data;
    if (widget && !live[widget.model_id]) output.setData({ data });
  }
  context.model.dirty = dirty;
}
