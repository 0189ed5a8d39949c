// Gives a narrow window to the notebook. On a phone, the file browser alone would fill it.

export default {
  id: "cardkit:narrow",
  autoStart: true,
  /** @param {any} app */
  activate({ shell, restored }) {
    const narrow = matchMedia("(max-width: 700px)");

    function fit() {
      if (narrow.matches) {
        shell.collapseLeft();
        shell.collapseRight();
      }
      for (const side of ["left", "right"]) {
        if (shell.isSideTabBarVisible(side) === narrow.matches) shell.toggleSideTabBarVisibility(side);
      }
    }

    restored.then(() => {
      fit();
      narrow.addEventListener("change", fit);
    });
  },
};
