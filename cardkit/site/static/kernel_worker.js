// The kernel's worker. It starts Python at once, and becomes JupyterLite's own when that is ready.

import { startPython } from "./python.js";

/** What JupyterLite sends before its script is here to listen. @type {MessageEvent[]} */
const early = [];

/** @param {MessageEvent} message */
async function hear(message) {
  const { python, script } = message.data ?? {};
  if (python) return startPython(python, message.ports[0]);
  if (!script) return early.push(message);
  await import(script).catch(reportError);
  removeEventListener("message", hear);
  for (const { data, ports } of early) dispatchEvent(new MessageEvent("message", { data, ports: [...ports] }));
}

addEventListener("message", hear);
