// What the tests ask of JupyterLab itself, through the application that it exposes.

/** @type {any} */
const exposed = window;

exposed.labDriver = {
  get panel() {
    return exposed.jupyterapp?.shell.currentWidget;
  },

  ready() {
    const kernel = this.panel?.sessionContext?.session?.kernel;
    const connected = kernel?.connectionStatus === "connected";
    return connected && this.panel.context.isReady && !document.getElementById("jupyterlab-splash");
  },

  async clearTheSides() {
    const { shell, restored } = exposed.jupyterapp;
    await restored;
    shell.collapseLeft();
    shell.collapseRight();
    for (const side of ["left", "right"]) {
      if (shell.isSideTabBarVisible(side)) shell.toggleSideTabBarVisibility(side);
    }
  },

  // Returns the tracebacks, without their colour codes.
  async runAll() {
    await this.panel.sessionContext.session.kernel.requestKernelInfo();
    await exposed.jupyterapp.commands.execute("notebook:run-all-cells");
    await this.panel.content.scrollToItem(0);
    return this.panel.model
      .toJSON()
      .cells.flatMap((/** @type {any} */ cell) => cell.outputs ?? [])
      .filter((/** @type {any} */ output) => output.output_type === "error")
      .map((/** @type {any} */ output) => output.traceback.join("\n").replace(/\p{Cc}\[[\d;]*m/gu, ""));
  },

  drawn() {
    const outputs = [...this.panel.node.querySelectorAll(".jp-OutputArea-output")];
    return outputs.every((output) => output.textContent !== "Loading widget...");
  },

  restart() {
    return this.panel.sessionContext.restartKernel();
  },
};
