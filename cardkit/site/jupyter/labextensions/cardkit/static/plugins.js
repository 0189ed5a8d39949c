// What cardkit adds to JupyterLab.

import autorun from "./autorun.js";
import narrow from "./narrow.js";

/** @param {(name: string) => Promise<any>} shared */
export default async function plugins(shared) {
  return [await autorun(shared), narrow];
}
