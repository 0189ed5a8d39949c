"""What lets a built site work with no network, and be added to a phone's home screen."""

import hashlib
import json
import shutil
from pathlib import Path
from urllib.parse import quote

from cardkit.site import STATIC
from cardkit.site.notebooks import files_in

_MANIFEST = {
    "name": "cardkit",
    "description": "Learn a card game, one rule at a time.",
    "start_url": "index.html",
    # With "standalone", iOS gives the icon storage of its own, and so hides what was done before.
    "display": "minimal-ui",
    "background_color": "#ffffff",
    "theme_color": "#0f6461",
    "icons": [
        {"src": f"extensions/cardkit/icon-{size}.png", "sizes": f"{size}x{size}"}
        for size in (192, 512)
    ],
}


def add_offline_files(site: Path) -> None:
    """List the finished site for ``static/offline.js``, and stamp it with a hash of its files."""
    shutil.copyfile(STATIC / "service_worker.js", site / "service_worker.js")
    (site / "manifest.json").write_text(json.dumps(_MANIFEST), encoding="utf-8")
    # The page itself knows which of JupyterLite's many scripts are in use.
    names = [name.as_posix() for name in files_in(site) if name.parts[0] != "build"]
    digest = hashlib.sha256()
    for name in names:
        digest.update(name.encode() + (site / name).read_bytes())
    listing = {"build": digest.hexdigest()[:12], "files": [quote(name, "/@") for name in names]}
    (site / "offline.json").write_text(json.dumps(listing), encoding="utf-8")
