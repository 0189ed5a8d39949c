// What cardkit adds to JupyterLab. One that `cardkit` did not start gets only the stills.

import autorun from "./autorun.js";
import narrow from "./narrow.js";
import { showStills } from "./stills.js";

/** @param {(name: string) => Promise<any>} shared */
export default async function plugins(shared) {
  const { PageConfig } = await shared("@jupyterlab/coreutils");
  const { INotebookTracker } = await shared("@jupyterlab/notebook");
  const stills = {
    id: "cardkit:stills",
    autoStart: true,
    requires: [INotebookTracker],
    /** @type {(app: any, notebooks: any) => void} */
    activate(app, notebooks) {
      notebooks.forEach(showStills);
      notebooks.widgetAdded.connect((/** @type {unknown} */ _, /** @type {any} */ panel) => showStills(panel));
    },
  };
  return PageConfig.getOption("cardkitNotebooks") ? [stills, await autorun(shared), narrow] : [stills];
}
