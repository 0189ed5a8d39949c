"""A user's bot, packed so that every game gets a copy of its own.

A copy starts from the state that the bot had when it was packed, so no game sees what another left
behind. Its random generators are replaced by new ones, or every game would have the same luck.
"""

import io
import pickle
import random
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import cloudpickle  # type: ignore[import-untyped]
import numpy as np

from cardkit.bots.roster import Bot
from cardkit.core.chance import Chance
from cardkit.core.errors import InputError

_NEW_GENERATOR: dict[type, Callable[[int], object]] = {
    random.Random: random.Random,
    np.random.RandomState: np.random.RandomState,
    np.random.Generator: np.random.default_rng,
    Chance: Chance,
}


def name_of(bot: object) -> str:
    """What to call a bot in results and errors."""
    if isinstance(bot, str):
        return bot
    inner = getattr(bot, "func", bot)  # functools.partial
    name = getattr(inner, "__name__", None) or getattr(inner, "name", None)
    return name.strip("<>") if isinstance(name, str) else type(inner).__name__


def pack(bot: Bot) -> bytes:
    file = io.BytesIO()
    try:
        with _with_its_module(bot):
            _Packer(file).dump(bot)
    except Exception as error:
        raise InputError(
            f"The bot {name_of(bot)} cannot be copied to the processes that play its games "
            f"({error}). It must not use an open file, a lock or a widget."
        ) from None
    return file.getvalue()


def unpack(packed: bytes) -> Bot:
    """The new generators take their seeds from ``random``."""
    bot: Bot = _Unpacker(io.BytesIO(packed)).load()
    return bot


@contextmanager
def _with_its_module(bot: Any) -> Iterator[None]:
    """Treat a bot from the user's own .py file like one from a notebook: copy its globals too."""
    module = sys.modules.get(getattr(getattr(bot, "func", bot), "__module__", ""))
    file = getattr(module, "__file__", None)
    installed = [sysconfig.get_path(kind) for kind in ("stdlib", "purelib", "platlib")]
    installed.append(str(Path(__file__).parent.parent))
    if not file or any(Path(file).is_relative_to(folder) for folder in installed):
        yield
        return
    cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        cloudpickle.unregister_pickle_by_value(module)


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def persistent_id(self, thing: object) -> type | None:
        return type(thing) if type(thing) in _NEW_GENERATOR else None


class _Unpacker(pickle.Unpickler):
    def persistent_load(self, kind: type) -> object:
        return _NEW_GENERATOR[kind](random.getrandbits(32))
