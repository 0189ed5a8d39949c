// An unedited lesson opens with its first cards in view, and its Next link takes its place.

/** @type {(cell: any, tag: string) => boolean} */
const hasTag = (cell, tag) => cell.model.getMetadata("tags")?.includes(tag);

/**
 * Hide the imports and the advice to run the notebook, until it is edited. Then scroll no further
 * than the first puzzle needs, until the learner takes over.
 * @param {any} panel
 * @param {() => Promise<boolean>} isUnedited
 */
export function openOnCards({ content, model, node }, isUnedited) {
  const cells = content.widgets;
  const first = cells.findIndex((/** @type {any} */ cell) => cell.model.outputs?.length);
  if (!model.getMetadata("cardkit")?.lesson || first < 0) return;
  const opening = cells.slice(0, first + 1);
  for (const cell of opening.slice(0, -1)) {
    if (cell.model.type === "code" || hasTag(cell, "jupyter")) cell.addClass("ck-backstage");
  }
  content.addClass("ck-lesson");
  model.contentChanged.connect(async () => content.toggleClass("ck-edited", !(await isUnedited())));

  const resized = new ResizeObserver(() => {
    const view = content.outerNode.getBoundingClientRect();
    const output = opening[first].outputArea?.node;
    const puzzle = (output?.querySelector(".ck-felt") ?? output)?.getBoundingClientRect();
    if (!puzzle?.height) return;
    content.outerNode.scrollTop += Math.max(0, Math.min(puzzle.bottom + 6 - view.bottom, puzzle.top - view.top));
  });
  for (const cell of opening) resized.observe(cell.node);
  for (const type of ["pointerdown", "wheel", "keydown"]) {
    node.addEventListener(type, () => resized.disconnect(), { capture: true, once: true, passive: true });
  }
}

/**
 * Once a link in a cell tagged "onward" has opened its notebook, close this one and stop its kernel.
 * @param {any} app
 * @param {any} panel
 * @param {() => Promise<boolean>} isUnedited
 */
export function giveWayToNext(app, panel, isUnedited) {
  const { content, context, sessionContext } = panel;
  let isLeaving = false;
  panel.node.addEventListener(
    "click",
    (/** @type {any} */ { target }) => {
      const cell = content.widgets.find((/** @type {any} */ each) => each.node.contains(target));
      isLeaving = Boolean(cell && hasTag(cell, "onward") && target.closest("a[href]"));
    },
    true,
  );

  /** @type {(commands: unknown, done: {id: string, result: Promise<unknown>}) => Promise<void>} */
  async function leave(_, { id, result }) {
    if (id !== "rendermime:handle-local-link" || !isLeaving) return;
    isLeaving = false;
    await result;
    await sessionContext.ready;
    const kernel = sessionContext.session?.kernel?.id;
    const users = [...app.serviceManager.sessions.running()].filter((each) => each.kernel?.id === kernel);
    // A console on the same kernel is the user's own work too.
    if (app.shell.currentWidget === panel || users.length > 1 || !(await isUnedited())) return;
    if (context.model.dirty) await context.save(); // A new tag, say, which the digest does not cover.
    await sessionContext.shutdown();
    context.model.dirty = false;
    panel.close();
  }
  app.commands.commandExecuted.connect(leave);
  panel.disposed.connect(() => app.commands.commandExecuted.disconnect(leave));
}
