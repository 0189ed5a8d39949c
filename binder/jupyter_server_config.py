"""Makes Binder's JupyterLab start as the `cardkit` command does."""

from traitlets.config import Config

from cardkit.site.jupyter_lab import settings

config = get_config()  # noqa: F821 (Jupyter provides it)
# The server stays in the repository's own folder, from which Binder's links name a notebook.
config.merge(Config(settings(under="notebooks/")))
