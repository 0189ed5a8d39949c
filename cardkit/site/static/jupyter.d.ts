interface Window {
  /** Where Jupyter's applications look for extensions. */
  _JUPYTERLAB: Record<string, any>;
}
