"""A user's bot, packed so that every game gets a copy of its own.

A copy starts from the state that the bot had when it was packed, so no game sees what another left
behind. Any random generator in it is mixed with the game's seed, or every game would be played
with the same luck.
"""

import io
import pickle
import random
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import cloudpickle  # type: ignore[import-untyped]
import numpy as np

from cardkit.bots.roster import Bot
from cardkit.core.chance import MASK, Chance, key
from cardkit.core.errors import InputError

_GENERATORS = (random.Random, np.random.RandomState, np.random.Generator, Chance)


def _shared_generators() -> list[object]:
    """The generators behind ``random.choice`` and ``numpy.random.choice``."""
    return [getattr(draw, "__self__", None) for draw in (random.choice, np.random.rand)]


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


def unpack(packed: bytes, seed: int) -> Bot:
    bot: Bot = _Unpacker(packed, seed).load()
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
    def persistent_id(self, thing: object) -> tuple[int, bytes] | None:
        if type(thing) not in _GENERATORS:
            return None
        for place, shared in enumerate(_shared_generators()):
            if thing is shared:
                return place, b""
        return id(thing), pickle.dumps(thing)


class _Unpacker(pickle.Unpickler):
    def __init__(self, packed: bytes, seed: int) -> None:
        super().__init__(io.BytesIO(packed))
        self._seed = seed
        self._generators = dict(enumerate(_shared_generators()))

    def persistent_load(self, saved: tuple[int, bytes]) -> object:
        which, state = saved
        if which not in self._generators:
            self._generators[which] = self._mixed(pickle.loads(state))
        return self._generators[which]

    def _mixed(self, generator: object) -> object:
        match generator:
            case random.Random():
                return random.Random(key(self._seed, generator.getrandbits(32)))
            case np.random.RandomState():
                return np.random.RandomState(key(self._seed, int(generator.random() * MASK)))
            case np.random.Generator():
                return np.random.default_rng(key(self._seed, int(generator.random() * MASK)))
        assert isinstance(generator, Chance)
        return Chance(self._seed, generator.below(1 << 30))
