"""Makes Binder's JupyterLab start as the `cardkit` command does."""

from traitlets.config import Config

from cardkit.site.jupyter_lab import settings
from cardkit.site.notebooks import shipped

config = get_config()  # noqa: F821 (Jupyter provides it)
config.merge(Config(settings()))
# The installed copy belongs to this one visitor, and is thrown away with the container.
config.ServerApp.root_dir = str(shipped())
