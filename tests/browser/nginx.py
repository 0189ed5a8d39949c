"""nginx with the system's own table of file types, as a school's server would have it."""

import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.browser.site import SUB_PATH

# As Debian's nginx.conf, but in one process, on a free port, and writing only to its own folder.
_CONFIG = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  include /etc/nginx/mime.types; default_type application/octet-stream;
  sendfile on; gzip on; access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
  uwsgi_temp_path .; scgi_temp_path .;
  server {{ listen 127.0.0.1:{port}; location {path} {{ alias "{folder}/"; }} }}
}}
"""


@contextmanager
def nginx(program: str, folder: Path) -> Iterator[str]:
    """Yields the site's address."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as scratch:
        config = _CONFIG.format(port=port, path=SUB_PATH, folder=folder)
        Path(scratch, "nginx.conf").write_text(config, encoding="utf-8")
        command = [program, "-p", scratch, "-c", "nginx.conf", "-e", "stderr"]
        with subprocess.Popen(command) as process:
            try:
                while not Path(scratch, "nginx.pid").exists():
                    assert process.poll() is None, "nginx did not start."
                    time.sleep(0.05)
                yield f"http://127.0.0.1:{port}{SUB_PATH}"
            finally:
                process.terminate()
