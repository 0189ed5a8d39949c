"""Where a user's things are kept, and how a file is written without risk to the old one."""

import os
import secrets
from pathlib import Path


def home() -> Path:
    """``CARDKIT_HOME``, or the platform's data folder. It may not exist yet."""
    if chosen := os.environ.get("CARDKIT_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("cardkit", appauthor=False)


def write_atomically(path: Path, data: bytes) -> None:
    """Leave either the old file or the whole new one, whenever the process dies. Raises OSError."""
    path = path.resolve()
    draft = path.with_name(f".cardkit-{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
